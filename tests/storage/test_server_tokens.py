import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from remake.storage.server_tokens import Identity, RecentTable, ServerTokens, StoredTokens
from tests.support import GOLDEN

SERVER = "http://192.168.1.20:1994/"
IDENTITY = Identity(SERVER, "阿明", "not-a-real-token", "KQ7M2X", 1798275300.5)


def test_format_1_opens(tmp_path):
    shutil.copy(GOLDEN / "tables.json", tmp_path)
    tokens = ServerTokens(tmp_path, pytest.fail)
    assert (tokens.now.passes, tokens.now.recent) == (
        (IDENTITY,),
        (RecentTable(f"{SERVER}#KQ7M2X", "ayafuda"),),
    )


def test_an_identity_is_found_at_the_address_where_it_was_last_used(tmp_path):
    shutil.copy(GOLDEN / "tables-sealed.json", tmp_path / "tables.json")
    found = ServerTokens(tmp_path, pytest.fail, "Bo").identity_for("http://127.0.0.1:46439/", "Bo")
    assert found.name == "阿明"


def test_a_new_nickname_keeps_a_seat_unless_another_window_is_playing(tmp_path):
    tokens, second = (ServerTokens(tmp_path, pytest.fail) for _ in range(2))
    tokens.keep(IDENTITY)
    assert tokens.identity_for(SERVER, "Bo") == IDENTITY
    assert second.identity_for(SERVER, "Cy") is None
    tokens.close()


def test_a_window_with_another_name_flag_takes_over_the_coins_but_never_a_seat(tmp_path):
    tokens = ServerTokens(tmp_path, pytest.fail, flag="Bo")
    tokens.keep(IDENTITY)
    assert (tokens.identity_for(SERVER, None), tokens.identity_for(SERVER, "Bo")) == (
        IDENTITY,
        None,
    )
    tokens.keep(replace(IDENTITY, table=None))
    assert tokens.identity_for(SERVER, "Bo").token == IDENTITY.token


def test_a_damaged_file_is_set_aside(tmp_path):
    (tmp_path / "tables.json").write_text("{")
    ServerTokens(tmp_path, pytest.fail).keep(IDENTITY)
    assert (tmp_path / "tables.json.damaged-1").read_text() == "{"
    assert ServerTokens(tmp_path, pytest.fail).now.passes == (IDENTITY,)


def test_a_token_that_cannot_be_saved_is_still_used_in_this_run(tmp_path):
    complaints = []
    (tmp_path / "file").touch()
    tokens = ServerTokens(tmp_path / "file", complaints.append)
    tokens.keep(IDENTITY)
    assert (tokens.identity_for(SERVER, None), len(complaints)) == (IDENTITY, 1)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_only_its_owner_can_read_a_new_file_of_tokens(tmp_path):
    ServerTokens(tmp_path, pytest.fail).keep(IDENTITY)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("*.json")] == [0o600] * 2


def refuse(*arguments, **options):
    raise PermissionError(13, "another program has the file open")


def test_a_file_that_could_not_be_read_for_a_moment_keeps_its_tokens(tmp_path, monkeypatch):
    shutil.copy(GOLDEN / "tables.json", tmp_path)
    tokens, other = ServerTokens(tmp_path, lambda error: None), Identity("own", "Bo", "another")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", refuse)
        tokens.keep(other)
    tokens.note_visit(RecentTable(SERVER, "erzhang"))
    assert ServerTokens(tmp_path, pytest.fail).now.passes == (other, IDENTITY)


def test_a_token_that_could_not_be_saved_is_tried_again_on_leaving(tmp_path, monkeypatch):
    tokens = ServerTokens(tmp_path, lambda error: None)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        tokens.keep(IDENTITY)
    tokens.close()
    assert ServerTokens(tmp_path, pytest.fail).now.passes == (IDENTITY,)


@pytest.mark.parametrize("damage", [b"", b"{", b'{"format": 1, "passes": 3}', b"\xff\x00"])
def test_a_damaged_file_is_reported_once_and_its_last_good_tokens_still_work(tmp_path, damage):
    shutil.copy(GOLDEN / "tables.json", tmp_path)
    assert ServerTokens(tmp_path, pytest.fail).now.passes == (IDENTITY,)
    (tmp_path / "tables.json").write_bytes(damage)
    tokens = ServerTokens(tmp_path, pytest.fail)
    assert tokens.now.passes == (IDENTITY,)
    assert (tokens.take_damage().read_bytes(), tokens.take_damage()) == (damage, None)
    assert ServerTokens(tmp_path, pytest.fail).now.passes == (IDENTITY,)


def test_of_two_tokens_for_a_server_the_one_used_last_comes_first(tmp_path):
    tokens, later = ServerTokens(tmp_path, pytest.fail), replace(IDENTITY, token="b", seen=2e9)
    tokens.keep(later)
    tokens.keep(IDENTITY)
    assert tokens.identities(SERVER, IDENTITY.name) == [later, IDENTITY]


def test_merging_keeps_every_token_as_it_was_last_used_and_can_be_repeated(tmp_path):
    tokens, visit = ServerTokens(tmp_path, pytest.fail), RecentTable(SERVER, "erzhang")
    tokens.keep(IDENTITY)
    newer, other = replace(IDENTITY, fetched=7, seen=2e9), replace(IDENTITY, token="b", seen=1)
    backup = StoredTokens(passes=(other, newer), recent=(visit,))
    assert [tokens.merge(backup), tokens.merge(backup)] == [1, 0]
    assert tokens.merge(StoredTokens(passes=(IDENTITY,))) == 0
    assert tokens.now == StoredTokens(passes=(newer, other), recent=(visit,))
