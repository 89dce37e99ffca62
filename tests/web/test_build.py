"""Tests the parts of the browser build that need neither npm nor a network."""

import re
import subprocess
import sys
import time

import pytest

from remake.cli import main
from remake.web import runtime, site, tools
from remake.web.background import BackgroundBuild
from remake.web.build import build
from remake.web.front_page import front_page
from tests.support import ROOT


@pytest.fixture
def install_only(monkeypatch, tmp_path_factory):
    """Return a function that makes only the named tools seem installed. Each fails if run."""
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path_factory.mktemp("cache"))

    def install_only(*names):
        monkeypatch.setattr("shutil.which", lambda name: sys.executable if name in names else None)
        monkeypatch.setattr(tools, "find_spec", lambda name: name in names)

    return install_only


@pytest.mark.parametrize(
    ("found", "message"),
    [
        (["pip"], "is built with npm"),
        (["npm", "node"], "is built with pip"),
        (["npm", "node", "pip"], "npm could not fetch pyodide@"),
    ],
)
def test_a_tool_that_is_missing_or_fails_is_named_in_one_line(
    install_only, tmp_path, capsys, found, message
):
    install_only(*found)
    assert main(["web", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not any(tmp_path.iterdir())


def test_a_pyodide_that_does_not_match_its_hash_is_refused(install_only, tmp_path, monkeypatch):
    install_only("npm", "node", "pip")
    monkeypatch.setattr(tools, "_run", lambda *_, cwd: (cwd / "pyodide-1.tgz").write_text("other"))
    with pytest.raises(tools.BuildError, match="does not match its hash"):
        list(build(tmp_path))


def test_a_bundled_site_is_copied_with_no_tools(install_only, tmp_path, monkeypatch):
    install_only()
    bundled, out = tmp_path / "bundled", tmp_path / "out"
    for folder in bundled / site.build_name(), out / "ayafuda-0123456789ab":
        folder.mkdir(parents=True)
        (folder.parent / "index.html").write_text(folder.name)
    monkeypatch.setattr("remake.web.build.BUNDLED_SITE", bundled)
    list(build(out))
    assert site.is_built(out)
    assert {path.name for path in out.iterdir()} == {site.build_name(), "index.html"}


def test_another_sites_page_is_left_alone(install_only, tmp_path):
    install_only("npm", "node", "pip")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(tools.BuildError, match="another site's page"):
        next(build(tmp_path))


def test_a_site_counts_as_built_only_if_it_is_complete_and_up_to_date(tmp_path, monkeypatch):
    assert not site.is_built(tmp_path)
    (tmp_path / "index.html").write_text(front_page({}), "utf-8")
    assert not site.is_built(tmp_path)
    (tmp_path / site.build_name()).mkdir()
    assert site.is_built(tmp_path)

    changed = site.sources() | {"remake/events.py": ROOT / "run.py"}
    monkeypatch.setattr(site, "sources", lambda: changed)
    monkeypatch.setattr(site, "build_name", site.build_name.__wrapped__)
    assert not site.is_built(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="its Python may need the PATH")
def test_a_build_in_the_background_says_why_it_failed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    building, deadline = BackgroundBuild(tmp_path), time.monotonic() + 60
    while building.state == "building" and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (building.state, building.why) == ("failed", "npm")


def test_the_page_imports_only_what_a_browser_has():
    code = """if True:
        import sys
        from remake.toolbox import numpy_raster
        sys.modules["remake.toolbox.raster"] = numpy_raster
        before = set(sys.modules)
        import remake.shells.page.page
        print(*set(sys.modules) - before)
    """
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    ours = {name for name in loaded if name.startswith(("remake.cli", "remake.web"))}
    others = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    sent = set(re.findall(r"(\w+)==", tools.REQUIREMENTS.read_text()))
    sent |= {"remake", "cython_runtime", "typing_extensions", "annotated_types"}
    assert not ours | {name for name in others - sent if not name.startswith("_")}
    assert not {"sqlite3", "multiprocessing", "ssl"} & set(loaded)
