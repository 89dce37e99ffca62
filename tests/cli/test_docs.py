"""Run the commands, records and code that the README and the docs show."""

import re
import shlex
import shutil
from importlib import import_module

import pytest

from remake.cli import main
from remake.cli.arguments import parse
from remake.storage import read_record
from remake.toolbox.input import Input
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def shown(pattern, *names):
    texts = ((ROOT / name).read_text("utf-8") for name in names)
    found = [each for text in texts for each in re.findall(pattern, text, re.M | re.S)]
    assert found
    return found


class BriefWindow:
    def __init__(self, scale):
        pass

    def run(self, app):
        for _ in range(120):
            app.update(Input())
            app.draw()
            app.think()
        assert len(set(app.desktop.screen.pixels.flat)) > 12
        assert app.desktop.dialog is None


def test_the_commands_for_playing_together_are_understood():
    commands = shown(
        r"^python run\.py ((?:web|serve|join)[^\n]*)$", "README.md", "docs/host/hosting.md"
    )
    names = {parse(shlex.split(command, comments=True)).command for command in commands}
    assert names == {"web", "serve", "join"}


# `web`, `serve` and `join` are not run: they would fetch packages, or reach beyond loopback.
@pytest.mark.parametrize(
    "command", shown(r"^python run\.py(?! web| serve| join)([^\n]*)$", "README.md")
)
def test_a_command_in_the_readme_succeeds(command, tmp_path, monkeypatch):
    for record in "resources/demo.jsonl", "tests/golden/erzhang-session.jsonl":
        (tmp_path / record).parent.mkdir(parents=True)
        shutil.copy(ROOT / record, tmp_path / record)
    (tmp_path / "docs" / "pictures").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr("remake.cli.play.WindowShell", BriefWindow)
    monkeypatch.setattr("remake.cli.output.user_data_path", lambda *_, **__: tmp_path / "data")
    assert main(shlex.split(command)) == 0


@pytest.mark.parametrize(
    "text",
    shown(r"```jsonl\n(.*?)```", "docs/contributor/records.md"),
    ids=["ayafuda", "erzhang", "format 2"],
)
def test_a_record_in_the_docs_is_valid(text, tmp_path):
    (tmp_path / "shown").write_text(text, "utf-8")
    assert len(read_record(tmp_path / "shown").events) == text.count("\n") - 1


def test_the_python_in_the_docs_plays_a_match():
    (code,), names = shown(r"```python\n(.*?)```", "docs/player/commands.md"), {}
    exec(code, names)
    assert names["match"].finished


def test_every_python_name_in_the_docs_exists():
    for module, names in shown(r"^\| `(remake\.\w+)` \| ([^\n]*)", "docs/player/commands.md"):
        assert set(re.findall(r"`(\w+)`", names)) <= set(dir(import_module(module)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]
