"""This module lists what the Original Behaviour setting changes. It never affects the rules."""

from typing import NamedTuple

from remake.storage.settings import Settings


class Behaviour(NamedTuple):
    """Says how the Ayafuda table looks and helps. The defaults are those of original behaviour."""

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
    draws_by_itself: bool = False  # a forced draw is made for the player, against the computer
    # This adds bursts, banners, coins and confetti. Without it, a label says what happened.
    festive: bool = False
    talk: bool = False  # the opponents make remarks. Opponents Talk overrides this.


ORIGINAL = Behaviour()
HELPFUL = Behaviour(*(not value for value in ORIGINAL))


def behaviour_for(settings: Settings) -> Behaviour:
    """Return the original or the helpful behaviour, with any choice of numerals and of talk."""
    behaviour = ORIGINAL if settings.original else HELPFUL
    if settings.numerals is not None:
        behaviour = behaviour._replace(corner_marks=settings.numerals)
    return behaviour if settings.talk is None else behaviour._replace(talk=settings.talk)
