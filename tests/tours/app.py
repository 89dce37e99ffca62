import shutil

from tests.support import GOLDEN, deal, write

HAND = "R9 RS G0 GR B2 YD WC"
MATCH = GOLDEN / "match-random.jsonl"


def menus(person):
    person.sit_at(deal(HAND, "G1 R2")).screen()
    person.click(person.desktop.menu_bar.title_rect(3).center)
    yield "menu"
    person.key("escape")
    person.choose("menu.about")
    yield "about"
    person.key("return")
    person.choose("menu.other_games")
    yield "other-games"


def records(person):
    folder = person.app.services.library.folder("ayafuda")
    write(folder / "unfinished.jsonl", deal(HAND))
    person.app.start()
    yield "resume"
    person.key("return")
    shutil.copy(MATCH, folder)
    (folder / "broken.jsonl").write_text("oops\n")
    person.choose("menu.open")
    person.wait(200)
    yield "open"
    person.key("escape")
    person.choose("menu.statistics")
    person.wait(200)
    yield "statistics"


WALKS = menus, records
