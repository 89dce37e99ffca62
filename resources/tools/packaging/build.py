"""Build this system's package, the wheel for a release, or the app for `pyxel play`."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
import tomllib
from contextlib import chdir, redirect_stdout
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from pyxel.cli import package_pyxel_app

from remake import RESOURCES, __version__
from remake.web.build import build
from remake.web.site import is_built
from remake.web.tools import BuildError

PACKAGING, CHECKOUT = Path(__file__).parent, RESOURCES.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
# The browser version brings Pyodide, Python, NumPy and the libraries that are compiled into them.
SITE_LICENSES = "MPL-2.0 PSF-2.0 BSD-3-Clause BSD-2-Clause 0BSD Apache-2.0 Zlib CC0-1.0 bzip2-1.0.6"


def copy_program(program: Path) -> None:
    """Copy the code and the resources to a new folder, without what only builds them."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        return ["__pycache__", *(("tools", "package.py") if Path(folder) == RESOURCES else ())]

    for name in "remake", "resources":
        shutil.copytree(CHECKOUT / name, program / name, ignore=left_out)
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(CHECKOUT / name, program)


def add_site(program: Path, site: Path | None) -> None:
    bundled = program / "remake" / "site"
    if site:
        shutil.copytree(site, bundled)
    else:
        for step in build(bundled):
            print(f"the browser version: {step.doing}", flush=True)


def make_pyxel_app(program: Path) -> list[Path]:
    metadata = {
        "title": "Ayafuda",
        "author": "an unofficial remake of Kusuo Iwanaga's game",
        "desc": "A Japanese Macintosh card game of 1994",
        "license": PROJECT["license"],
        "version": __version__,
    }
    # pyxel takes these from the comments of the script that starts the app.
    comments = "".join(f"# {key}: {value}\n" for key, value in metadata.items())
    (program / "run.py").write_text(comments + (CHECKOUT / "run.py").read_text("utf-8"), "utf-8")
    with chdir(program.parent), redirect_stdout(StringIO()):  # pyxel prints every file's name
        package_pyxel_app(str(program), str(program / "run.py"))
    requirements = program.with_name("requirements.txt")
    requirements.write_text("".join(f"{each}\n" for each in PROJECT["dependencies"]), "utf-8")
    return [program.with_suffix(".pyxapp"), requirements]


def make_wheel(program: Path) -> Path:
    project, own = program / "pyproject.toml", PROJECT["license"]
    licenses = " AND ".join([own, *SITE_LICENSES.split()])
    project.write_text(project.read_text("utf-8").replace(own, licenses), "utf-8")
    _python("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", program.parent, program)
    return next(program.parent.glob("*.whl"))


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
    if subprocess.call([sys.executable, "-m", module, *arguments], cwd=CHECKOUT):
        raise SystemExit(f"{module} failed")


def main() -> None:
    parser = argparse.ArgumentParser(prog="package.py", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to write it into")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--wheel", action="store_true", help="build the wheel instead")
    kind.add_argument("--pyxapp", action="store_true", help="build the pyxel app instead")
    parser.add_argument("--site", type=Path, metavar="DIR", help="reuse what `run.py web` built")
    arguments = parser.parse_args()
    if not (arguments.wheel or arguments.pyxapp or find_spec("PyInstaller")):
        raise SystemExit("PyInstaller is missing: pip install -e '.[package]'")
    if arguments.site and not is_built(arguments.site):
        raise SystemExit(f"{arguments.site}: is not the browser version of this source")

    arguments.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="ayafuda-") as name:
        program = Path(name) / "ayafuda"
        copy_program(program)
        if arguments.pyxapp:
            made = make_pyxel_app(program)
        else:
            add_site(program, arguments.site)
            made = [make_wheel(program) if arguments.wheel else make_package(program.parent)]
        for file in made:
            megabytes = file.stat().st_size / 1e6
            print(f"wrote {shutil.move(file, arguments.out / file.name)} ({megabytes:.1f} MB)")


if __name__ == "__main__":
    try:
        main()
    except (BuildError, OSError) as error:
        sys.exit(str(error))
