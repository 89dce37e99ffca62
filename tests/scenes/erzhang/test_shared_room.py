"""Tests of a shared Erzhang room, over a connection that may be slow or lost."""

import time

import pytest

from remake.erzhang import Area
from remake.erzhang.commands import Apply
from remake.events import Ready
from remake.net.client import Connection
from remake.net.protocol import JoinTable
from remake.net.remote_seat import RemoteSeat
from remake.net.socket_transport import SocketTransport
from remake.referee.messages import Lock, Say, SetRegulars
from remake.scenes.erzhang import layout, timing
from remake.scenes.erzhang.announcer import MESSAGE_TICKS
from remake.scenes.erzhang.scene import RoomScene
from remake.storage import read_record
from remake.toolbox.input import TICKS, Input
from tests.net.support import Server
from tests.scenes.erzhang.shared_room import ME, Evening
from tests.scenes.erzhang.test_full_room import players_in, region
from tests.scenes.erzhang.test_room_replay import texts_on_screen
from tests.support import GOLDEN


@pytest.fixture
def texts(person, monkeypatch):
    return lambda: " ".join(texts_on_screen(person, monkeypatch))


@pytest.fixture
def evening(person):
    return Evening(person, "Ume", "阿明")


def banked_by(name):
    def take_the_bank(evening):
        evening.do(name, Apply())
        evening.throw()
        evening.elapse(13.25)

    return take_the_bank


def test_people_come_before_the_regulars_and_keep_their_own_names(person, texts):
    person.app.services.choose(lang="zh")
    evening = Evening(person, "Ume", "阿明", computers=6)
    assert players_in(evening.table.picture.player_rows)[:4] == [8, 0, 7, 1]
    assert "Ume" in texts()


def test_the_board_says_whom_the_room_waits_for(person, evening, texts):
    person.key("s", "space")
    evening.admit("Late")
    person.wait(1)
    assert "Waiting for 2 people" in texts()
    assert "Late comes in" in texts()
    evening.session.drop("Ume")
    person.wait(round(timing.SPEECH_TAKES * TICKS) + 1)
    assert "Waiting for 阿明…" in texts()
    assert "comes in" not in texts()


def test_a_latecomer_sees_the_rest_of_the_round_and_hears_a_chime_for_the_next(person, texts):
    def play(evening):
        evening.stake("Ume")
        evening.throw()
        evening.elapse(5)

    table = Evening(person, "Ume", before=play).table
    assert (table.picture.seconds, person.sounds) == (pytest.approx(5, abs=0.1), [])
    assert "Please wait for this round to end…" in texts()
    person.until(lambda: table.view.phase == "betting")
    assert (person.sounds.count("flip"), person.sounds[-1], table.message) == (2, "turn", "")
    person.click(layout.AREAS[Area.DI].center)  # a shared room accepts even an immediate click
    assert table.picture.own_stakes[Area.DI]


def test_a_two_line_message_is_joined_where_only_one_line_fits(person, texts):
    person.app.services.choose(lang="ja")
    evening = Evening(person, "Ume", before=Evening.throw)
    for seconds in 0, 9:  # first under the chip tray, then on the settlement
        evening.elapse(seconds)
        person.wait(1)
        assert "この局が終わるまでお待ちください…" in texts()


def test_a_banker_hears_a_chime_to_throw_and_to_yield_but_not_to_bet(person):
    evening = Evening(person, "Ume")
    banked_by(ME)(evening)
    person.sounds.clear()
    chimed_in = []
    while len(chimed_in) < 3:
        evening.elapse(0.5)
        person.wait(1)
        chimed_in += [evening.table.view.phase] * person.sounds.count("turn")
        person.sounds.clear()
    assert chimed_in == ["throwing", "throwing", "yielding"]


