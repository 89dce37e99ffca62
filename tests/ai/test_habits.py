from functools import cache

import pytest

from remake.ai import decide, player
from remake.ai.players import HABITS, daily_player, opponent
from remake.ayafuda import Round, Shuffler


@cache
def views():
    found, shuffler = [], Shuffler("habits")
    for number in range(1, 11):
        round = Round(shuffler.deal(number))
        while round.winner is None:
            found.append(round.view(round.turn))
            round.push(shuffler.event(round, number, decide(player("greedy"), found[-1])))
    return [view for view in found if len(view.moves) > 1]


def moves(someone):
    return [decide(someone, view) for view in views()]


def counts(someone):
    """Return how many 贈 and four-colour cards a player plays, and all its cards' worth."""
    cards = [move.card for move in moves(someone) if move.card]
    return [
        sum(card.gives > 0 for card in cards),
        sum(card.color is None for card in cards),
        sum(card.worth for card in cards),
    ]


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_each_of_the_three_shows_its_habit_most(level):
    plain, matsu, ume, take = (counts(opponent(level, name, 1, 0)) for name in ("", *HABITS))
    assert plain == counts(player(level, 1, 0))
    assert matsu[0] > max(plain[0], ume[0], take[0])
    assert ume[1] < min(plain[1], matsu[1], take[1])
    assert take[2] > max(plain[2], matsu[2], ume[2])


def test_a_searching_player_keeps_its_habit():
    assert moves(opponent("expert", "Matsu", 1, 1)) == moves(daily_player("Matsu"))


@pytest.mark.parametrize("level", ["random", "greedy"])
def test_the_yardsticks_have_no_habits(level):
    assert moves(opponent(level, "Matsu", 1)) == moves(player(level, 1))


def test_a_casual_player_plays_whenever_it_can_and_mostly_as_the_expert_would():
    casual, again, expert = (
        moves(player(*each, 0)) for each in (("casual", 1), ("casual", 2), ("expert", 1))
    )
    assert all(move.card for move in casual)
    assert casual != again
    assert 0.6 < sum(a == b for a, b in zip(casual, expert, strict=True)) / len(expert) < 0.9


def test_a_daily_player_answers_at_once_and_remembers_nothing():
    ume = daily_player("Ume")
    thoughts = [list(ume.think(view)) for view in reversed(views())]
    assert thoughts[::-1] == [[move] for move in moves(daily_player("Ume"))]
