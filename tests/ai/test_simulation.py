import pytest

from remake.ai.side_by_side import play_matches
from remake.ai.simulation import Outcome, Standings, play_match, seat_players
from remake.ayafuda import Score
from tests.support import match_events, ratio


def test_an_outcome_has_the_totals_moves_and_wins_of_its_match():
    events = match_events(1)
    outcome, winners = Outcome.of(events), [e.winner for e in events if isinstance(e, Score)]
    assert outcome.totals == list(events[-1].totals)
    assert outcome.moves == sum(hasattr(event, "seat") for event in events)
    assert (outcome.rounds, outcome.wins) == (len(winners), list(map(winners.count, range(4))))


def test_a_ratio_has_the_interval_that_students_t_gives():
    assert ratio([1, 3], [1, 1]) == pytest.approx((2, 12.71))
    assert ratio([1, 3] * 5, [1] * 10).margin == pytest.approx(2.262 / 3, rel=0.01)
    assert ratio([1, 2, 4], [3, 6, 12]) == pytest.approx((1 / 3, 0), abs=1e-6)


def test_standings_add_up_each_seats_results_over_the_matches():
    standings = Standings()
    standings.add(Outcome(8, 400, [80, -80, 0, 0], [4, 0, 2, 2]))
    assert standings.figures(0)["rounds_won"] == (0.5, None)
    standings.add(Outcome(12, 500, [-20, 30, -10, 0], [1, 5, 3, 3]))
    assert (standings.matches, standings.rounds, standings.moves) == (2, 20, 900)
    assert standings.totals == [60, -50, -10, 0]
    assert [figure.mean for figure in standings.figures(0).values()] == [3, 0.25, 0.5]
    assert standings.figures(0)["points_per_round"].margin == pytest.approx(12.71 * 112 / 20)


@pytest.mark.parametrize(
    ("levels", "playouts", "count"),
    [(["expert", "casual", "random", "expert"], 0, 3), (["expert", *["greedy"] * 3], 1, 1)],
)
def test_matches_side_by_side_are_those_played_one_by_one(levels, playouts, count):
    def tables():
        return [(seat_players(levels, seed, playouts), seed) for seed in range(count)]

    assert play_matches(tables(), laps=1) == [list(play_match(*table, 1)) for table in tables()]
