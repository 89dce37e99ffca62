"""Referees keep each game's time, move its computer players and decide what each seat may see."""
