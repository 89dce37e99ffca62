from remake.erzhang import Area, Phase
from remake.referee.erzhang.commands import Apply, Stake
from remake.storage import read_record
from tests.support import GOLDEN
from tests.tours import pages


def room(person):
    person.folder.mkdir(parents=True, exist_ok=True)
    (person.folder / "wallet.json").write_text('{"format":1,"coins":640000}')
    person.app.enter_room()
    table = person.app.room
    room = person.room
    yield "erzhang-waiting"
    person.until(lambda: not table.view.waiting)
    for area in Area.TIAN, Area.DI, Area.SHUN_TIAN:
        table.send(Stake(area, 500))
    person.until(lambda: room.seconds_left < 5)
    yield "erzhang-betting"
    person.until(lambda: table.picture().reached(7.5))
    yield "erzhang-result"
    person.until(lambda: room.phase is Phase.BETTING)
    person.choose("shop.title")
    person.click(person.dialog.items["cloth_red"].rect.moved(*person.dialog.rect[:2]).center)
    yield "erzhang-shop"
    person.key("escape")
    yield from pages(person, "erzhang-help")
    table.send(Apply())
    while not (room.banker == 0 and room.phase is Phase.YIELDING):
        person.key("space", "right")
    yield "erzhang-yield"


def replays(person):
    person.app.replay(read_record(GOLDEN / "erzhang-session.jsonl"), 4)
    yield "erzhang-replay"


WALKS = room, replays
