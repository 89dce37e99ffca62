"""Tests that whatever a person played at a shared table reaches their records."""

import pytest

from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.net.server import ledger
from remake.storage.server_tokens import Identity
from tests.app.together.support import (
    done,
    idle,
    link_to,
    meanwhile,
    needs_sockets,
    play_along,
    said,
    seated,
    summaries,
)
from tests.net.support import UNLIMITED, Client, Server, ended, play, scored, settle

pytestmark = needs_sockets


@pytest.fixture
def hasty(tmp_path):
    """A server that waits for nobody who is away."""
    server = Server(tmp_path / "server", pace=0, gathering=0, stand_in_after=0, **UNLIMITED)
    yield server
    assert "Traceback" not in server.kill()


def test_a_guest_who_quit_gets_their_match_once_and_not_the_rematch_that_they_missed(people, hasty):
    (ann,), person = hasty.table("ayafuda", "Ann", laps=1, level="greedy"), people("Bo")
    link = link_to(hasty, ann.table)
    seated(person, link)
    ann.do("begin")
    play_along(ann, person, until=scored)
    person.app.close()
    totals = play([ann], ended)["totals"]
    ann.do("begin")
    play([ann], ended)
    for expected in [totals], []:
        later = people("Bo", person.folder)
        meanwhile(lambda later=later: later.shared, later)
        idle(later)
        assert [list(each.totals) for each in summaries(later)] == expected
        for path in later.app.services.library.records():
            later.app.services.library.delete(path)  # which must not bring it back
        later.app.close()


def test_the_link_of_a_table_that_has_closed_still_brings_the_unfinished_match(people, running):
    (ann,), person = running.table("ayafuda", "Ann", level="greedy"), people("Bo")
    link = link_to(running, ann.table)
    seated(person, link)
    ann.do("begin")
    play_along(ann, person, until=scored)
    person.app.navigator.show_title()
    meanwhile(lambda: not person.app.together._sessions, person)
    assert summaries(person) == []
    ann.do("leave")
    person.app.together.join(link)
    meanwhile(lambda: summaries(person), person)
    assert [(each.place, each.totals) for each in summaries(person)] == [
        (None, tuple(ann.view["totals"]))
    ]


@pytest.mark.parametrize("way_out", ["leave", "leave and quit", "quit"])
def test_a_stake_that_is_left_is_summed_up_and_its_result_follows(people, running, way_out):
    (ann,), person = running.room("Ann"), people("Bo")
    link = link_to(running, ann.table)
    seated(person, link)
    done(person, PlaceBet(Area.DI, 400))
    if way_out == "quit":
        person.app.quitting.ask()
    else:
        person.app.navigator.show_title()
    assert person.dialog.lines["at_stake"][0] == "400"
    if "leave" in way_out:
        meanwhile(lambda: ann.catch_up() and ann.events_like("left"), person)
    if "quit" in way_out:
        person.app.close()
    result = settle(ann)["deltas"][1]
    if "quit" in way_out:
        person = people("Bo", person.folder)
    if way_out == "leave and quit":
        person.app.together.join(link)
    assert said(person).endswith(f"{abs(result)}\nYour coins on that server: {150_000 + result:,}")
    idle(person)
    assert (abs(result), [each.score for each in summaries(person)]) == (400, [result])


def test_the_results_of_visits_to_one_room_add_up_to_the_coins(people, running):
    (ann,), person = running.room("Ann"), people("Bo")
    for stake in 100, 1000:
        visit = seated(person, link_to(running, ann.table))
        done(person, PlaceBet(Area.DI, stake))
        person.app.close()  # with no chance to fetch anything
        settle(ann)
        bo = Client(running, "Bo", visit.session.identity.token)
        coins = bo.coins
        bo.do("leave")
        person = people("Bo", person.folder)
        person.wait(1)
        meanwhile(lambda person=person: not person.app.together._sessions, person)
    scores = [each.score for each in summaries(person)]
    assert (sorted(map(abs, scores)), sum(scores)) == ([100, 1000], coins - 150_000)


def test_a_long_list_of_records_is_fetched_whole(people, running):
    bo, person = Client(running, "Bo"), people("Bo")
    for _ in range(ledger.MOST_LISTED + 1):
        bo.do("create", game="erzhang", computers=0)
        bo.do("stake", area="di", amount=1)
        bo.do("leave")
    person.app.together.tokens.keep(Identity(link_to(running).server, "Bo", bo.token))
    person.app.together.join(link_to(running, "AAAAAA"))
    meanwhile(lambda: hasattr(person.dialog, "text") and not person.app.together._sessions, person)
    assert len(summaries(person)) == ledger.MOST_LISTED + 1
