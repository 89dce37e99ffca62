"""Checks that every machine rates a view the same to the last bit, which Today's Deal needs."""

from functools import cache
from hashlib import sha256

import numpy as np

from remake.ai import play_match
from remake.ai.expert.encoding import MOVE_NUMBER
from remake.ai.expert.evaluator import POINTS, Evaluator
from remake.ai.expert.features import ViewArrays, features
from remake.ai.players import HABITS, daily_player
from remake.ayafuda import Match
from remake.storage import encode, read_record
from tests.support import GOLDEN


@cache
def views():
    found = []
    for name in "match-random", "match-dry-pile":
        match = Match()
        for event in read_record(GOLDEN / f"{name}.jsonl").events[:400]:
            match.push(event)
            found += [round.view(round.turn)] if (round := match.in_play) else []
    return found[::3]


def inputs():
    rows, moves = np.array(
        [(row, MOVE_NUMBER[move]) for row, view in enumerate(views()) for move in view.moves]
    ).T
    return features(ViewArrays.of(views()), rows, moves)


def digest(data):
    return sha256(data).hexdigest()[:16]


def test_the_inputs_are_those_that_the_weights_were_trained_on():
    assert digest(inputs().tobytes()) == "b1a9d30a9e2216ba"


def test_a_view_is_rated_the_same_alone_and_among_others():
    evaluator = Evaluator.load()
    alone = np.vstack([evaluator.rate(view) for view in views()])
    assert (evaluator.rate_all(views()) == alone).all()


def test_the_order_of_adding_changes_nothing():
    first, first_bias, second, *rest = Evaluator.load().layers
    mirrored = Evaluator([first[:, ::-1], first_bias[::-1], second[::-1], *rest])
    assert (mirrored.rate_all(views()) == Evaluator.load().rate_all(views())).all()


def test_the_exact_worths_are_those_that_training_works_with():
    exact, trained = Evaluator.load().rate_all(views()), Evaluator.load().worths(inputs())
    assert abs(exact - trained).max() < 0.002 * POINTS


def test_the_daily_players_play_the_game_that_they_play_on_every_machine():
    events = play_match([daily_player(), *map(daily_player, HABITS)], "1994-07-09", laps=1)
    assert digest(b"".join(map(encode, events))) == "c5c35e3341aaaec0"
