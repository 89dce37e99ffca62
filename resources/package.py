"""Build this system's package, or the wheel for a release. Both include the browser version."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

# This packages the checkout, even if another copy of the game is installed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from remake import RESOURCES, __version__
from remake.web.build import build
from remake.web.site import is_built
from remake.web.tools import BuildError

PACKAGING = RESOURCES / "packaging"


def copy_program(program: Path, site: Path | None) -> None:
    """Copy the code and the resources to a new folder, and put the browser version in them."""
    bundled = program / "remake" / "site"
    caches = shutil.ignore_patterns("__pycache__")
    for name in "remake", "resources":
        shutil.copytree(RESOURCES.parent / name, program / name, ignore=caches)
    if site:
        shutil.copytree(site, bundled)
    else:
        for step in build(bundled):
            print(f"the browser version: {step.doing}", flush=True)


def make_wheel(scratch: Path) -> Path:
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(RESOURCES.parent / name, scratch / "program")
    _python("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, scratch / "program")
    return next(scratch.glob("*.whl"))


def make_package(scratch: Path) -> Path:
    with Image.open(RESOURCES / "art" / "icon.png") as icon:
        icon.convert("RGBA").resize((512, 512), Image.Resampling.NEAREST).save(
            scratch / "ayafuda.png"
        )
    dist, folder = scratch / "dist", scratch / "dist" / "Ayafuda"
    places = "--distpath", dist, "--workpath", scratch / "work"
    print("running PyInstaller", flush=True)
    _python("PyInstaller", "--log-level", "ERROR", *places, PACKAGING / "ayafuda.spec")

    system = platform.system().lower().replace("darwin", "macos")
    name = f"Ayafuda-{__version__}-{system}-{platform.machine().lower()}"
    if system == "macos":
        archive = scratch / f"{name}.zip"  # unlike `zipfile`, ditto keeps the app's symbolic links
        subprocess.run(["ditto", "-ck", "--keepParent", dist / "Ayafuda.app", archive], check=True)
        return archive
    shutil.copy(scratch / "Licenses.txt", folder)
    if system == "windows":
        # A terminal does not wait for a program without a console, but prefers .com to .exe.
        (folder / "console.exe").rename(folder / "Ayafuda.com")
        return Path(shutil.make_archive(str(scratch / name), "zip", dist, folder.name))
    shutil.copy(scratch / "ayafuda.png", folder)
    shutil.copy(PACKAGING / "Ayafuda.desktop", folder)
    archive = scratch / f"{name}.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(folder, folder.name, filter=_without_owner)
    return archive


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def _python(module: str, *arguments: str | Path) -> None:
    if subprocess.call([sys.executable, "-m", module, *arguments], cwd=RESOURCES.parent):
        raise SystemExit(f"{module} failed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to write it into")
    parser.add_argument("--wheel", action="store_true", help="build the wheel instead")
    parser.add_argument("--site", type=Path, metavar="DIR", help="reuse what `run.py web` built")
    arguments = parser.parse_args()
    if not (arguments.wheel or find_spec("PyInstaller")):
        raise SystemExit("PyInstaller is missing: pip install -e '.[package]'")
    if arguments.site and not is_built(arguments.site):
        raise SystemExit(f"{arguments.site}: is not the browser version of this source")

    arguments.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="ayafuda-") as name:
        scratch = Path(name)
        copy_program(scratch / "program", arguments.site)
        made = make_wheel(scratch) if arguments.wheel else make_package(scratch)
        written = shutil.move(made, arguments.out / made.name)
    print(f"wrote {written} ({Path(written).stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    try:
        main()
    except (BuildError, OSError) as error:
        sys.exit(str(error))
