import pytest

from remake.toolbox.system_language import system_language


@pytest.mark.parametrize(
    ("name", "language"), [("ja_JP.UTF-8", "ja"), ("zh_CN", "zh"), ("fr_FR", "en")]
)
def test_the_systems_language(monkeypatch, name, language):
    monkeypatch.setenv("LC_ALL", name)
    assert system_language.__wrapped__() == language
