"""Locates the built browser version, and checks that it was built from the current source."""

import hashlib
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from remake import RESOURCES

PACKAGE = Path(__file__).resolve().parent.parent
WEB = PACKAGE / "web" / "static"  # the page's HTML, CSS and JavaScript
# Nearly all of a site is in a folder with such a name. The name changes with the source, so
# browsers can cache those files forever.
BUILD_NAME = re.compile(r"ayafuda-[0-9a-f]{12}")
BUNDLED_SITE = PACKAGE / "site"  # only a release's wheel and packages have this folder


def cache_folder() -> Path:
    return user_cache_path("Ayafuda", appauthor=False)


def default_site() -> Path:
    return BUNDLED_SITE if BUNDLED_SITE.is_dir() else cache_folder() / "site"


def sources() -> dict[str, Path]:
    """Return the program's code and resource files, keyed by their paths in a checkout."""
    code = [path for path in PACKAGE.rglob("*.py") if RESOURCES not in path.parents]
    code += WEB.rglob("*.*")
    data = (
        path
        for path in RESOURCES.rglob("*.*")
        if path.suffix not in (".py", ".pyc") and RESOURCES / "tools" not in path.parents
    )
    found = {path.relative_to(PACKAGE.parent).as_posix(): path for path in code}
    found |= {path.relative_to(RESOURCES.parent).as_posix(): path for path in data}
    return dict(sorted(found.items()))


@cache
def build_name() -> str:
    """Return the name of this build's folder, which contains a hash of all the source files."""
    digest = hashlib.sha256()
    for name, path in sources().items():
        digest.update(name.encode() + path.read_bytes())
    return f"ayafuda-{digest.hexdigest()[:12]}"


def is_built(folder: Path) -> bool:
    with suppress(OSError):
        named = build_name().encode() in (folder / "index.html").read_bytes()
        return named and (folder / build_name()).is_dir()
    return False