def test_players_who_leave_stay_listed_until_their_round_has_been_shown(person, texts):
    evening = Evening(person, "Ume", "阿明", before=banked_by("Ume"))
    picture, ming = evening.table.picture, evening.player_number("阿明")
    evening.stake("阿明")
    evening.session.dismiss("阿明")
    evening.throw()
    evening.session.dismiss("Ume")
    person.wait(TICKS)
    assert (len(evening.table.view.players), evening.table.message) == (1, "notice.host")
    assert (picture.coins(0), picture.coins(ming)) == (500_000, 500_000)
    evening.elapse(11)
    person.wait(1)
    assert {picture.coins(0), picture.coins(ming)} == {499_300, 500_700}
    assert "The house" not in texts()
    evening.admit("阿明")
    person.wait(1)
    assert players_in(picture.player_rows) == [0, 2, 3]
    person.until(lambda: not picture.shown)
    assert players_in(picture.player_rows) == [2, 3]


def test_an_animation_that_falls_behind_catches_up_and_never_runs_backwards(person, evening):
    evening.throw()
    picture, moments = evening.table.picture, []
    evening.elapse(2)
    evening.delayed = True
    evening.do("Ume", Say("hello"))
    for tick in range(2 * TICKS):
        evening.delayed = tick < TICKS
        person.wait(1)
        moments.append(picture.seconds)
    assert moments == sorted(moments)
    assert (moments[0] < 0.5, moments[-1]) == (True, pytest.approx(4, abs=0.1))
    assert (person.sounds.count("deal"), person.sounds.count("flip")) == (4, 1)


def test_a_table_that_was_not_ticked_for_long_skips_ahead_without_sounds(person, evening):
    evening.stake("Ume")
    evening.do("Ume", Say("hello"), Ready())
    evening.do("阿明", Ready())
    person.sounds.clear()
    evening.elapse(37)
    person.wait(1)
    picture = evening.table.picture
    assert (picture.reached(5), picture.speaking, person.sounds) == (True, {}, [])


def test_a_crowd_makes_few_chip_sounds_and_its_balloons_cover_no_card_or_balloon(person, evening):
    crowd = [f"Guest {number}" for number in range(5)]
    for name in crowd:
        evening.admit(name)
    for tick in range(TICKS):
        evening.stake(crowd[tick % 5], amount=1)
        person.wait(1)
    assert 1 < person.sounds.count("chip") < 10
    evening.throw()
    evening.elapse(9)
    person.wait(TICKS)
    before = person.screen()
    for name in *crowd, ME:
        evening.do(name, Say("hello"))
    person.wait(1)
    speeches = evening.table.picture.speaking
    assert list(speeches) == [evening.player_number(name) for name in (*crowd[2:], ME)]
    assert {speech.place for speech in speeches.values()} == {0, 1, 2, None}
    for cards in map(layout.hand_rect, layout.HANDS):
        assert (region(person.screen(), cards) == region(before, cards)).all()


def test_a_round_settled_while_disconnected_is_reported_and_counted_in_the_summary(
    person, evening, texts
):
    table = evening.table
    evening.stake(ME)
    person.wait(1)
    evening.drop()
    evening.elapse(46)
    person.sounds.clear()
    evening.reconnect()
    won = table.picture.coins(table.view.you) - 500_000
    assert f"Meanwhile you {'won' if won > 0 else 'lost'} 700 coins." in texts()
    assert (table.summary.rounds, table.summary.won, person.sounds) == (1, won, ["turn"])
    person.wait(MESSAGE_TICKS)
    assert "Pick a chip" in texts()


def test_reconnecting_in_mid_round_shows_the_result_and_ones_own_stakes(person, evening):
    evening.stake(ME, amount=1000)
    evening.throw()
    evening.drop()
    evening.elapse(9)
    person.sounds.clear()
    evening.reconnect()
    assert (evening.table.message, person.sounds) == ("", [])
    assert evening.table.picture.verdict
    assert evening.table.picture.own_stakes[Area.TIAN] == 1000


def test_after_a_server_restart_stakes_are_reported_returned_and_the_timer_restarts(
    person, evening
):
    evening.stake(ME)
    evening.elapse(20)
    person.wait(1)
    evening.restart()
    assert (evening.table.message, evening.table.countdown.seconds_left > 29) == (
        "missed.returned",
        True,
    )


