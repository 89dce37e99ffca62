"""For each game: whose time runs, when computer players move, and what each seat may see."""
