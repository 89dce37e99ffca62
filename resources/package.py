"""Build a package, a wheel or a pyxel app. `python resources/package.py --help` says how."""

import runpy
import sys
from pathlib import Path

RESOURCES = Path(__file__).resolve().parent
sys.path.insert(0, str(RESOURCES.parent))  # even if another copy of the game is installed
runpy.run_path(str(RESOURCES / "tools" / "packaging" / "build.py"), run_name="__main__")
