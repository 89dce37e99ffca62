"""Runs npm, pip and Node.js to fetch and compile what the browser version needs."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

from remake.web.site import WEB

# 314.0.8 lacks this version's guard against a fault in iOS's garbage-collected WebAssembly.
PYODIDE = "pyodide@314.0.7"
PYODIDE_SHA512 = (
    "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
)
PYTHON, ABI = "3.14", "2026_0"
REQUIREMENTS = WEB / "requirements.txt"
_SCRIPT = Path(__file__).with_name("in_pyodide.py")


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
        folder, packed = scratch / "pyodide", next(scratch.glob("pyodide-*.tgz"))
        if hashlib.sha512(packed.read_bytes()).digest() != base64.b64decode(PYODIDE_SHA512):
            raise BuildError("failed", f"npm fetched a {PYODIDE} that does not match its hash")
        folder.mkdir()
        with tarfile.open(packed) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(file.read())
        packed.unlink()
        return folder

    def fetch_packages(self, folder: Path) -> None:
        options = "--require-hashes --no-deps --no-compile --only-binary=:all: --no-user --no-input"
        target = f"--platform pyemscripten_{ABI}_wasm32 --python-version {PYTHON}"
        words = f"install {options} {target} --ignore-requires-python --target".split()
        _run("pip could not fetch the packages", *self._pip, *words, folder, "-r", REQUIREMENTS)

    def compile(self, pyodide: Path, folder: Path, *modules: str) -> list[set[str]]:
        """Run `in_pyodide.py` on a folder, and return the sets of files that it prints."""
        arguments = WEB / "run_python.mjs", pyodide, folder, _SCRIPT
        printed = _run("Node.js could not run Pyodide", self._node, *arguments, *modules)
        return [set(line.split()) for line in printed.splitlines()]


def _run(failure: str, *command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = done.stderr.splitlines()
        cause = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
        raise BuildError("failed", f"{failure}: {cause.strip()[:200]}")
    return done.stdout
