import pyperclip

from remake.shells.window.clipboard import SystemClipboard


def test_the_systems_clipboard_is_used(monkeypatch):
    held = ["from elsewhere"]
    monkeypatch.setattr(pyperclip, "copy", held.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: held[-1])
    clipboard = SystemClipboard()
    assert clipboard.paste() == "from elsewhere"
    clipboard.copy("彩札")
    assert held[-1] == "彩札"


def test_copy_and_paste_work_without_a_system_clipboard(monkeypatch):
    for name, unavailable in zip(("copy", "paste"), pyperclip.init_no_clipboard(), strict=True):
        monkeypatch.setattr(pyperclip, name, unavailable)
    clipboard = SystemClipboard()
    clipboard.copy("彩札")
    assert clipboard.paste() == "彩札"


def test_a_picture_pastes_as_nothing(monkeypatch):
    monkeypatch.setattr(pyperclip, "paste", b"\x89PNG".decode)
    assert SystemClipboard().paste() == ""
