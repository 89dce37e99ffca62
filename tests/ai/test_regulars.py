from collections import defaultdict

from remake.ai.regulars import HABITS, play_session
from remake.erzhang import DOORS, Area, Round, Start


def test_the_regulars_have_habits_and_pass_the_bank_around():
    start = Start(1, "erzhang", ("",) * len(HABITS), coins=tuple(h.coins for h in HABITS))
    rounds = [event for event in play_session(start, 80, seed=1) if isinstance(event, Round)]
    areas = defaultdict(set)
    for bet in (bet for round in rounds for bet in round.bets):
        areas[HABITS[bet.player].areas].add(bet.area)
    assert len(areas) == len(HABITS) >= 5
    assert areas["doors"] == set(DOORS)
    assert areas["corners"] == set(Area) - set(DOORS)
    assert len({round.banker for round in rounds}) >= 4
