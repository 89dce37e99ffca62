"""A person's progress moves from one browser profile to another, and from there to the desktop."""

import shutil

from tests.shells.page.browsing import PHONE, needs_browser
from tests.storage.histories import backed_up, merge, totals
from tests.support import GOLDEN

pytestmark = needs_browser
SAID = "getattr(desktop.dialog, 'text', '')"


def restore(guest, backup):
    guest.press("title.restore")
    guest.until(SAID)
    with guest.tab.expect_file_chooser() as chooser:
        guest.press("button.choose_file")
    chooser.value.set_files(backup)
    guest.until(f"{SAID}.startswith('Restore ')")
    guest.press("button.restore")
    guest.until(f"{SAID}.startswith('Restored ')")
    guest.frames()  # what a frame has written is stored after it
    guest.tab.evaluate("ayafuda.storage.saved")


def back_up(guest, path):
    guest.choose("menu.back_up")
    guest.until(f"'private as a password' in {SAID}")
    guest.download(lambda: guest.press("button.download")).save_as(path)
    return path


def test_everything_moves_to_a_fresh_profile_and_then_to_the_desktop(visitor, address, tmp_path):
    folder = shutil.copytree(GOLDEN / "histories/2.1", tmp_path / "old")
    first = visitor().open(address)
    restore(first, backed_up(folder))
    first.open().key("Enter")  # after a reload, Return goes on with the match that was left
    played = first.ask("len(app.ayafuda.match.record.events)")
    first.run("app.services.choose(volume=2)")
    first.play_until(f"len(app.ayafuda.match.record.events) > {played + 4} and not desktop.dialog")
    first.run("app.navigator.show_title()")
    backup = back_up(first, tmp_path / "first.zip")

    second = visitor(PHONE).open(address)
    restore(second, backup)
    assert second.open().ask("app.services.settings.volume") == 2
    merge(tmp_path / "desk", back_up(second, tmp_path / "second.zip"))
    assert totals(tmp_path / "desk") == totals(folder)
    assert merge(folder, tmp_path / "desk") == {"games": 1, "settings": 1}
    assert first.errors == second.errors == []


def test_a_browser_that_may_clear_the_data_suggests_a_backup_after_a_game(
    visitor, address, tmp_path
):
    guest = visitor().open(address)
    restore(guest, backed_up(shutil.copytree(GOLDEN / "histories/2.1", tmp_path / "old")))
    guest.run("app.ayafuda.go_on()")
    guest.frames()
    guest.run("app.services.choose(backed_up=None); app.navigator.show_title()")
    guest.until(f"'may clear' in {SAID}")
    assert guest.errors == []
