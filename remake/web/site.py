"""Where a built site is, and whether it was built from this very program."""

import hashlib
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from remake import RESOURCES

PACKAGE = Path(__file__).resolve().parent.parent
# All but the page and the licences lies in a folder so named, which can be cached for good.
EDITION = re.compile(r"ayafuda-[0-9a-f]{12}")


def default_site() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("Ayafuda", appauthor=False) / "site"


def sources() -> dict[str, Path]:
    """The program's files, by their place in a checkout."""
    code = (path for path in PACKAGE.rglob("*.py") if RESOURCES not in path.parents)
    data = (path for path in RESOURCES.rglob("*.*") if path.suffix not in (".py", ".pyc"))
    found = {path.relative_to(PACKAGE.parent).as_posix(): path for path in code}
    found |= {path.relative_to(RESOURCES.parent).as_posix(): path for path in data}
    return dict(sorted(found.items()))


@cache
def edition() -> str:
    digest = hashlib.sha256()
    for name, path in sources().items():
        digest.update(name.encode() + path.read_bytes())
    return f"ayafuda-{digest.hexdigest()[:12]}"


def is_built(folder: Path) -> bool:
    with suppress(OSError):
        named = edition().encode() in (folder / "index.html").read_bytes()
        return named and (folder / edition()).is_dir()
    return False
