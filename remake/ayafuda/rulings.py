"""The constants of Ayafuda's rules: from the 1994 ReadMe, or our choice where it is silent.

Stored records depend on them. If one changes, old records fail with an error such as "wrong score".
"""

HAND_SIZE = 7
LAPS = 2  # how often the deal goes round the table in a full match

# The ReadMe does not say how many copies of each card the deck has.
COPIES_OF_ZERO = 1  # in each colour
COPIES_OF_OTHER_GLYPHS = 2  # in each colour
COPIES_OF_FOUR_COLORS = 4  # of 変, and of the four-colour 贈

ACTION_WORTH = 10  # of 逆, 跳 and 贈, before the colour's factor
FOUR_COLOR_WORTH = 50

ONE_COLOR_PENALTY = 2  # how many cards a 贈 makes the next player take
FOUR_COLOR_PENALTY = 4


def stake(dealer: int, winner: int | None, loser: int) -> int:
    """Return the multiplier of a loser's payment: 2 if the dealer pays or is paid, else 1."""
    return 2 if dealer in (winner, loser) else 1
