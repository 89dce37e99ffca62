"""Runs the Host a Table command's server as a child process, and finds this machine's addresses."""

import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, Literal

import msgspec

import remake
from remake.storage.files import cause

LOG = "server.log"  # the latest run's log, in the server's folder


class Question(msgspec.Struct, frozen=True):
    """Asks the server's owner whether a newcomer is the earlier guest whose nickname they gave."""

    newcomer: int
    earlier: int
    name: str
    coins: int  # the earlier guest's


class Report(msgspec.Struct):
    """What the server tells the window: first its port or why it failed, and then questions."""

    port: int | None = None
    why: str = "failed"
    cause: str = ""
    questions: list[Question] = []


def local_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, first those that friends are likeliest to reach."""
    import psutil  # loading it would slow every start of the game

    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = dict.fromkeys(
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in connected and each.family == socket.AF_INET
    )
    return sorted((each for each in found if not each.startswith("127.")), key=_unlikeliness)


def _unlikeliness(address: str) -> tuple[bool, bool, int]:
    no_router_answered = address.startswith("169.254.")
    leads_to_virtual_machines = address.endswith(".1")  # on a real network, that is the router
    rank = {"192": 0, "10": 1, "172": 3}.get(address.partition(".")[0], 2)  # containers use 172
    return no_router_answered, leads_to_virtual_machines, rank


class OwnServer:
    """Starts and stops this machine's server without blocking.

    It ends when the game's process does. Its tables are stored in the data folder, and reopen at
    the next start.
    """

    def __init__(self, data_folder: Path) -> None:
        self.state: Literal["stopped", "starting", "running", "failed"] = "stopped"
        self.why: str | None = None  # the key of the sentence that explains a failure
        self.cause = ""  # the system's own words for it
        self.questions: list[Question] = []  # those that are waiting for an answer
        self._answers: SimpleQueue[tuple[Question, bool]] = SimpleQueue()
        self.port: int | None = None
        self._data_folder = data_folder.absolute()
        self._stopping = Event()
        self._supervisor: Thread | None = None

    def start(self, host: str, port: int) -> None:
        if self.state in ("starting", "running"):
            return
        self.state, self.why, self.port, self._stopping = "starting", None, None, Event()
        arguments = host, port, self._stopping, self._supervisor
        self._supervisor = Thread(target=self._supervise, args=arguments, daemon=True)
        self._supervisor.start()

    def stop(self) -> None:
        self._stopping.set()
        self.state = "stopped"

    def answer(self, question: Question, same_person: bool) -> None:
        self.questions = [each for each in self.questions if each != question]
        self._answers.put((question, same_person))

    def _supervise(self, host: str, port: int, stopping: Event, earlier: Thread | None) -> None:
        if earlier:
            earlier.join()  # the earlier server holds the folder and the port until it exits
        try:
            why = self._run(host, port, stopping)
        except OSError as error:
            why, self.cause = "cannot_start", cause(error)
        self.questions = []
        if not stopping.is_set():
            self.why, self.state = why, "failed"

    def _run(self, host: str, port: int, stopping: Event) -> str:
        """Run the server until it ends or is told to stop, and return why it failed if it did.

        The server stops when its standard input closes, which also happens if this process dies.
        """
        with subprocess.Popen(
            [sys.executable, "-m", "remake.net.server", str(self._data_folder), host, str(port)],
            cwd=Path(remake.__file__).resolve().parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process:
            assert process.stdin and process.stdout
            try:
                report = msgspec.json.decode(process.stdout.readline(), type=Report)
            except msgspec.DecodeError:  # it crashed, perhaps before it had opened its log
                process.stdin.close()
                report = Report(why="cannot_start", cause=f"exit status {process.wait()}")
            self.cause = report.cause
            if report.port and not stopping.is_set():
                self.port, self.state = report.port, "running"
                reader = Thread(target=self._read_questions, args=(process.stdout,), daemon=True)
                reader.start()
                while process.poll() is None and not (stopping.is_set() and self._answers.empty()):
                    with suppress(Empty):
                        answer = self._answers.get(timeout=0.2)
                        process.stdin.write(msgspec.json.encode(answer) + b"\n")
                        process.stdin.flush()
                process.stdin.close()
                reader.join()
            return report.why

    def _read_questions(self, lines: IO[bytes]) -> None:
        with suppress(ValueError, msgspec.DecodeError):  # the server ended in the middle of a line
            for line in lines:
                self.questions = msgspec.json.decode(line, type=Report).questions
