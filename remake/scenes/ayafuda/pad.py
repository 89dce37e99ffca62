"""Builds the HTML controls that show the Ayafuda table and hand beside the screen on a phone.

Unplayable cards are dimmed there only if the settings dim them on the screen too.
"""

from collections.abc import Callable
from functools import partial

from remake.ayafuda import Card, Move, Refusal
from remake.scenes.ayafuda.art import art
from remake.scenes.ayafuda.layout import BOTTOM, HANDS, slots
from remake.scenes.ayafuda.narration import last_move
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.pieces import LARGE, SMALL, face, shaded
from remake.scenes.ayafuda.wording import card_name, face_name, move_name, why_not
from remake.scenes.behaviour import Behaviour
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Control, Pad, Row
from remake.toolbox.words import Words


def hand_row(
    words: Words,
    behaviour: Behaviour,
    hand: list[Card],
    play: Callable[[int], None] | None = None,
    refusal: Callable[[Card], Refusal | None] = lambda card: None,
) -> Row:
    """Return a hand as a row of HTML buttons, which can be pressed only if `play` is given."""
    cards = []
    for place, card in enumerate(hand):
        sprite, why = face(card, LARGE, behaviour.corner_marks), refusal(card)
        control = Control(
            (card.code, hand[:place].count(card)),
            card_name(words, card),
            partial(play, place) if play else lambda: None,
            enabled=play is not None,
            picture=sprite,
            data={"card": card.code},
            rect=_uncovered(place, len(hand)),
        )
        if why and behaviour.playable_stand_out:
            note = why_not(words, why)
            control = control._replace(dimmed=True, picture=shaded(sprite), note=note)
        cards.append(control)
    return Row(cards, "hand", words("pad.hand"))


def _uncovered(place: int, count: int) -> Rect:
    """Return the part of a card of the person's hand that no later card lies over."""
    card, *later = slots(BOTTOM, count, True)[place:]
    w = min([card.w, *(each.x - card.x for each in later if each.y == card.y)])
    in_tray = HANDS[BOTTOM].bottom - card.y
    h = min([card.h, in_tray, *(each.y - card.y for each in later if each.y > card.y)])
    return card._replace(w=w, h=h)


def with_hint(words: Words, pad: Pad, hint: Move) -> Pad:
    """Return the pad with a hint as its prompt, and a mark on the control that makes that move."""

    def marked(control: Control) -> Control:
        is_card = hint.card and control.data.get("card") == hint.card.code
        if control.enabled and (is_card or control.data.get("act") == hint.action):
            return control._replace(data={**control.data, "hint": ""})
        return control

    rows = [
        row._replace(parts=[marked(card) for card in row.parts if isinstance(card, Control)])
        for row in pad.rows
        if isinstance(row, Row)
    ]
    prompt = words("prompt.hint", move=move_name(words, hint))
    return pad._replace(rows=rows, bar=[*map(marked, pad.bar)], prompt=prompt)


def table_pad(words: Words, behaviour: Behaviour, table: Picture) -> Pad:
    """Return a pad with no controls yet, but with the last move, the top card and a drawn card."""
    shown = {"told.drawn": table.turned, "told.field": table.top}
    pictures = [
        (face(card, SMALL, behaviour.corner_marks), words(key, card=face_name(words, card)))
        for key, card in shown.items()
        if card is not None
    ]
    return Pad(news=last_move(words, table), pictures=pictures, look="table", texture=art("wood"))
