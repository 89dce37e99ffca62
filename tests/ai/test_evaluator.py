"""Checks that every machine rates a view the same to the last bit, which Today's Deal needs."""

from functools import cache
from hashlib import sha256

import numpy as np
import pytest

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


def test_weights_from_version_1_0_rate_as_they_did(tmp_path):
    """The expected figures were computed by version 1.0, at commit 13f46d7."""
    matrix = np.cos(np.arange(188.0) ** 2).reshape(94, 2).astype(np.float32)
    np.savez(tmp_path / "weights.npz", matrix, np.zeros(2, np.float32))
    worths = Evaluator.load(tmp_path / "weights.npz").rate_all(views())
    assert [*worths.mean(0), *worths.std(0), *worths[-1]] == pytest.approx(
        [1609.508, 427.093, 879.751, 262.813, 2401.506, 915.062], abs=0.02
    )


def test_the_daily_players_play_the_game_that_they_play_on_every_machine():
    events = play_match([daily_player(), *map(daily_player, HABITS)], "1994-07-09", laps=1)
    assert digest(b"".join(map(encode, events))) == "c5c35e3341aaaec0"
