"""The rules refuse a value that is not a card, seat, move or event, and change nothing."""

import copy

import numpy as np
import pytest
from msgspec.structs import replace

from remake.ayafuda import (
    DRAW,
    Card,
    Color,
    Draw,
    End,
    Glyph,
    Keep,
    Match,
    Move,
    Play,
    Round,
    RuleError,
    Score,
    Shuffler,
    places,
    worth,
)
from remake.erzhang import DECK as ERZHANG_DECK
from tests.support import after, cards, deal, draw, match_events, play, position

R1, R8, WC = cards("R1 R8 WC")
JUNK = [None, "junk", 1.5, object(), [[]], {}]
NO_SEAT = [-1, 4, 7, True, False, 0.0, 1.0, "0", R1, *JUNK]
NO_CARD = [int(R1), int(R8), True, 1.0, "R1", -1, 99, ERZHANG_DECK[0], *JUNK]
NO_COLOR = ["X", "", "red", 0, False, R1, *JUNK[1:]]


def state(game):
    return copy.deepcopy(vars(game) | {"round": getattr(game, "round", None) and vars(game.round)})


def refuses(game, events):
    before = state(game)
    for event in events:
        with pytest.raises(RuleError):
            game.push(event)
        assert state(game) == before


def all_refused(call, arguments):
    for argument in arguments:
        with pytest.raises(RuleError):
            call(argument)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_round_takes_only_real_turns(seat):
    round = position("R1 WC", "R1 WC", dealer=seat)
    refuses(round, [*JUNK, DRAW, deal(), Score(seat, (0,) * 4)])
    refuses(round, [Play(junk, R1) for junk in NO_SEAT])
    refuses(round, [Play(seat, junk) for junk in NO_CARD])
    refuses(round, [Play(seat, card, junk) for junk in NO_COLOR for card in (R1, WC)])
    refuses(round, [Draw(seat, (junk,)) for junk in NO_CARD])
    refuses(round, [Draw(seat, junk) for junk in (R8, "R", {R8}, iter([R8]), *JUNK)])


def test_an_object_that_only_resembles_a_keep_is_refused():
    class Lookalike:
        seat = 0

    round = after(position("R1 R2"), draw(0, "R8"))
    refuses(round, [Lookalike(), Keep(False), Keep(0.0), Play(0, int(R8))])
    all_refused(Move.of, [Lookalike(), deal(), *JUNK])


def test_every_part_of_a_deal_is_checked():
    good = deal()
    deals = [
        *JUNK,
        *(replace(good, dealer=junk) for junk in NO_SEAT),
        *(replace(good, field=junk) for junk in NO_CARD),
        *(replace(good, hands=junk) for junk in (good.hands[:3], (*good.hands, ()), *JUNK)),
        *(replace(good, hands=(junk, *good.hands[1:])) for junk in JUNK),
        *(replace(good, hands=((junk, *good.hands[0][1:]), *good.hands[1:])) for junk in NO_CARD),
    ]
    refuses(Match(), deals)
    all_refused(Round, deals)


def test_scores_and_totals_are_whole_numbers():
    events = match_events(5)
    scored = next(i for i, event in enumerate(events) if isinstance(event, Score))
    score, match = events[scored], after(Match(), *events[:scored])
    refuses(match, [replace(score, winner=float(score.winner)), *JUNK])
    refuses(match, [replace(score, deltas=d) for d in (tuple(map(float, score.deltas)), *JUNK)])
    match = after(Match(), *events[:-1])
    refuses(match, [End(totals) for totals in (tuple(map(float, match.totals)), *JUNK)])


def test_a_query_with_an_invalid_seat_or_card_is_refused():
    round = position("R1 R2")
    all_refused(round.view, NO_SEAT)
    all_refused(round.stake, NO_SEAT)
    all_refused(round.refusal, NO_CARD)
    all_refused(worth, [None, 5, "R1", *([junk] for junk in NO_CARD)])
    all_refused(places, [None, 5, "abcd", [1, None], ["1", "2"]])
    all_refused(Card.parse, ["ZZ", "", 1, R1, *JUNK])
    all_refused(Match, [0, 3, -1, True, 1.0, "1", *JUNK])


def test_the_constructor_gives_only_cards_of_the_deck():
    assert Card(1, Color.RED, Glyph.ONE) is R1
    all_refused(lambda index: Card(index, Color.RED, Glyph.ONE), [2, 54, -53, True, *JUNK])


def test_the_shuffler_refuses_malformed_arguments():
    round, shuffler = position("R1 WC"), Shuffler(1)
    moves = [Move("nonsense"), Move("play"), Move("draw", R1), Move("keep", None, Color.RED)]
    moves += [Move("nonsense", R1), "draw", play(0, "R1"), *JUNK, *map(Move.play, NO_CARD)]
    moves += [Move.play(WC, junk) for junk in NO_COLOR]
    all_refused(lambda move: shuffler.event(round, 1, move), moves)
    numbers = [-1, True, 1.0, "1", *JUNK]
    all_refused(lambda number: shuffler.event(round, number, DRAW), numbers)
    all_refused(lambda junk: shuffler.event(junk, 1, DRAW), [Match(), *JUNK])
    all_refused(shuffler.deal, numbers)
    all_refused(lambda seat: shuffler.deal(1, seat), [seat for seat in NO_SEAT if seat is not None])
    all_refused(shuffler.due, [round, *JUNK])


def test_numpy_integers_lists_and_colour_letters_are_accepted():
    round = position("WC R1", "R2 R3")
    after(round, Play(np.int64(0), WC, "G"), Draw(1, [R8]))
    assert (round.color, round.view(np.int64(1)).hand[-1]) == (Color.GREEN, R8)
    assert Shuffler(1).event(round, 1, Move("draw")) == Shuffler(1).event(round, np.int64(1), DRAW)
    assert Round(replace(deal(), hands=[list(hand) for hand in deal().hands])).turn == 0
    assert places(np.array([0.5, 2])) == [2, 1]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IndexError, lambda round: round.view(4)),
        (TypeError, lambda round: round.push(Play(0, "R1"))),
        (KeyError, lambda round: round.push(Play(0, WC, "X"))),
        (AttributeError, lambda round: round.push(None)),
        (ValueError, lambda round: Card.parse("ZZ")),
    ],
)
def test_a_malformed_argument_still_raises_the_error_of_version_1(error, call):
    with pytest.raises(error, match=r"^(4|'R1'|'X'|None) is not a|^there is no card 'ZZ'"):
        call(position("R1 WC"))
