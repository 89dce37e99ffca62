"""The rules refuse whatever is out of range or against them, and then nothing has changed."""

import copy

import pytest
from msgspec.structs import replace

from remake.ayafuda import Card, Draw, Keep, Match, Move, Play, RuleError, Score, Shuffler
from tests.support import after, cards, deal, draw, play

R1, WC = cards("R1 WC")
DEAL = deal("R1 WC G1")


@pytest.mark.parametrize(
    ("before", "event"),
    [
        *(((), replace(DEAL, dealer=dealer)) for dealer in (-1, 4)),
        *(((), replace(DEAL, hands=hands)) for hands in (DEAL.hands[:3], (*DEAL.hands, ()))),
        ((), play(0, "R1")),
        *(((DEAL,), Play(seat, R1)) for seat in (-1, 1, 4)),
        *(((DEAL,), Play(0, WC, color)) for color in (None, "X")),
        *(((DEAL,), event) for event in (play(0, "R1", "G"), play(0, "G1"), play(0, "R2"))),
        *(((DEAL,), event) for event in (Draw(0, ()), draw(0, "R8 R9"), Keep(0), DEAL)),
        ((DEAL,), Score(0, (0,) * 4)),
        ((DEAL, draw(0, "R8")), play(0, "R1")),
    ],
)
def test_a_wrong_event_is_refused_and_changes_nothing(before, event):
    match = after(Match(), *before)

    def state():
        return copy.deepcopy(vars(match) | {"round": match.round and vars(match.round)})

    unchanged = state()
    with pytest.raises(RuleError):
        match.push(event)
    assert state() == unchanged


@pytest.mark.parametrize(
    "call",
    [
        lambda round: round.view(-1),
        lambda round: round.view(4),
        lambda round: Shuffler(1).event(round, 1, Move("play")),
        lambda round: Card.parse("ZZ"),
        lambda round: Match(0),
        lambda round: Match(3),
    ],
)
def test_an_argument_that_is_out_of_range_is_refused(call):
    with pytest.raises(RuleError):
        call(after(Match(), DEAL).round)
