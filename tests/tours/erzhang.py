from remake.erzhang import Area, Phase, rank
from remake.erzhang.commands import Apply, PlaceBet
from remake.events import Ready
from remake.referee.messages import Lock, Say
from remake.scenes.erzhang import picture as when
from remake.scenes.erzhang.layout import AREAS, chip_button
from remake.storage import read_record
from remake.toolbox.input import TICKS, Input
from tests.scenes.erzhang.full_room import NAMES, YOU, FullRoom
from tests.scenes.erzhang.shared_room import ME, Evening
from tests.support import GOLDEN
from tests.tours import pages

SUPREME_SEED = 185


def room(person):
    person.folder.mkdir(parents=True, exist_ok=True)
    (person.folder / "wallet.json").write_text('{"format":1,"coins":640000}')
    person.app.games.erzhang.start()
    table, room = person.room_table, person.room
    yield "erzhang-waiting"
    person.key("right")
    person.until(lambda: not table.view.waiting)
    person.wait(30)
    for chip, area in (5, Area.SHUN), (3, Area.SHUN), (4, Area.TIAN), (2, Area.SHUN_TIAN):
        person.click(chip_button(chip).center)
        person.click(AREAS[area].center)
    person.until(lambda: room.seconds_left < 9)
    yield "erzhang-betting"
    person.key("v")
    yield "erzhang-all-in"
    person.key("escape", "space")
    person.until(lambda: table.picture.reached(when.PAY_AT - 0.5))
    yield "erzhang-result"
    person.key("right")
    person.until(lambda: room.phase is Phase.BETTING)
    person.choose("room.shop")
    person.click(person.dialog.items["cloth_red"].rect.moved(*person.dialog.rect[:2]).center)
    yield "erzhang-purchase"
    person.key("return")
    yield "erzhang-shop"
    person.key("escape")
    yield from pages(person, "erzhang-help")
    table.send(Apply())
    while not (room.banker == 0 and room.phase is Phase.YIELDING):
        person.key("space", "right")
    yield "erzhang-yield"
    person.app.services.open(table.summary.dialog(person.app.services.words))
    yield "erzhang-tally"


def full_room(person):
    full = FullRoom(person, SUPREME_SEED)
    full.bet(2000)
    full.referee.send(YOU, PlaceBet(Area.TIAN, 123_456_789))
    full.skip(26)
    person.wait(70)
    yield "erzhang-full"
    (side,) = [s for s, hand in thrown(full).hands.items() if rank(hand).kind == "supreme"]
    full.show(when.CALLS[side] + 0.5)
    yield "erzhang-supreme"
    full.show(when.PAY_AT - 0.5)
    yield "erzhang-full-result"


def shared_room(person):
    evening, words = Evening(person, *NAMES, "Hana"), person.app.services.words
    table = evening.table
    for name, area in zip((*NAMES, ME), Area, strict=True):
        evening.stake(name, area, 3_700)
    evening.do(NAMES[0], Lock(True), Apply(), Ready())
    evening.session.drop(NAMES[1])
    person.do([Input(touch=True)] * TICKS * 4)
    for name, phrase in (NAMES[2], "hurry"), (NAMES[4], "well_played"), (ME, "wait"):
        evening.do(name, Say(phrase))
    person.wait(1)
    yield "erzhang-shared"
    evening.do(NAMES[2], Ready())
    evening.do(ME, Ready())
    evening.session.dismiss(NAMES[4])
    evening.do("Hana", Ready())
    table.notice = words("together.reconnecting")
    person.wait(TICKS)
    yield "erzhang-shared-waiting"


def thrown(full):
    full.show(0)
    return full.room.showing


def replays(person):
    record = read_record(GOLDEN / "erzhang-session.jsonl")
    person.app.games.replay(record, 4)
    yield "erzhang-replay"


WALKS = room, full_room, shared_room, replays
