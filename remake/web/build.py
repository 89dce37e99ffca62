"""Builds the browser version's site: the compiled program, its Python, and the offline files."""

import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from remake import RESOURCES
from remake.storage.files import write_atomically
from remake.toolbox.art import ART, predecoded
from remake.toolbox.strings import LANGUAGES, Strings
from remake.web.front_page import ICON_SIZES, front_page, write_pictures
from remake.web.parts import START, bundle, is_kept_offline, part_of, runs_in_a_page
from remake.web.runtime import PACKAGES, license_section, prepared_runtime
from remake.web.site import BUILD_NAME, BUNDLED_SITE, WEB, build_name, sources
from remake.web.tools import BuildError, Tools

_NOT_SENT = (
    *(f"remake/{name}/" for name in ("cli", "web")),
    *(f"resources/{name}/" for name in ("licenses", "hosting", "strings")),
)


class Step(NamedTuple):
    part: float  # the fraction of the build that is done
    doing: str


def build(site: Path) -> Iterator[Step]:
    """Build the site in a folder, yielding the progress before each step.

    An existing site keeps working until the new one is complete. A failure raises `BuildError` or
    `OSError`.
    """
    index = site / "index.html"
    if index.exists() and not BUILD_NAME.search(index.read_text("utf-8", "replace")):
        raise BuildError("failed", f"{index}: is another site's page; choose another folder")
    if not BUNDLED_SITE.is_dir():
        with tempfile.TemporaryDirectory(prefix="ayafuda-") as scratch:
            yield from _build_in(Path(scratch))
            _publish(Path(scratch, "site"), site)
    elif site.resolve() != BUNDLED_SITE:
        _publish(BUNDLED_SITE, site)
    yield Step(1, "done")


def _build_in(scratch: Path) -> Iterator[Step]:
    tools, root, site = Tools(), scratch / "root", scratch / "site"
    yield Step(0, "preparing Pyodide and the libraries")
    runtime = prepared_runtime(tools)

    yield Step(0.6, "compiling")
    shutil.copytree(runtime / "root", root)
    modules = filter(runs_in_a_page, _copy_program(root / PACKAGES))
    at_start, ever = tools.compile(runtime / "pyodide", root, *modules)

    yield Step(0.85, "packing")
    out = site / build_name()
    out.mkdir(parents=True)
    for path in runtime / "pyodide.bin", runtime / "pyodide" / "pyodide.mjs", *WEB.glob("*.*s"):
        if path.name not in ("service_worker.js", "run_python.mjs"):
            shutil.copy(path, out)
    _write_parts(root, out, at_start, ever)
    write_pictures(out)
    page = front_page({path.stem: path.stat().st_size for path in out.glob("*.bin")})
    for folder in out, site:  # the service worker stores `out`'s copy, which never changes
        (folder / "index.html").write_text(page, "utf-8")
    (site / "ayafuda-manifest.json").write_text(_manifest(), "utf-8")
    (site / "ayafuda-worker.js").write_text(_service_worker(out), "utf-8")
    (site / "ayafuda-licenses.txt").write_bytes(_licenses(runtime))


def _copy_program(folder: Path) -> Iterator[str]:
    """Copy the program with its pictures and strings decoded, and yield the names of its files."""
    for language in LANGUAGES:
        path = folder / "resources" / "strings" / language / "all.json"
        path.parent.mkdir(parents=True)
        path.write_bytes(msgspec.json.encode(Strings(language).strings))
    for name, path in sources().items():
        if not name.startswith(_NOT_SENT):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if ART in path.parents and path.suffix == ".png":
                (folder / name).with_suffix(".pixels").write_bytes(predecoded(path))
            else:
                shutil.copy(path, folder / name)
            yield name


def _write_parts(root: Path, out: Path, at_start: set[str], ever: set[str]) -> None:
    parts = defaultdict(list)
    for path in sorted(root.rglob("*")):
        if path.is_file():
            name = path.relative_to(root).as_posix()
            parts[part_of(name, at_start, ever)].append(name)
    late = {part: [f"/{name}" for name in parts[part]] for part in parts if part not in START}
    (root / "late.json").write_text(json.dumps(late))
    parts["program"].append("late.json")
    for part, names in parts.items():
        (out / f"{part}.bin").write_bytes(bundle(root, names))


def _manifest() -> str:
    icons = [
        {"src": f"{build_name()}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": "Ayafuda 彩札",
        "short_name": "Ayafuda",
        "description": Strings("en")("title.remake"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#000000",
        "theme_color": "#000000",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return json.dumps(fields, ensure_ascii=False, indent=1)


def _service_worker(folder: Path) -> str:
    """Return the service worker's script, with the list of `folder`'s files to keep offline."""
    paths = sorted(folder.iterdir())
    kept = [path.name for path in paths if path.suffix != ".bin" or is_kept_offline(path.stem)]
    constants = f'const BUILD = "{folder.name}";\nconst FILES = {json.dumps(kept)};\n'
    return constants + (WEB / "service_worker.js").read_text("utf-8")


def _licenses(runtime: Path) -> bytes:
    heading = b"These are the licences of Ayafuda, and of everything else in this site.\n"
    paths = [path for folder in (WEB, RESOURCES) for path in sorted(folder.glob("licenses/*"))]
    ours = b"".join(license_section(path.stem, path) for path in paths)
    return heading + ours + (runtime / "licenses.txt").read_bytes()


def _publish(built: Path, site: Path) -> None:
    """Copy a site into place, with `index.html` last, and delete the builds that it replaces."""
    shutil.copytree(built / build_name(), site / build_name(), dirs_exist_ok=True)
    for path in sorted(built.glob("*.*"), key=lambda path: path.name == "index.html"):
        write_atomically(site / path.name, path.read_bytes())
    for old in site.iterdir():
        if BUILD_NAME.fullmatch(old.name) and old.name != build_name():
            shutil.rmtree(old)
