"""Builds the browser version's site: fetches Python and the packages, compiles and packs them."""

import gzip
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from remake import RESOURCES
from remake.storage.files import write_atomically
from remake.toolbox.art import ART, decode
from remake.web.front_page import front_page, write_pictures
from remake.web.site import BUILD_NAME, BUNDLED_SITE, build_name, sources
from remake.web.tools import PYTHON, BuildError, Tools

WEB = RESOURCES / "web"
_NOT_SENT = (
    *(f"remake/{name}/" for name in ("cli", "web")),
    *(f"resources/{name}/" for name in ("web", "licenses", "packaging", "hosting")),
)
# The game never uses these files, and they would be a large part of the download.
_UNUSED_IN_PACKAGES = """
    **/tests **/*.pyi **/*.pxd **/*_tests.*.so bin *.dist-info numpy/f2py numpy/testing numpy/fft
    numpy/_core/include numpy/_core/lib numpy/random/lib numpy/random/_examples numpy/_pyinstaller
"""
_UNUSED_IN_PYTHON = """
    _pyrepl doctest.py pdb.py pydoc* unittest xmlrpc wsgiref
    multiprocessing mailbox.py imaplib.py smtplib.py ftplib.py optparse.py pickletools.py
"""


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
    if BUNDLED_SITE.is_dir():
        if site.resolve() != BUNDLED_SITE:
            shutil.copytree(BUNDLED_SITE, site, dirs_exist_ok=True)
        yield Step(1, "done")
        return
    tools = Tools()
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="ayafuda-") as name:
        scratch = Path(name)
        root, out = scratch / "root", scratch / build_name()
        library = root / "lib" / f"python{PYTHON}"
        packages = library / "site-packages"

        yield Step(0, "fetching Pyodide")
        pyodide = tools.fetch_pyodide(scratch)
        with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
            archive.extractall(library)

        yield Step(0.15, "fetching packages")
        tools.fetch_packages(packages)
        licenses = _licenses(packages)
        _prune(packages, _UNUSED_IN_PACKAGES)
        _prune(library, _UNUSED_IN_PYTHON)

        yield Step(0.35, "compiling")
        _copy_program(packages)
        tools.compile(pyodide, root)

        yield Step(0.8, "packing")
        out.mkdir()
        for path in pyodide / "pyodide.mjs", *WEB.glob("*.js"):
            shutil.copy(path, out)
        write_pictures(out)
        # There are several bundles, since a private window caches no file over about 5 MB.
        sent = {path for path in root.rglob("*") if path.is_file() and path.suffix != ".py"}
        numpy = {path for path in sent if packages / "numpy" in path.parents}
        bundles = {
            "pyodide.bin": _bundle(pyodide, pyodide.glob("pyodide.asm.*")),
            "numpy.bin": _bundle(root, numpy),
            "program.bin": _bundle(root, sent - numpy),
        }
        sizes = {name: (out / name).write_bytes(data) for name, data in bundles.items()}

        shutil.copytree(out, site / build_name(), dirs_exist_ok=True)
    write_atomically(site / "ayafuda-licenses.txt", licenses)
    write_atomically(index, front_page(sizes).encode())
    for old in site.iterdir():
        if BUILD_NAME.fullmatch(old.name) and old.name != build_name():
            shutil.rmtree(old)
    yield Step(1, "done")


def _licenses(packages: Path) -> bytes:
    found = {path.stem: path for each in (WEB, RESOURCES) for path in each.glob("licenses/*")}
    for path in packages.glob("*.dist-info/**/*"):
        if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "DRAGON4")):
            found[path.relative_to(packages).as_posix()] = path
    heading = b"Ayafuda is under the MIT licence. This site also carries the following.\n"
    texts = (f"\n\n==== {name}\n\n".encode() + found[name].read_bytes() for name in sorted(found))
    return heading + b"".join(texts)


def _prune(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _copy_program(folder: Path) -> None:
    for name, path in sources().items():
        if not name.startswith(_NOT_SENT):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if ART in path.parents and path.suffix == ".png":
                np.save((folder / name).with_suffix(".npy"), decode(path))
            else:
                shutil.copy(path, folder / name)


def _bundle(root: Path, paths: Iterable[Path]) -> bytes:
    """Pack files as gzip data: a line of JSON with their names and sizes, then their contents.

    The download is small even from a host that does not compress, and the browser unpacks it much
    faster than Python in the browser could unpack a zip.
    """
    files = {f"/{path.relative_to(root).as_posix()}": path.read_bytes() for path in sorted(paths)}
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 7, mtime=0)
