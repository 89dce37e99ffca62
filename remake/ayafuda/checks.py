"""The shapes of cards, seats, events and views. Each check raises `MalformedError` or passes."""

from typing import Any

from remake.ayafuda.cards import COLORS, Card
from remake.ayafuda.events import SEATS, Deal, Draw, Keep, Play
from remake.ayafuda.malformed import MalformedError, is_row, is_whole, malformed
from remake.ayafuda.moves import DRAW, KEEP, Move
from remake.ayafuda.view import Sighting, View


def check_seat(seat: Any) -> None:
    if not (is_whole(seat) and 0 <= seat < SEATS):
        raise malformed(seat, f"a seat from 0 to {SEATS - 1}")


def check_count(count: Any, of: str) -> None:
    if not (is_whole(count) and count >= 0):
        raise malformed(count, of)


def check_amounts(amounts: Any) -> None:
    if not (is_row(amounts, SEATS) and all(map(is_whole, amounts))):
        raise malformed(amounts, "a whole number for each seat")


def check_card(card: object) -> None:
    if type(card) is not Card:
        raise malformed(card, "a card")


def check_cards(cards: Any) -> None:
    if type(cards) is not tuple and not is_row(cards):
        raise malformed(cards, "a sequence of cards")
    for card in cards:
        if type(card) is not Card:
            raise malformed(card, "a card")


def check_color(color: object) -> None:
    if not (isinstance(color, str) and color in COLORS):
        raise malformed(color, "a colour")


def check_move(move: object) -> None:
    """Only its shape: whether it is legal is for the round to say."""
    if isinstance(move, Move) and move.action == "play":
        check_card(move.card)
        if move.color is not None:
            check_color(move.color)
    elif move not in (DRAW, KEEP):
        raise MalformedError(f"a move is the play of a card, DRAW or KEEP, not {move!r:.80}")


def check_deal(deal: object) -> None:
    if not isinstance(deal, Deal):
        raise malformed(deal, "a deal")
    check_seat(deal.dealer)
    check_card(deal.field)
    if not is_row(deal.hands, SEATS):
        raise malformed(deal.hands, "a hand for each seat")
    for hand in deal.hands:
        check_cards(hand)


def check_turn(event: Any) -> None:
    if type(event) not in (Play, Draw, Keep):
        raise malformed(event, "a play, a draw or a keep")
    check_seat(event.seat)


def check_view(view: object) -> None:
    """A view in which there is a move to choose."""
    if not isinstance(view, View):
        raise malformed(view, "a view")
    check_seat(view.seat)
    check_seat(view.dealer)
    check_cards(view.hand)
    check_cards(view.discards)
    check_card(view.field)
    check_color(view.color)
    check_amounts(view.hand_sizes)
    check_count(view.owed, "a number of cards owed")
    if view.drawn is not None:
        check_card(view.drawn)
    if not (is_whole(view.direction) and abs(view.direction) == 1):
        raise malformed(view.direction, "a direction, 1 or -1")
    if not (is_row(view.history) and set(map(type, view.history)) <= {Sighting}):
        raise malformed(view.history, "a round's history")
    if not is_row(view.moves):
        raise malformed(view.moves, "a sequence of moves")
    for move in choices(view):
        check_move(move)
        if move.card and move.card not in view.hand:
            raise malformed(move.card, "in the view's hand")


def choices(view: View) -> tuple[Move, ...]:
    if not isinstance(view, View):
        raise malformed(view, "a view")
    if not view.moves:
        raise MalformedError(f"seat {view.seat} has no move to make: it is not its turn")
    return view.moves
