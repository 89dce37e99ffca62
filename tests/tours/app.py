import shutil

from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.toolbox.input import Input
from tests.support import GOLDEN, deal, write

HAND = "R9 RS G0 GR B2 YD WC"
MATCH = GOLDEN / "match-random.jsonl"


def first_start(person):
    person.app.ayafuda.welcomed = False
    person.app.navigator.show_title()
    yield "title"
    person.press("title.friends")
    yield "title-friends"
    person.key("escape")
    person.key("return")
    yield "welcome"
    person.press("welcome.teach")
    table = person.app.scene
    for _ in range(13):
        person.until(lambda: person.dialog or table.step or table.view.score)
        if (lesson := table.step) and not person.dialog:
            yield f"guide-{lesson.key}"
            in_hand = lesson.card in table.controls.hand
            pile_or_field = (FIELD if lesson.card else PILE).center
            person.click(person.card_point(lesson.card.code) if in_hand else pile_or_field)
        elif not table.view.score:
            yield "guide-hidden"
            person.key("1")
    person.until(lambda: person.key("return") or person.table, 200)
    yield "guide-over"


def menus(person):
    person.sit_at(deal(HAND, "G1 R2")).screen()
    bar, words = person.desktop.menu_bar, person.app.services.words
    for point in bar.route_to(words("monitor.1994"))[:-1]:
        person.click(point)
        person.screen()
    yield "menu"
    person.key("escape", "escape")
    for place, name in (1, "file"), (4, "settings"), (5, "extras"), (-2, "help"):
        person.click(bar.title_rect(place).center)
        yield f"{name}-menu"
        person.key("escape")
    for item in "about", "play_erzhang", "new_match":
        person.choose(f"menu.{item}")
        yield item.replace("_", "-")
        person.key("escape")
    person.choose("menu.nickname")
    person.do([Input(text="Zoë 阿瓯")])
    yield "nickname"
    person.key("escape")
    person.choose("balloons.show")
    person.do([Input(PILE.center)] * 9)
    yield "balloon-help"


def about_computer(person):
    person.choose("menu.about_computer")
    person.wait(20)
    yield "about-computer-idle"
    person.app.services.choose(machine="iici")
    person.sit_at(deal(HAND, dealer=1))
    person.until(lambda: person.table.controls.to_move)
    yield "about-computer"


def records(person):
    folder = person.app.services.library.folder("ayafuda")
    write(folder / "unfinished.jsonl", deal(HAND))
    person.app.navigator.show_title()
    yield "title-unfinished"
    person.key("return")
    shutil.copy(MATCH, folder)
    (folder / "broken.jsonl").write_text("oops\n")
    person.choose("menu.open")
    person.wait(200)
    person.key("end")
    yield "open"
    person.key("escape")
    person.app.abilities.download = person.app.abilities.pick_file = bool
    person.choose("menu.open")
    person.wait(200)
    yield "open-in-a-page"
    person.key("escape")
    person.choose("menu.statistics")
    person.wait(200)
    yield "statistics"


WALKS = first_start, menus, about_computer, records
