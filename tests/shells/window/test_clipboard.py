import os
import sys
from types import SimpleNamespace

import pyperclip
import pytest

from remake.shells.window.window import SystemClipboard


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


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_japanese_is_pasted_in_a_mac_app_that_has_no_locale(monkeypatch, tmp_path):
    pbpaste = tmp_path / "pbpaste"  # as its manual says, it writes UTF-8 only in such a locale
    script = 'case "$LC_CTYPE$LANG" in *UTF-8) printf 彩札;; *) printf "??";; esac'
    pbpaste.write_text(f"#!/bin/sh\n{script}\n", "utf-8")
    pbpaste.chmod(0o755)
    for name in "LC_CTYPE", "LANG":
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr("remake.shells.window.window.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pyperclip, "paste", pyperclip.init_osx_pbcopy_clipboard()[1])
    assert SystemClipboard().paste() == "彩札"
