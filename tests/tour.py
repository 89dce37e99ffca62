"""Every screen. `python -m tests.tour FOLDER [LANGUAGE…] [PART…]` saves them as PNGs.

In the folder of golden screens, only those that are there already are saved again.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.support import GOLDEN, Person

PARTS = sorted(path.stem for path in (Path(__file__).parent / "tours").glob("[a-z]*.py"))


def tour(folder, lang, parts=PARTS):
    """Yields a name and the person, at each screen."""
    for part in parts:
        for walk in import_module(f"tests.tours.{part}").WALKS:
            person = Person(folder / part / walk.__name__, lang=lang)
            for name in walk(person):
                yield name, person
            person.app.close()


if __name__ == "__main__":
    out, chosen = Path(sys.argv[1]), sys.argv[2:]
    out.mkdir(parents=True, exist_ok=True)
    parts = [part for part in PARTS if part in chosen] or PARTS
    for lang in [word for word in chosen if word not in PARTS] or ("ja", "en", "zh"):
        with tempfile.TemporaryDirectory() as data:
            for name, person in tour(Path(data), lang, parts):
                path, picture = out / f"{name}-{lang}.png", person.picture()
                if path.exists() or out.resolve() != (GOLDEN / "screens").resolve():
                    picture.save(path, optimize=True)
