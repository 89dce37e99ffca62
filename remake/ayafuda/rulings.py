"""The game's numbers, from the 1994 ReadMe or our rulings. The NumPy engine reads these too."""

HAND_SIZE = 7
LAPS = 2  # of the deal round the table, in a full match

# The deck. The ReadMe gives no counts.
COPIES_OF_ZERO = 1  # in each colour
COPIES_OF_OTHER_GLYPHS = 2  # in each colour
COPIES_OF_FOUR_COLORS = 4  # of 変, and of the four-colour 贈

ACTION_WORTH = 10  # of 逆, 跳 and 贈, before the colour's factor
FOUR_COLOR_WORTH = 50

ONE_COLOR_PENALTY = 2  # the cards that a 贈 makes the next player take
FOUR_COLOR_PENALTY = 4


def stake(dealer: int, winner: int | None, loser: int) -> int:
    """A payment to or from the dealer is doubled."""
    return 2 if dealer in (winner, loser) else 1
