"""Work that nobody is waiting for is left out of a frame that is already late."""

from remake.shells.window.window import WindowShell


def test_the_coach_rates_ahead_only_in_a_frame_of_one_update(person, headless_pyxel, monkeypatch):
    monkeypatch.setattr("pyxel.init", lambda *_, **__: None)  # a process may call it only once
    monkeypatch.setattr("gc.freeze", bool)
    shell, asked = WindowShell(headless=True), []
    person.app.ayafuda.coach.ahead.tasks = lambda: asked.append(updates) or []
    for updates in 1, 3, 2, 1:
        for _ in range(updates):
            shell.update(person.app)
        shell.draw(person.app)
    assert asked == [1, 1]
