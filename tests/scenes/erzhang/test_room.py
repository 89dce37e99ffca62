"""Tests of the Erzhang room played alone, by mouse and keys."""

import json

import pytest

from remake.erzhang import Area, Phase, Round
from remake.scenes.erzhang import timing
from remake.scenes.erzhang.layout import AREAS, RACK, chip_button
from remake.storage import read_record
from remake.toolbox.input import TICKS, Input
from tests.support import Person


def enter(person, coins=None):
    """Enter the room, wait until the person can bet, and return the table and the room."""
    if coins is not None:
        (person.folder / "wallet.json").write_text(json.dumps({"format": 1, "coins": coins}))
    person.app.games.erzhang.start()
    table = person.room_table
    person.key("right")
    person.until(lambda: not table.view.waiting)
    person.wait(TICKS // 2)
    return table, person.room


def stored_wallet(person):
    return json.loads((person.folder / "wallet.json").read_text("utf-8"))


def own_bets(room):
    return [(bet.area, bet.amount) for bet in room.stakes.bets if bet.player == 0]


def click_item(person, item):
    person.click(person.dialog.items[item].rect.moved(*person.dialog.rect[:2]).center)
    person.wait(TICKS)


def test_the_person_enters_during_a_round_and_waits(person):
    person.app.games.erzhang.start()
    table = person.room_table
    assert person.room.stakes.bets
    person.click(AREAS[Area.TIAN].center)
    assert (table.message, person.room.stakes.of(0)) == ("refused.waiting", 0)


def test_six_rounds_by_mouse_with_a_turn_as_banker_are_recorded_and_summed_up(person):
    table, room = enter(person, 400_000)

    def press(name):
        button = table.controls[name]
        if button.shown and button.enabled:
            person.wait(TICKS)
            person.click(button.rect.center)

    press("apply")
    first = room.session.rounds
    while room.session.rounds < first + 6:
        if table.controls["ready"].enabled and room.banker != 0:
            person.wait(TICKS)
            person.click(chip_button(room.session.rounds % 6).center)
            person.click(AREAS[list(Area)[room.session.rounds % 6]].center)
        for name in "ready", "throw", "yield":
            press(name)
        person.click((300, 316))

    record = read_record(person.own_room.recorder.path)
    rounds = [event for event in record.events if isinstance(event, Round)][first:]
    assert sum(round.banker == 0 for round in rounds) == 2
    assert all(0 in round.players for round in rounds)
    assert (stored_wallet(person)["coins"], stored_wallet(person)["rounds"]) == (
        record.game.totals[0],
        6,
    )
    assert "beep" not in person.sounds
    lines = table.summary.dialog(person.app.services.words).lines
    assert (lines["rounds"][0], lines["banked"][0]) == ("6", "2")
    assert lines["won"][1] == record.game.totals[0] - 400_000


def test_keys_place_take_back_double_and_clear_bets(person):
    _, room = enter(person)
    person.key("1", "q", "w", "e", "6", "a", "s", "d", "backspace")
    person.do([Input(AREAS[Area.SHUN_DI].center, pressed=True, shift=True)])
    assert own_bets(room) == [("shun", 50), ("di", 50), ("shun-tian", 2000), ("tian", 2000)]
    person.key("x")
    assert (room.stakes.of(0), room.stakes.on(Area.TIAN, 0)) == (8200, 4000)
    person.key("c")
    assert own_bets(room) == []


def test_all_in_stakes_nothing_until_an_area_is_chosen(person):
    _, room = enter(person, 9_000)
    person.key("1", "q", "v", "return")
    assert (person.dialog, own_bets(room)) == (None, [("shun", 2)])
    person.key("v", "d")
    assert own_bets(room) == [("shun", 2), ("tian-di", 8_998)]


def test_quick_typing_is_not_lost_and_the_hurrying_key_does_nothing_else(person):
    _, room = enter(person)
    person.do(Input(key=key) for key in ("q", "q", "q", "backspace", "backspace", "right", "right"))
    assert (len(own_bets(room)), 0 in room.ready) == (1, False)


@pytest.mark.parametrize("ticks_between", [6, 20, 40])
def test_clicks_that_hurry_a_round_do_not_bet_on_the_next(person, ticks_between):
    _, room = enter(person)
    person.key("space")
    person.until(lambda: room.phase is Phase.SHOWING)
    late = 0
    while late < 4:
        person.click(AREAS[Area.TIAN].center)
        person.wait(ticks_between)
        late += room.phase is Phase.BETTING
    assert own_bets(room) == []
    person.click(AREAS[Area.DI].center)
    person.click(AREAS[Area.TIAN].center)
    assert [area for area, _ in own_bets(room)] == ["di", "tian"]


def test_the_picked_chip_keeps_its_value_when_the_chips_on_offer_change(person):
    table, _ = enter(person, 100_500)
    person.key("3")
    assert (table.controls.chips[0], table.controls.chip) == (50, 200)
    person.choose("room.shop")
    click_item(person, "cloth_green")
    person.key("return", "escape")
    assert (table.controls.chips[0], table.controls.chip) == (20, 200)


def test_a_refusal_says_why_and_gives_way_to_the_next_prompt(person):
    table, room = enter(person, 1)
    person.until(lambda: room.seconds_left < 1)
    person.key("q", "q")
    assert (table.message, "beep" in person.sounds) == ("refused.coins", True)
    person.until(lambda: room.phase is Phase.THROWING)
    assert table.message == ""


def test_open_stakes_stay_in_the_wallet_and_a_result_is_saved_before_it_is_shown(person):
    table, room = enter(person, 9_000)
    person.key("s", "space")
    person.until(lambda: room.phase is Phase.THROWING)
    assert stored_wallet(person)["coins"] == 9_000
    person.until(lambda: room.phase is Phase.SHOWING)
    assert abs(stored_wallet(person)["coins"] - 9_000) == table.controls.chip
    picture = table.picture
    assert (picture.coins(0), picture.rounds_played, len(picture.results)) == (9_000, 0, 1)
    person.sounds.clear()
    person.until(lambda: picture.reached(timing.PAID))
    assert (picture.coins(0), picture.rounds_played) == (stored_wallet(person)["coins"], 1)
    calls = [sound for sound in person.sounds if sound in ("call", "drum", "fanfare")]
    assert (len(calls), person.sounds.count("flip"), person.sounds.count("deal")) == (4, 4, 4)


@pytest.mark.parametrize(("item", "price"), [("back_arrows", 10_000), ("cloth_green", 2_000)])
def test_an_item_is_confirmed_paid_for_once_shown_on_the_table_and_remembered(person, item, price):
    table, room = enter(person)
    before = person.screen()
    person.click(table.controls["shop"].rect.center)
    person.wait(TICKS)
    for answer, coins in ("escape", 150_000), ("return", 150_000 - price):
        click_item(person, item)
        person.key(answer)
        assert room.coins[0] == coins
    for each in "back_waves", "cloth_blue", item:
        click_item(person, each)
    person.key("escape")
    person.wait(TICKS // 2)
    changed = person.screen() != before
    assert changed[RACK.y : RACK.bottom, RACK.x : RACK.right].any() == ("back" in item)
    assert changed[379:382, :100].any() == ("cloth" in item)
    person.app.close()
    table, _ = enter(Person(person.folder))
    view = table.view
    assert (table.picture.coins(0), item in (view.back, view.cloth)) == (150_000 - price, True)


def test_coins_given_for_starting_again_do_not_count_as_winnings(person):
    table, room = enter(person, 0)
    assert table.summary.dialog(person.app.services.words) is None
    person.key("return")
    assert stored_wallet(person)["coins"] == 150_000
    person.key("s", "space")
    person.until(lambda: room.phase is Phase.SHOWING)
    lines = table.summary.dialog(person.app.services.words).lines
    assert (lines["won"][1], lines["given"][0]) == (room.coins[0] - 150_000, "+150,000")
    assert lines["coins"][0] == f"{room.coins[0]:,}"


def test_the_regulars_keep_their_coins_and_one_who_is_broke_starts_again(person):
    wallet = {"format": 1, "coins": 9_000, "regulars": {"阿松": 777_000, "阿菊": 0}}
    (person.folder / "wallet.json").write_text(json.dumps(wallet))
    _, room = enter(person)
    left_with = dict(zip(room.session.names, room.coins, strict=True))
    assert abs(left_with["阿松"] - 777_000) < 50_000 and abs(left_with["阿菊"] - 150_000) < 20_000
    person.app.close()
    again = Person(person.folder)
    again.app.games.erzhang.start()
    assert dict(zip(again.room.session.names, again.room.coins, strict=True)) == left_with


def test_a_double_click_applies_for_the_bank_and_does_not_withdraw(person):
    table, room = enter(person, 400_000)
    for _ in range(2):
        person.click(table.controls["apply"].rect.center)
    assert 0 in room.queue


def test_a_second_running_copy_cannot_enter_the_room(person):
    enter(person)
    second = Person(person.folder)
    second.app.ayafuda.start()
    second.choose("menu.play_erzhang")
    second.press("button.go_there")
    assert "another running copy" in second.dialog.text
    assert second.room_table is None


@pytest.mark.parametrize("looks", [("back_later", "cloth_later"), ("cloth_red", "back_gold")])
def test_a_wallet_with_an_unknown_back_or_cloth_opens_with_the_free_ones(tmp_path, looks):
    screens = []
    for folder, fields in ("plain", {}), ("odd", dict(zip(("back", "cloth"), looks, strict=True))):
        person = Person(tmp_path / folder)
        person.folder.mkdir(exist_ok=True)
        (person.folder / "wallet.json").write_text(json.dumps({"format": 1, "coins": 7} | fields))
        person.app.games.erzhang.start()
        screens.append(person.screen())
    assert (screens[0] == screens[1]).all()
    assert person.own_room.wallet.now.cloth == looks[1]
