import pytest

from remake.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Only for commands that end before a window would open."""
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
