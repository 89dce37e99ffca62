"""This module lists what the Original Behaviour setting changes. It never affects the rules."""

from typing import NamedTuple


class Behaviour(NamedTuple):
    """Says which optional help the Ayafuda table gives. The defaults match the 1994 game."""

    # §6 of the ReadMe says that the hand is hidden on purpose while a colour is chosen.
    dialog_hides_hand: bool = True
    dialog_cancels: bool = False
    dialog_counts_colors: bool = False
    # Cards show a numeral or symbol, and a shape for the colour. Corner Numerals overrides this.
    corner_marks: bool = False
    playable_stand_out: bool = False  # playable cards are raised, and the others dimmed
    balloons: bool = False  # pointing at a card shows what it does
    figures: bool = False  # the totals, the hand's worth and the cards owed are shown
    last_moves: bool = False
    prompts: bool = False
    hints: bool = False
    take_back: bool = False
    keeps_sorted: bool = False
    keyboard: bool = False


ORIGINAL = Behaviour()
HELPFUL = Behaviour(*(not value for value in ORIGINAL))
