import json

import pytest

from remake.erzhang import Area, Phase, Round
from remake.referee.erzhang.commands import Apply, Throw, Yield
from remake.referee.messages import Ready
from remake.scenes.erzhang.layout import AREAS, chip_button
from remake.scenes.erzhang.picture import VERDICT
from remake.storage import read_record
from remake.toolbox.input import Input
from tests.support import Person


def enter(person, coins=None):
    if coins is not None:
        (person.folder / "wallet.json").write_text(json.dumps({"format": 1, "coins": coins}))
    person.app.enter_room()
    table = person.app.room
    person.key("right")
    person.until(lambda: not table.view.waiting)
    return table, person.room


def stored(person):
    return json.loads((person.folder / "wallet.json").read_text())


def test_the_person_enters_during_a_round_and_waits(person):
    person.app.enter_room()
    table = person.app.room
    assert person.room.stakes.bets
    person.click(AREAS[Area.TIAN].center)
    assert (table.message, person.room.stakes.of(0)) == ("refused.waiting", 0)


def test_ten_rounds_by_mouse_with_a_turn_as_banker(person):
    table, room = enter(person, 400_000)

    def press(command):
        person.click(table.controls[command].rect.center)

    press(Apply())
    first = room.session.rounds
    while room.session.rounds < first + 10:
        if room.phase is Phase.BETTING and 0 not in room.ready:
            if room.banker != 0:
                person.click(chip_button(room.session.rounds % 6).center)
                person.click(AREAS[list(Area)[room.session.rounds % 6]].center)
            press(Ready())
        for command in Throw(), Yield():
            if table.controls[command].shown:
                press(command)
        person.click((300, 398))

    record = read_record(person.app.own_room.recorder.path)
    rounds = [event for event in record.events if isinstance(event, Round)][first:]
    assert sum(round.banker == 0 for round in rounds) == 2
    assert all(0 in round.players for round in rounds)
    assert (stored(person)["coins"], stored(person)["rounds"]) == (record.game.totals[0], 10)
    assert "beep" not in person.sounds


def test_betting_by_keys(person):
    _, room = enter(person)
    person.key("1", "q", "w", "e", "6", "a", "s", "d", "backspace")
    person.do([Input(AREAS[Area.SHUN_DI].center, pressed=True, shift=True)])
    own = [(bet.area, bet.amount) for bet in room.stakes.bets if bet.player == 0]
    assert own == [("shun", 50), ("di", 50), ("shun-tian", 2000), ("tian", 2000)]


def test_quick_typing_is_not_lost_and_the_hurrying_key_does_nothing_else(person):
    _, room = enter(person)
    person.do(Input(key=key) for key in ("q", "q", "q", "backspace", "backspace", "right", "right"))
    assert (sum(bet.player == 0 for bet in room.stakes.bets), 0 in room.ready) == (1, False)


def test_a_refused_bet_says_why(person):
    table, _ = enter(person, 1)
    person.key("q", "q")
    assert (table.message, person.sounds[-1:]) == ("refused.coins", ["beep"])


def test_stakes_never_leave_the_wallet_and_a_round_is_kept_before_a_card_shows(person):
    table, room = enter(person, 9_000)
    person.key("s", "space")
    person.until(lambda: room.phase is Phase.THROWING)
    assert stored(person)["coins"] == 9_000
    person.until(lambda: room.phase is Phase.SHOWING)
    assert abs(stored(person)["coins"] - 9_000) == table.chip
    assert not table.picture().reached(VERDICT)
    assert table.picture().coins[0] == 9_000


@pytest.mark.parametrize(("item", "price"), [("back_arrows", 10_000), ("cloth_green", 2_000)])
def test_an_item_is_paid_once_changes_the_table_and_lasts(person, item, price):
    table, _ = enter(person)
    before = person.screen()
    person.choose("shop.title")
    for each in item, "back_waves", "cloth_blue", item:
        person.click(person.dialog.items[each].rect.moved(*person.dialog.rect[:2]).center)
    person.press("button.close")
    assert (person.screen()[40:76, 238:400] != before[40:76, 238:400]).any() == ("back" in item)
    assert (person.screen()[114, 300] != before[114, 300]) == ("cloth" in item)
    assert read_record(person.app.own_room.recorder.path).game.totals[0] == 150_000 - price
    person.app.close()
    table, _ = enter(Person(person.folder))
    picture = table.picture()
    assert (picture.coins[0], item in (picture.view.back, picture.view.cloth)) == (
        150_000 - price,
        True,
    )


def test_someone_with_nothing_starts_again(person):
    enter(person, 0)
    person.key("return")
    assert stored(person)["coins"] == 150_000


def test_a_second_copy_is_kept_out_of_the_room(person):
    enter(person)
    second = Person(person.folder)
    second.app.start()
    second.choose("menu.other_games")
    second.press("button.go_there")
    assert "another running copy" in second.dialog.text
    assert second.app.room is None
