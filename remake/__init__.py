"""Ayafuda (彩札), a remake of a Macintosh card game of 1994.

The public interface is the command line, the protocol, and the few Python names that
docs/player/commands.md lists. Everything else is internal.
"""

from pathlib import Path

__version__ = "3.0.0"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the resources inside the package; a checkout has them beside it.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
