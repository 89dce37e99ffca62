"""The program handles closed streams, Ctrl-C and its worker processes without a traceback."""

import errno
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

from remake.cli.output import CommandError
from remake.cli.workers import Workers
from tests.support import GOLDEN, ROOT

PROGRAM = [sys.executable, ROOT / "run.py"]
VERIFY = [*PROGRAM, "verify", GOLDEN / "erzhang-broken-bank.jsonl"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a POSIX shell")


@posix
@pytest.mark.parametrize(("redirection", "status", "lines"), [(">&-", 0, 0), ("1</dev/null", 1, 1)])
def test_a_closed_or_unwritable_standard_output_gives_no_traceback(redirection, status, lines):
    shell = ["sh", "-c", f'"$@" {redirection}', "sh", *VERIFY]
    done = subprocess.run(shell, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (status, lines)


def test_a_closed_pipe_ends_the_command_quietly():
    with subprocess.Popen(VERIFY, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_name_that_the_locale_cannot_encode_gives_a_one_line_error(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsencode", lambda word: word.encode("euc_jp"))
        status, _, error = run("verify", "e\x9c.jsonl")
    assert (status, error.count("\n"), "PYTHONUTF8=1" in error) == (1, 1, True)


@posix
def test_ctrl_c_while_the_program_loads_gives_no_traceback():
    script = f"""
import os, sys
class InterruptOnImport:
    def find_spec(self, name, *_):
        if name == "msgspec":
            os.kill(os.getpid(), {int(signal.SIGINT)})
sys.meta_path.insert(0, InterruptOnImport())
from remake.cli import main
sys.exit(main(["--version"]))"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"interrupted\n")


@posix
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_an_endless_simulation_stops_and_leaves_no_worker(tmp_path, stop):
    words = f"simulate --players random,random,random,random --matches {10**18} --jobs 2 --record ."
    with subprocess.Popen(
        [*PROGRAM, *words.split()], cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        try:
            for _ in range(600):
                if any(tmp_path.glob("*.jsonl")):
                    break
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT) if stop == "ctrl-c" else process.kill()
            # The workers share this pipe, so it ends only when they all have.
            error = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert any(tmp_path.glob("*.jsonl"))
    assert error == (b"interrupted\n" if stop == "ctrl-c" else b"")


def test_workers_keep_the_order_and_report_one_that_dies():
    with Workers(1) as workers:
        assert list(islice(workers.in_order(abs, count(-20)), 9)) == list(range(20, 11, -1))
        with pytest.raises(CommandError, match="worker process stopped"):
            workers.submit(os._exit, errno.ENOMEM).result()


def test_ctrl_c_is_delayed_even_if_another_thread_receives_it():
    """A progress bar runs a second thread, through which Ctrl-C could reach a starting worker."""
    script = """
import signal, threading
from remake.cli.interrupts import interrupts_held
signal.signal(signal.SIGINT, signal.default_int_handler)
go = threading.Event()
other = threading.Thread(target=lambda: go.wait() and signal.raise_signal(signal.SIGINT))
other.start()
try:
    with interrupts_held():
        go.set()
        other.join()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # which runs any handler that is due
        print("whole")
except KeyboardInterrupt:
    print("interrupted")"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert done.stdout.split() == [b"whole", b"interrupted"]
