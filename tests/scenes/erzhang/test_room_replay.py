"""An Erzhang record in the viewer."""

from remake.erzhang import Coins, Round, Start
from remake.erzhang.events import Join, Leave
from remake.scenes.erzhang.layout import PLAYERS
from remake.storage import read_record
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from tests.scenes.erzhang.test_room import enter
from tests.support import GOLDEN, Person, write

SESSION = GOLDEN / "erzhang-session.jsonl"


def written(person, monkeypatch):
    """All the text on the screen."""
    texts, text = [], Canvas.text
    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", lambda c, *a, **k: (texts.append(a[2]), text(c, *a, **k)))
        person.screen()
    return texts


def test_any_seat_can_be_at_the_bottom_and_no_computer_is_me(person, monkeypatch):
    record = read_record(SESSION)
    for seat in 0, 2:
        replay = person.app.replay(record, 4, seat).replay
        assert replay.picture.view.you == seat
        assert not {"Me", "You"} & set(written(person, monkeypatch))


def test_a_person_sees_their_own_count_of_rounds(person, monkeypatch):
    (person.folder / "wallet.json").write_text('{"format":1,"coins":9000,"rounds":41}')
    table, _ = enter(person)
    person.key("s", "space")
    person.until(lambda: table.picture.verdict)
    record = read_record(person.app.own_room.recorder.path)
    assert isinstance(record.events[-1], Round)
    replay = person.app.replay(record, len(record.events)).replay
    assert replay.picture.rounds_played == table.picture.rounds_played == 42
    assert "Me" in written(person, monkeypatch)


def test_purchases_comings_and_goings_are_told_in_the_readers_language(tmp_path, monkeypatch):
    person = Person(tmp_path, lang="zh")
    events = Coins(0, -2000, "shop", "cloth_green"), Join(1, "阿明", 5), Leave(0)
    start = Start(2, "erzhang", ("You",), coins=(9000,))
    record = read_record(write(tmp_path / "shared.jsonl", *events, start=start))
    told = ("在道具商城购买：绿桌布", "阿明进入房间。", "旁观中")
    for position, text in enumerate(told, 1):
        person.app.replay(record, position)
        assert text in written(person, monkeypatch)


def test_a_round_that_was_acted_out_ends_as_one_that_was_jumped_to(person):
    viewer = person.app.replay(read_record(SESSION), 4)
    jumped = person.screen()
    viewer.jump(3)
    viewer.pace, pace = 8, viewer.pace
    viewer.step()
    assert (person.screen() != jumped).any()
    person.until(lambda: viewer.replay.at_rest)
    viewer.pace = pace
    assert (person.screen() == jumped).all()


def test_a_finger_drags_a_long_list_in_a_replay(person, tmp_path):
    start = Start(1, "erzhang", tuple("ABCDEFGHIJ"), coins=(9000,) * 10)
    viewer = person.app.replay(read_record(write(tmp_path / "ten.jsonl", start=start)))
    x, y = PLAYERS.center
    down, moved = Input((x, y), pressed=True), Input((x, y - 28))
    person.do(each._replace(down=True, touch=True) for each in (down, moved))
    person.do([Input(released=True, touch=True), Input(touch=True)])
    assert viewer.replay.picture.player_rows.top == 2
