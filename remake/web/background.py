"""Builds the browser version in a separate process, so that the window stays responsive."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Thread
from typing import Literal

from remake.web.site import PACKAGE
from remake.web.tools import BuildError


class BackgroundBuild:
    def __init__(self, site: Path) -> None:
        self.part = 0.0  # the fraction of the build that is done
        self.state: Literal["building", "built", "failed"] = "building"
        self.why = "failed"  # becomes "npm" or "pip" if the build fails because that is missing
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, site.absolute()],
            env=os.environ | {"PYTHONPATH": str(PACKAGE.parent)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        Thread(target=self._read_progress, daemon=True).start()

    def cancel(self) -> None:
        self._process.terminate()

    def _read_progress(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                if line[0].isdigit():
                    self.part = float(line)
                else:
                    self.why = line.strip()
        self.state = "failed" if process.returncode else "built"


def _main(site: Path) -> int:
    from remake.web.build import build  # takes about 35 ms, which only this process should pay

    # Exit cleanly, so that the temporary folder is removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        for step in build(site):
            print(step.part, flush=True)
    except BuildError as error:
        print(error.why)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_main(Path(sys.argv[1])))
