"""Check the types and ranges of arguments to the rules. A failed check raises `MalformedError`."""

from remake.ayafuda.cards import COLORS, Card
from remake.ayafuda.events import SEATS, Deal, Draw, Keep, Play
from remake.ayafuda.malformed import MalformedError, is_sequence, is_whole, malformed
from remake.ayafuda.moves import DRAW, KEEP, Move
from remake.ayafuda.view import Sighting, View


def check_seat(seat: object) -> None:
    if not (is_whole(seat) and 0 <= seat < SEATS):
        raise malformed(seat, f"a seat from 0 to {SEATS - 1}")


def check_count(count: object, wanted: str) -> None:
    if not (is_whole(count) and count >= 0):
        raise malformed(count, wanted)


def check_amounts(amounts: object) -> None:
    if not (is_sequence(amounts, SEATS) and all(map(is_whole, amounts))):
        raise malformed(amounts, "a whole number for each seat")


def check_card(card: object) -> None:
    if type(card) is not Card:
        raise malformed(card, "a card")


def check_cards(cards: object) -> None:
    if type(cards) is not tuple and not is_sequence(cards):
        raise malformed(cards, "a sequence of cards")
    for card in cards:
        if type(card) is not Card:
            raise malformed(card, "a card")


def check_color(color: object) -> None:
    if not (isinstance(color, str) and color in COLORS):
        raise malformed(color, "a colour")


def check_move(move: object) -> None:
    """Check that a value is a well-formed move. `Round` decides whether the move is legal."""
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
    if not is_sequence(deal.hands, SEATS):
        raise malformed(deal.hands, "a hand for each seat")
    for hand in deal.hands:
        check_cards(hand)


def check_turn(event: object) -> None:
    if not (type(event) is Play or type(event) is Draw or type(event) is Keep):
        raise malformed(event, "a play, a draw or a keep")
    check_seat(event.seat)


def check_view(view: object) -> None:
    """Check that a value is a well-formed view, in which the seat has a move to choose."""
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
    if not (is_sequence(view.history) and set(map(type, view.history)) <= {Sighting}):
        raise malformed(view.history, "a round's history")
    if not is_sequence(view.moves):
        raise malformed(view.moves, "a sequence of moves")
    for move in choices(view):
        check_move(move)
        if move.card and move.card not in view.hand:
            raise malformed(move.card, "in the view's hand")


def choices(view: View) -> tuple[Move, ...]:
    """Return the view's legal moves, or raise `MalformedError` if it is not that seat's turn."""
    if not isinstance(view, View):
        raise malformed(view, "a view")
    if not view.moves:
        raise MalformedError(f"seat {view.seat} has no move to make: it is not its turn")
    return view.moves
