from remake.app.backups import STANDINGS_TICKS
from remake.toolbox.input import Input
from tests.app.test_backups import show_standings
from tests.storage.histories import backed_up, match, visit


def moving_progress(person):
    far, can = person.folder / "far", person.app.abilities
    can.backup_folders = lambda: [person.folder / "Documents"]
    unfinished = match(far, 2, events=30)
    match(far, 1, daily="2026-12-20")
    visit(far, 3, 9000, "cloth_green")
    person.app.navigator.show_title()
    person.press("title.restore")
    yield "restore-how"
    person.do([Input(dropped=str(backed_up(far)))])
    yield "restore-question"
    person.key("return")
    person.wait(30)
    yield "restored"
    person.key("return")
    person.choose("menu.back_up")
    person.wait(30)
    yield "backed-up"
    person.key("return")
    person.do([Input(dropped=str(unfinished))])
    yield "keep"
    person.choose("menu.keep")
    yield "kept"
    person.key("escape")
    can.may_lose_data, can.data_is_kept, can.download = True, bool, bool
    for way in "install", "home_screen":
        can.way_to_install = way.__str__
        person.app.services.choose(backed_up=None)
        person.app.ayafuda.resume(match(person.folder, len(way)))
        show_standings(person)
        person.wait(STANDINGS_TICKS + 9)
        yield f"reminder-{way}"
        person.key("return")
        person.wait(30)
        yield "backup-ready"
        person.key("escape")


WALKS = (moving_progress,)
