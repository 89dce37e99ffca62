"""Fetches and compiles Pyodide and the libraries once, and keeps them in the user's cache."""

import hashlib
import shutil
import tempfile
import textwrap
import zipfile
from pathlib import Path

from remake.web.parts import bundle
from remake.web.site import cache_folder
from remake.web.tools import PYODIDE_SHA512, PYTHON, REQUIREMENTS, Tools

LIBRARY = f"lib/python{PYTHON}"
PACKAGES = f"{LIBRARY}/site-packages"
_UNUSED_IN_PACKAGES = """
    **/tests **/*.pyi **/*.pxd **/*_tests.*.so bin *.dist-info numpy/f2py numpy/testing numpy/fft
    numpy/_core/include numpy/_core/lib numpy/random/lib numpy/random/_examples numpy/_pyinstaller
    numpy/linalg/*.so
"""
_UNUSED_IN_PYTHON = """
    asyncio _pyrepl doctest.py pdb.py pydoc* unittest xmlrpc wsgiref
    multiprocessing mailbox.py imaplib.py smtplib.py ftplib.py optparse.py pickletools.py
"""
# Pyodide, NumPy and segno always import these, for features that the game never uses. With what
# they import in turn, they would add a megabyte to the download.
_REPLACED = {
    "asyncio.py": "",
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": (
        f"import pathlib; SITE_PACKAGES = DSO_DIR = pathlib.Path('/{PACKAGES}')\n"
        "def init_loaded_packages(): pass"
    ),
    "urllib/request.py": "",
    "site-packages/numpy/linalg/_umath_linalg.py": "",
    "site-packages/numpy/_core/_add_newdocs.py": "",
}


def prepared_runtime(tools: Tools) -> Path:
    """Return the cache folder with Pyodide and the compiled libraries, building it if need be."""
    folder = cache_folder() / f"runtime-{_recipe_hash()}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            fresh = Path(scratch, "runtime")
            fresh.mkdir()
            _prepare(tools, fresh)
            try:
                fresh.rename(folder)
            except OSError:
                if not folder.is_dir():  # if it exists, another build has just made it
                    raise
    return folder


def _recipe_hash() -> str:
    files = b"".join(path.read_bytes() for path in (Path(__file__), REQUIREMENTS))
    return hashlib.sha256(PYODIDE_SHA512.encode() + files).hexdigest()[:12]


def _prepare(tools: Tools, folder: Path) -> None:
    pyodide, root = tools.fetch_pyodide(folder), folder / "root"
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        archive.extractall(root / LIBRARY)
    tools.fetch_packages(root / PACKAGES)
    (folder / "licenses.txt").write_bytes(_licenses(root / PACKAGES))
    _prune(root / PACKAGES, _UNUSED_IN_PACKAGES)
    _prune(root / LIBRARY, _UNUSED_IN_PYTHON)
    for name, text in _REPLACED.items():
        (root / LIBRARY / name).write_text(text)
    tools.compile(pyodide, root)
    # From now on the build's Pyodide imports exactly what the page's does.
    with zipfile.ZipFile(pyodide / "python_stdlib.zip", "w") as archive:
        for path in (root / LIBRARY).rglob("*.pyc"):
            if root / PACKAGES not in path.parents:
                archive.write(path, path.relative_to(root / LIBRARY))
    names = [path.name for path in pyodide.glob("pyodide.asm.*")]
    (folder / "pyodide.bin").write_bytes(bundle(pyodide, names))


def _licenses(packages: Path) -> bytes:
    paths = sorted(path for path in packages.glob("*.dist-info/**/*") if path.is_file())
    return _summary_of_changes() + b"".join(
        license_section(path.relative_to(packages).as_posix(), path)
        for path in paths
        if path.name.upper().startswith(("LICEN", "COPYING", "DRAGON4"))
    )


def _summary_of_changes() -> bytes:
    """Say how the site's Python differs from the original, as its licence requires."""
    changes = (
        "The Python in this site is Pyodide's build of CPython. Every module of it and of the"
        " libraries is compiled to bytecode, without its source, docstrings or assertions.",
        f"Left out of Python's library: {', '.join(_UNUSED_IN_PYTHON.split())}.",
        f"Left out of the other libraries: {', '.join(_UNUSED_IN_PACKAGES.split())}.",
        f"Replaced by modules that do nothing: {', '.join(_REPLACED)}.",
    )
    paragraphs = "", "==== Summary of changes to Python", *map(textwrap.fill, changes)
    return "\n\n".join(paragraphs).encode()


def license_section(name: str, path: Path) -> bytes:
    return f"\n\n==== {name}\n\n".encode() + path.read_bytes()


def _prune(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
