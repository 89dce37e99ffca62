"""Divides the files that Python sees into parts, each of which a page downloads as one bundle.

| Part | It holds | A page fetches it |
| library, program | what the title imports, the strings and most pictures | at the start |
| play | whatever else a match or a shared table uses | once the title is up |
| erzhang, coach | their modules and pictures | when one of those files is opened |
| font-NAME | one file of a font | likewise |
| spare | modules that nothing in a page should import | likewise, as a last resort |
"""

import gzip
import json
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

START = "library", "program"
_DESKTOP_ONLY = (
    "remake/ai/training/",
    "remake/app/bench",
    "remake/app/export/pictures",
    "remake/app/together/hosting",
    "remake/net/hosting",
    "remake/net/server/",
    "remake/net/socket_transport",
    "remake/shells/window/",
)
_LATE = {
    "spare": _DESKTOP_ONLY,
    "erzhang": ("remake/app/erzhang/", "remake/scenes/erzhang/", "resources/art/erzhang/"),
    "coach": ("remake/app/coach/", "remake/scenes/coach/", "remake/scenes/statistics/"),
    "play": ("remake/", "resources/sounds/", "resources/weights", "resources/demo"),
}
_LARGE_FONTS = "resources/fonts/ayafuda-", "resources/fonts/blocks/"


def runs_in_a_page(source: str) -> bool:
    return source.endswith(".py") and not source.startswith(_DESKTOP_ONLY)


def part_of(path: str, at_start: Collection[str], ever: Collection[str]) -> str:
    """Return the name of the download bundle that a file belongs in.

    `at_start` has the files that the page imports as it starts, and `ever` all that it can import.
    """
    name = path.partition("site-packages/")[2]
    if not name.startswith(("remake/", "resources/")):
        return "library" if path in at_start else "play" if path in ever else "spare"
    if name.startswith(_LARGE_FONTS):
        return font_part(PurePosixPath(name).stem)
    late = (part for part, prefixes in _LATE.items() if name.startswith(prefixes))
    return "program" if path in at_start else next(late, "program")


def font_part(font: str) -> str:
    return f"font-{font}"


def is_kept_offline(part: str) -> bool:
    """Return True if the service worker stores this download bundle in advance, for offline use."""
    is_rare_font = part.startswith(font_part("")) and not part.startswith(font_part("ayafuda"))
    return not (is_rare_font or part == "spare")


def bundle(root: Path, names: Iterable[str]) -> bytes:
    """Pack files as gzip data: a line of JSON with their names and sizes, then their contents.

    The download is small even from a host that does not compress, and the browser unpacks it much
    faster than Python in the browser could unpack a zip.
    """
    files = {f"/{name}": (root / name).read_bytes() for name in sorted(names)}
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 9, mtime=0)
