"""Runs npm, pip and Node.js to fetch and compile what the browser version needs."""

import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

from remake import RESOURCES

PYODIDE = "pyodide@314.0.8"
# The wheels must be for that Pyodide's Python and platform.
PYTHON, ABI = "3.14", "2026_0"
PACKAGES = "numpy==2.6.0rc1", "msgspec==0.23.0", "segno==1.6.6", "wcwidth==0.2.14"


class BuildError(Exception):
    def __init__(self, why: str, text: str) -> None:
        super().__init__(text)
        self.why = why  # "npm" or "pip" if that tool is missing, and otherwise "failed"


class Tools:
    """Finds npm, Node.js and pip, and runs them with the registries that the user has set up."""

    def __init__(self) -> None:
        npm, node = shutil.which("npm"), shutil.which("node")
        if not (npm and node):
            raise BuildError("npm", "the browser version is built with npm: install Node.js")
        if find_spec("pip"):
            self._pip = [sys.executable, "-m", "pip"]
        elif pip := shutil.which("pip3") or shutil.which("pip"):
            self._pip = [pip]
        else:
            raise BuildError("pip", "the browser version is built with pip: install it")
        self._npm, self._node = npm, node

    def fetch_pyodide(self, scratch: Path) -> Path:
        _run(f"npm could not fetch {PYODIDE}", self._npm, "pack", PYODIDE, cwd=scratch)
        folder = scratch / "pyodide"
        folder.mkdir()
        with tarfile.open(next(scratch.glob("pyodide-*.tgz"))) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(file.read())
        return folder

    def fetch_packages(self, folder: Path) -> None:
        options = "--no-deps --no-compile --only-binary=:all: --no-user --no-input"
        target = f"--platform pyemscripten_{ABI}_wasm32 --python-version {PYTHON}"
        words = f"install {options} {target} --ignore-requires-python --target".split()
        _run("pip could not fetch the packages", *self._pip, *words, folder, *PACKAGES)

    def compile(self, pyodide: Path, folder: Path) -> None:
        """Compile a folder with Pyodide, so that the bytecode suits the browser's Python."""
        script = RESOURCES / "web" / "compile.mjs"
        _run("Node.js could not run Pyodide", self._node, script, pyodide, folder)


def _run(failure: str, *command: str | Path, cwd: Path | None = None) -> None:
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = done.stderr.splitlines()
        cause = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
        raise BuildError("failed", f"{failure}: {cause.strip()[:200]}")
