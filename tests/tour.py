"""Walks through every screen of the program, for the tests and for saving pictures.

`python -m tests.tour FOLDER [LANGUAGE…] [PART…]` saves the screens as PNGs. In the folder of golden
screens, it replaces only the pictures that are already there.
"""

import sys
import tempfile
from contextlib import closing
from importlib import import_module
from itertools import product
from pathlib import Path

from remake.toolbox.strings import LANGUAGES
from tests.support import GOLDEN, Person

PARTS = sorted(path.stem for path in (Path(__file__).parent / "tours").glob("[a-z]*.py"))


def walks(parts=PARTS):
    """Return the walks of these modules of `tests.tours`."""
    return [walk for part in parts for walk in import_module(f"tests.tours.{part}").WALKS]


def screens(walk, folder, language):
    """Run one walk with a new player, and yield the screen's name and that player at each stop."""
    person = Person(folder / walk.__module__ / walk.__name__, lang=language)
    with closing(person.app):
        for name in walk(person):
            yield name, person


def save_pictures(out, languages, parts):
    out.mkdir(parents=True, exist_ok=True)
    only_existing = out.resolve() == (GOLDEN / "screens").resolve()
    for language, walk in product(languages, walks(parts)):
        with tempfile.TemporaryDirectory() as data:
            for name, person in screens(walk, Path(data), language):
                path, picture = out / f"{name}-{language}.png", person.picture()
                if path.exists() or not only_existing:
                    picture.save(path, optimize=True)


if __name__ == "__main__":
    folder, *chosen = sys.argv[1:]
    languages = [word for word in chosen if word not in PARTS] or LANGUAGES
    save_pictures(Path(folder), languages, [part for part in PARTS if part in chosen] or PARTS)
