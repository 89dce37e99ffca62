import subprocess
import sys

import pytest

from remake.toolbox.strings import system_language


@pytest.mark.parametrize(
    ("name", "language"), [("ja_JP.UTF-8", "ja"), ("zh_CN", "zh"), ("fr_FR", "en")]
)
def test_the_language_follows_the_locale_and_defaults_to_english(monkeypatch, name, language):
    monkeypatch.setenv("LC_ALL", name)
    assert system_language.__wrapped__() == language


@pytest.mark.parametrize(
    ("listed", "language"),
    [
        ('(\n    "ja-US",\n    "en-US"\n)\n', "ja"),
        ('(\n    "fr-FR",\n    "zh-Hans-CN",\n    en\n)\n', "zh"),
        ('(\n    "jam-JM",\n    en,\n    ja\n)\n', "en"),
        ("", "zh"),
    ],
)
def test_on_macos_the_preferred_languages_override_lang(monkeypatch, listed, language):
    def defaults(command, **_):
        assert command[-1] == "AppleLanguages"
        return subprocess.CompletedProcess(command, 0, listed)

    for name, value in {"LC_ALL": "", "LC_MESSAGES": "", "LANG": "zh_CN.UTF-8"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(subprocess, "run", defaults)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language.__wrapped__() == language
