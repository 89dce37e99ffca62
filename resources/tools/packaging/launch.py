"""Starts the game in a package, and reports a failure to someone who has no terminal."""

import ctypes
import faulthandler
import io
import os
import runpy
import subprocess
import sys
import traceback
from contextlib import suppress
from multiprocessing import freeze_support
from pathlib import Path
from types import TracebackType

from platformdirs import user_log_path

SERVER = "remake.net.server"
LOG = user_log_path("Ayafuda", appauthor=False) / "failure.log"
# A double click gives no arguments, and on Windows no standard error.
FROM_DESKTOP = not sys.argv[1:] or sys.stderr is None
# These are not with the other strings, because missing resources are one cause of failure.
MESSAGES = {
    "en": ("Ayafuda has stopped because of an error.", "The details are in this file:"),
    "ja": ("エラーが起きたため、彩札を終了しました。", "詳細は次のファイルにあります。"),
    "zh": ("彩札因出错而退出。", "详细信息保存在以下文件中："),
}


class RememberingStream(io.TextIOWrapper):
    """Writes text as usual, and remembers the end of it."""

    written = ""

    def write(self, text: str) -> int:
        self.written = (self.written + text)[-10_000:]
        return super().write(text)


def launch() -> int:
    # A package has no `python`, so workers and the server are started as this program.
    freeze_support()
    if sys.argv[1:3] == ["-m", SERVER]:
        del sys.argv[1:3]
        runpy.run_module(SERVER, run_name="__main__")
        return 0

    buffer = sys.stderr.buffer if sys.stderr else Path(os.devnull).open("wb")  # noqa: SIM115
    sys.stderr = errors = RememberingStream(
        buffer, "utf-8", "backslashreplace", line_buffering=True
    )
    sys.excepthook = _report_exception  # pyxel calls this too, for an exception in a frame
    if FROM_DESKTOP:
        with suppress(OSError):  # a crash in a graphics driver can leave only this
            LOG.parent.mkdir(parents=True, exist_ok=True)
            faulthandler.enable(LOG.open("a"))
    try:
        from remake.cli import main

        status = main()
    except SystemExit as exit:
        status = int(exit.code or 0)
    except BaseException as error:  # otherwise PyInstaller would show a traceback of its own
        _report_exception(type(error), error, error.__traceback__)
        return 1
    if status and errors.written:
        _report(errors.written.splitlines()[-1], errors.written)
    return status


def _report_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    cause = f"{kind.__name__}: {error}".strip().splitlines()[0]
    print(f"{cause} (see {LOG})", file=sys.stderr)
    _report(cause, "".join(traceback.format_exception(kind, error, trace)))


def _report(cause: str, details: str) -> None:
    stopped, see_log = MESSAGES[_language()]
    message = f"{stopped}\n\n{cause}"
    with suppress(OSError):
        LOG.parent.mkdir(parents=True, exist_ok=True)
        LOG.write_text(f"{sys.argv}\n{details}", "utf-8", "backslashreplace")
        message += f"\n\n{see_log}\n{LOG}"
    if FROM_DESKTOP:
        _show(message)


def _language() -> str:
    from remake.toolbox.strings import system_language

    # SDL's dialog uses X11's own fonts, which seldom have kanji.
    return system_language() if sys.platform != "linux" and system_language() in MESSAGES else "en"


def _show(message: str) -> None:
    """Show a message in a dialog that needs no OpenGL, and wait until it is closed."""
    error_icon = 0x10  # the same number on Windows and in SDL
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "Ayafuda", error_icon)
    elif sys.platform == "darwin":
        script = (
            'on run argv\ndisplay alert "Ayafuda" message (item 1 of argv) as critical\nend run'
        )
        subprocess.run(["/usr/bin/osascript", "-e", script, message], check=False)
    else:
        sdl = ctypes.CDLL("libSDL2-2.0.so.0")
        sdl.SDL_ShowSimpleMessageBox(error_icon, b"Ayafuda", message.encode(errors="replace"), None)


if __name__ == "__main__":
    sys.exit(launch())
