"""Only the names that the game gives are translated, whatever a person chooses to be called."""

import pytest

from remake.referee.messages import Participant, to_json
from remake.storage import read_record
from remake.storage.summaries import Summary
from tests.support import Person

SHOWN = [("Take", "Take"), ("Ume", "Ume"), ("You", "You"), (None, "あなた")]


@pytest.mark.parametrize(("nickname", "shown"), SHOWN)
def test_at_the_table_and_in_its_replay(tmp_path, nickname, shown):
    person = Person(tmp_path, lang="ja", name=nickname)
    name = person.app.services.words.name
    person.app.ayafuda.new_match()
    assert [*map(name, person.table.view.names)] == [shown, "松", "梅", "竹"]
    viewer = person.app.games.replay(read_record(person.record.path))
    assert [*map(name, viewer.replay.names)] == [shown, "松", "梅", "竹"]


def test_in_the_list_of_records(tmp_path):
    person = Person(tmp_path, lang="ja", name="Take")
    person.app.ayafuda.new_match()
    names = Summary.of(person.record).names
    assert [*map(person.app.services.words.name, names)] == ["Take", "松", "梅", "竹"]


@pytest.mark.parametrize(("nickname", "shown"), SHOWN)
def test_in_the_erzhang_room(tmp_path, nickname, shown):
    person = Person(tmp_path, lang="ja", name=nickname)
    person.app.games.erzhang.start()
    picture, words = person.room_table.picture, person.app.services.words
    assert (picture.name(words, 0), picture.name(words, 6)) == (shown, "老陳")


def test_a_stand_in_keeps_the_persons_nickname_and_the_protocol_gains_no_key():
    stand_in = Participant(player=1, name="Ume", computer=True, away=True)
    assert (stand_in.label, b"unnamed" in to_json(stand_in)) == (("Ume", False), False)
