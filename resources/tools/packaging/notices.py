"""Collects the licences of everything that a package holds."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from remake import RESOURCES
from remake.web.site import WEB

HERE = Path(__file__).parent
LIBRARIES = tomllib.loads((HERE / "libraries.toml").read_text("utf-8"))
HEADING = """Ayafuda is under the MIT licence. It includes the following, under their own licences.
The browser version lists what it includes in remake/site/ayafuda-licenses.txt."""
_LIBRARY = re.compile(r"(?i)lib.*\.so\b.*|.*\.(dll|dylib)")
_LICENSE = re.compile(r"(?i)licen[cs]e|copying|notice|authors")


def notices(files: Iterable[Path]) -> str:
    """Return the licences of these files. A library of unknown licence raises `SystemExit`."""
    others = {path.resolve() for path in files}
    texts = {"Ayafuda": _read(RESOURCES.parent / "LICENSE")}
    for folder in RESOURCES / "licenses", HERE / "licenses":
        texts |= {path.stem: _read(path) for path in sorted(folder.iterdir())}
    texts["Python"] = _read(WEB / "licenses" / "python.txt")
    texts["Libraries"] = "\n".join(f"{name}: {each['notice']}" for name, each in LIBRARIES.items())
    texts["The Rust libraries in pyxel"] = "\n".join(_crates(distribution("pyxel")))

    for package in distributions():
        own = {Path(file.locate()).resolve() for file in package.files or ()}
        if own & others or package.name == "pyinstaller":  # the executable is PyInstaller's
            texts |= _licenses(package)
            others -= own
    for path in sorted(others):
        known = any(re.search(each["files"], path.name.lower()) for each in LIBRARIES.values())
        if _LIBRARY.fullmatch(path.name) and not known:
            raise SystemExit(f"{path}: its licence is unknown; add it to {HERE / 'libraries.toml'}")
    return HEADING + "".join(f"\n\n######## {name}\n\n{text}" for name, text in texts.items())


def _licenses(package: Distribution) -> dict[str, str]:
    texts = {
        file.as_posix(): _read(Path(file.locate()))
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENSE.search(file.name)
    }
    if not texts:
        raise SystemExit(f"{package.name}: has no licence file")
    return texts


def _crates(package: Distribution) -> Iterator[str]:
    yield "The source of each is published on crates.io.\n"
    (listing,) = (file for file in package.files or () if file.name.endswith(".cyclonedx.json"))
    for crate in json.loads(listing.read_text())["components"]:
        authors = crate.get("author", "its authors")
        terms = crate["licenses"][0]["expression"]
        yield f"{crate['name']} {crate['version']}: copyright {authors}. {terms}."


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")
