"""Makes the manifest and the service worker, with which the page installs as an app."""

import json
from pathlib import Path

from remake.toolbox.strings import Strings
from remake.web.front_page import ICON_SIZES
from remake.web.parts import is_kept_offline
from remake.web.site import WEB, build_name


def manifest() -> str:
    icons = [
        {"src": f"{build_name()}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": "Ayafuda 彩札",
        "short_name": "Ayafuda",
        "description": Strings("en")("title.remake"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#000000",
        "theme_color": "#000000",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return json.dumps(fields, ensure_ascii=False, indent=1)


def service_worker(folder: Path) -> str:
    """Return the service worker's script, with the list of `folder`'s files to keep offline."""
    paths = sorted(folder.iterdir())
    kept = [path.name for path in paths if path.suffix != ".bin" or is_kept_offline(path.stem)]
    constants = f'const BUILD = "{folder.name}";\nconst FILES = {json.dumps(kept)};\n'
    return constants + (WEB / "service_worker.js").read_text("utf-8")
