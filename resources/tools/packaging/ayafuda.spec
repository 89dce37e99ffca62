"""Tells PyInstaller what a package holds. `build.py` runs it."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from remake import __version__

sys.path.insert(0, SPECPATH)
from notices import notices

# `build.py` has put the icon here, and the program's files in `ayafuda`.
scratch = Path(DISTPATH).parent
program = scratch / "ayafuda"
modules = [
    ".".join(path.relative_to(program).with_suffix("").parts).removesuffix(".__init__")
    for path in (program / "remake").rglob("*.py")
]
UNUSED_MODULES = """
    _bz2 _lzma _uuid _zstd curses readline tkinter unittest pydoc setuptools pip yaml
    numpy.f2py numpy.testing PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL._webp
    pyxel.cli pyxel.editor
"""
# Every system has these, and a graphics driver may need a newer version than the builder's.
SYSTEM_LIBRARIES = "libstdc++.", "libgcc_s.", "libz.so", "ucrtbase.", "api-ms-win-"

binaries = []
if sys.platform == "linux":
    # Take pyxel's own SDL, since the builder's may depend on many more libraries.
    sdl = Path(find_spec("pyxel").origin).with_name("libs")
    os.environ["LD_LIBRARY_PATH"] = f"{sdl}:{os.environ.get('LD_LIBRARY_PATH', '')}"
    binaries = [(sdl / "libSDL2-2.0.so.0", ".")]

found = Analysis(
    [str(Path(SPECPATH) / "launch.py")],
    pathex=[str(program)],
    binaries=binaries,
    # The source goes in too, since the browser version is named after a hash of it.
    datas=[(program / "remake", "remake"), (program / "resources", "resources")],
    hiddenimports=modules,
    excludes=UNUSED_MODULES.split(),
)
binaries = [each for each in found.binaries if not each[0].lower().startswith(SYSTEM_LIBRARIES)]
licenses = scratch / "Licenses.txt"
licenses.write_text(notices(Path(each[1]) for each in binaries + found.pure if each[1]), "utf-8")

code = PYZ(found.pure)


def executable(name, console):
    icon = None if sys.platform == "linux" else str(scratch / "ayafuda.png")
    return EXE(
        code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False
    )


if sys.platform == "win32":
    executables = [executable("Ayafuda", console=False), executable("console", console=True)]
else:
    executables = [executable("ayafuda", console=sys.platform == "linux")]

if sys.platform == "darwin":
    found.datas.append((licenses.name, str(licenses), "DATA"))
folder = COLLECT(*executables, binaries, found.datas, name="Ayafuda", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Ayafuda.app",
        icon=str(scratch / "ayafuda.png"),
        bundle_identifier="ayafuda.remake",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": "14.0",  # the NumPy wheel that pip chooses needs this
            "NSLocalNetworkUsageDescription": "Ayafuda shares tables on your network.",
        },
    )
