"""Play Ayafuda from a checkout or a pyxel app. `python run.py --help` lists the commands."""

import re
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from remake.cli import main


def require_libraries() -> None:
    """Exit with one line if a library is missing. Some would not be imported until mid-game."""
    project = tomllib.loads(Path(__file__).with_name("pyproject.toml").read_text("utf-8"))
    missing = [
        f'"{each}"'
        for each in project["project"]["dependencies"]
        if not find_spec(re.split(r"\W", each)[0].replace("pillow", "PIL"))
    ]
    if missing:
        sys.exit(
            f"Ayafuda needs more libraries: {sys.executable} -m pip install {' '.join(missing)}"
        )


if __name__ == "__main__":
    require_libraries()
    # `pyxel run` and `pyxel play` take no options for the game, and leave their own in `sys.argv`.
    sys.exit(main([] if "pyxel.cli" in sys.modules else None))