def test_a_banker_who_reconnects_is_told_the_result_and_that_the_bank_was_lost(person):
    evening = Evening(person, "Ume")
    banked_by(ME)(evening)
    evening.stake("Ume")
    person.wait(1)
    evening.drop()
    evening.elapse(46)
    evening.reconnect()
    assert evening.table.message in ("missed.won", "missed.lost")
    person.wait(MESSAGE_TICKS)
    assert evening.table.message == "bank_lost.away"


def test_nothing_is_sent_while_the_table_cannot_be_reached(person, evening):
    evening.table.notice = "Reconnecting…"
    person.key("q", "q")
    assert (evening.table.message, evening.session.view(ME).bets) == ("refused.offline", ())


def test_applying_for_the_bank_is_accepted_although_the_round_has_just_changed(person, evening):
    evening.throw()
    evening.delayed = True
    evening.elapse(14)
    person.key("b")
    assert evening.session.view(ME).queue == (evening.player_number(ME),)


def test_a_regular_comes_and_goes_under_a_name_in_the_readers_language(person, evening, texts):
    for computers, news in (1, "A-Song comes in"), (0, "A-Song leaves"):
        evening.do("Ume", SetRegulars(computers))
        person.wait(1)
        assert news in texts()


def test_a_locked_room_shows_a_padlock_over_the_player_list(person, evening):
    before = region(person.screen(), layout.heading(layout.PLAYERS))
    evening.do("Ume", Lock(True))
    person.wait(round(timing.SPEECH_TAKES * TICKS) + 2)
    assert 50 < (region(person.screen(), layout.heading(layout.PLAYERS)) != before).sum() < 200


def test_tapping_the_minus_sign_takes_a_bet_back_from_that_area(person, evening, texts):
    def tap(point):
        person.do([Input(point, pressed=True, released=True, touch=True), Input(touch=True)])

    for area in Area.SHUN, Area.DI:
        tap(layout.AREAS[area].center)
    for _ in range(2):
        tap(layout.minus(Area.SHUN).center)
    assert [bet.area for bet in evening.table.view.bets] == [Area.DI]
    person.wait(MESSAGE_TICKS)
    assert "and tap an area" in texts()
    person.click(layout.minus(Area.SHUN).center)  # a mouse click there places a bet
    assert evening.table.picture.own_stakes[Area.SHUN]


def test_a_shared_record_replays_from_ones_own_seat(person, texts):
    record = read_record(GOLDEN / "format-2-shared-room.jsonl")
    person.app.services.choose(portrait="owl")
    viewer = person.app.games.replay(record, 2)
    assert "Watching" in texts()
    viewer.replay.jump(4)
    picture = viewer.replay.picture
    assert (picture.is_own_seat, picture.portrait(2), picture.coins(2)) == (True, "owl", 148_000)
    assert "Me 阿明" in texts()
    viewer.replay.jump(6)
    assert (players_in(picture.player_rows), picture.rounds_played) == ([0, 2], 2)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "server", pace=0.05)
    yield server
    assert "Traceback" not in server.kill()


def test_a_round_at_a_real_server_goes_on_under_a_dialog_and_is_replayed(person, server):
    def until(condition):
        for _ in range(2000):
            connection.poll()
            person.wait(1)
            if condition():
                return
            time.sleep(0.01)
        raise AssertionError("it never happened")

    (host,) = server.room("阿明", computers=2)
    connection = Connection(lambda: SocketTransport(server.url), ME, "owl")
    connection.send(JoinTable(host.table))
    until(lambda: connection.view)
    table = RoomScene(person.app.services, RemoteSeat(connection))
    person.show(table)
    person.key("s", "b")
    until(lambda: table.message == "refused.too_poor")
    person.key("space")
    person.key("s", command=True)
    host.do("ready")
    until(lambda: table.view.round == 2)
    assert (person.dialog is not None, abs(table.summary.won)) == (True, table.controls.chip)

    fetched, path = connection.fetch_record(), person.folder / "shared.jsonl"
    until(lambda: fetched.done)
    connection.close()
    path.write_bytes(fetched.record)
    record = read_record(path)
    picture = person.app.games.replay(record, len(record.events)).replay.picture
    assert (picture.is_own_seat, picture.name(person.app.services.words, picture.view.you)) == (
        True,
        ME,
    )
    assert picture.coins(picture.view.you) == 150_000 + table.summary.won
