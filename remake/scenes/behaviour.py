"""The original-behaviour flag: every difference that it makes. Rules and records never see it."""

from typing import NamedTuple


class Behaviour(NamedTuple):
    """The defaults are the table that the 1994 ReadMe describes."""

    # §6: the hand cannot be seen while a colour is chosen, and the author says that this is meant.
    dialog_hides_hand: bool = True
    dialog_cancels: bool = False
    dialog_counts_colors: bool = False
    corner_marks: bool = False  # a numeral or symbol, and a shape for the colour
    playable_stand_out: bool = False
    balloons: bool = False
    figures: bool = False  # totals, the hand's worth, cards owed
    last_moves: bool = False
    prompts: bool = False
    hints: bool = False
    take_back: bool = False
    keeps_sorted: bool = False
    keyboard: bool = False


ORIGINAL = Behaviour()
HELPFUL = Behaviour(*(not value for value in ORIGINAL))
