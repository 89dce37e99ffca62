"""Tests of replaying an Erzhang record in the viewer."""

from remake.erzhang import Coins, Round, Start
from remake.erzhang.events import Join, Leave
from remake.scenes.erzhang.layout import PLAYERS
from remake.storage import read_record
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from tests.scenes.erzhang.test_room import enter
from tests.support import GOLDEN, Person, write

SESSION = GOLDEN / "erzhang-session.jsonl"


def texts_on_screen(person, monkeypatch):
    """Draw the screen, and return every string that was drawn on it."""
    texts, text = [], Canvas.text
    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", lambda c, *a, **k: (texts.append(a[2]), text(c, *a, **k)))
        person.screen()
    return texts


def test_a_replay_can_show_any_seat_and_never_labels_a_computer_me_or_you(person, monkeypatch):
    record = read_record(SESSION)
    for seat in 0, 2:
        replay = person.app.games.replay(record, 4, seat).replay
        assert replay.picture.view.you == seat
        assert not {"Me", "You"} & set(texts_on_screen(person, monkeypatch))


def test_a_person_sees_their_own_count_of_rounds(person, monkeypatch):
    (person.folder / "wallet.json").write_text('{"format":1,"coins":9000,"rounds":41}')
    table, _ = enter(person)
    person.key("s", "space")
    person.until(lambda: table.picture.verdict)
    record = read_record(person.own_room.recorder.path)
    assert isinstance(record.events[-1], Round)
    replay = person.app.games.replay(record, len(record.events)).replay
    assert replay.picture.rounds_played == table.picture.rounds_played == 42
    assert "Me" in texts_on_screen(person, monkeypatch)


def test_purchases_arrivals_and_departures_are_captioned_in_the_readers_language(
    tmp_path, monkeypatch
):
    person = Person(tmp_path, lang="zh")
    events = Coins(0, -2000, "shop", "cloth_green"), Join(1, "阿明", 5), Leave(0)
    start = Start(2, "erzhang", ("You",), coins=(9000,))
    record = read_record(write(tmp_path / "shared.jsonl", *events, start=start))
    captions = ("在道具商城购买：绿桌布", "阿明进入房间。", "旁观中")
    for position, text in enumerate(captions, 1):
        person.app.games.replay(record, position)
        assert text in texts_on_screen(person, monkeypatch)


def test_an_animated_round_ends_on_the_same_screen_as_a_jump_to_it(person):
    viewer = person.app.games.replay(read_record(SESSION), 4)
    jumped = person.screen()
    viewer.replay.jump(3)
    viewer.pace, pace = 8, viewer.pace
    viewer.step()
    assert (person.screen() != jumped).any()
    person.until(lambda: viewer.replay.at_rest)
    viewer.pace = pace
    assert (person.screen() == jumped).all()


def test_a_finger_drags_a_long_list_in_a_replay(person, tmp_path):
    start = Start(1, "erzhang", tuple("ABCDEFGHIJ"), coins=(9000,) * 10)
    viewer = person.app.games.replay(read_record(write(tmp_path / "ten.jsonl", start=start)))
    x, y = PLAYERS.center
    down, moved = Input((x, y), pressed=True), Input((x, y - 28))
    person.do(each._replace(down=True, touch=True) for each in (down, moved))
    person.do([Input(released=True, touch=True), Input(touch=True)])
    assert viewer.replay.picture.player_rows.top == 2
