import pytest

from remake.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command that opens no window, and return its status, output and error output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("remake.cli.play.WindowShell", None)
    monkeypatch.setattr("remake.cli.output.user_data_path", lambda *_, **__: tmp_path / "data")

    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run
