"""Tests of the Erzhang room with fifty players and a clock that cannot be paused."""

import re
import tomllib

import pytest

from remake import RESOURCES
from remake.erzhang import Area, Bet, Phase
from remake.erzhang.commands import PlaceBet, TakeBackBet
from remake.referee.messages import Arrived, Refused, Said
from remake.scenes.erzhang import layout, timing
from remake.scenes.erzhang.areas import area_sprite
from remake.scenes.erzhang.chips import player_position
from remake.scenes.erzhang.lettering import SIGNS, abbreviate
from remake.scenes.erzhang.notices import NOTICE_TEXT
from remake.scenes.erzhang.panels import ranking_sprite
from remake.scenes.erzhang.pieces import BRASS, piece
from remake.scenes.erzhang.piles import Piles
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import CLEAR
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import words_in
from tests.scenes.erzhang.full_room import BANKER, PEOPLE, YOU, FullRoom
from tests.scenes.erzhang.test_room_replay import texts_on_screen
from tests.support import ROOT, Person


@pytest.fixture
def full(person):
    return FullRoom(person)


def region(screen, rect):
    return screen[rect.y : rect.bottom, rect.x : rect.right]


def players_in(rows):
    return [player for player, _ in rows]


def frames_drawn(person, ticks):
    person.screen()
    drawn = 0
    for _ in range(ticks):
        person.wait(1)
        drawn += person.app.draw()
    return drawn


def test_the_lists_scroll_by_wheel_keys_and_bar(person, full):
    players, queue = full.table.picture.player_rows, full.table.picture.queue_rows
    assert (players_in(players)[:3], players_in(queue)) == ([BANKER, YOU, 0], [20, 21])
    person.do([Input(layout.QUEUE.center, wheel=-3)])
    assert (players.top, players_in(queue)) == (0, [23, 24])
    person.key("pagedown")
    assert players.top == 7
    person.click((players.bar.x + 2, players.bar.bottom - 1))
    assert players_in(players)[-1] == PEOPLE - 1
    x, y = layout.PLAYERS.center
    person.do([Input((x, y), pressed=True, down=True), Input((x, y + 28), down=True)])
    assert players_in(players)[-1] == PEOPLE - 3


def test_the_clock_is_neither_hurried_nor_stopped(person, full):
    person.key("space", "v")
    assert person.dialog
    before = full.room.seconds_left
    person.wait(TICKS)
    assert full.room.seconds_left == pytest.approx(before - 1)
    full.show(1)
    person.wait(1)
    assert person.dialog is None  # it is too late to go all in
    person.key("right")
    before = full.room.seconds_left
    person.wait(TICKS)
    assert full.room.seconds_left == pytest.approx(before - 1)


def test_the_countdown_shows_in_every_wait_and_is_all_that_redraws_an_idle_room(person, full):
    full.bet(20)
    person.wait(TICKS)
    assert frames_drawn(person, 2 * TICKS) == 2
    waits = []
    while len(waits) < 7:
        phase = full.room.phase
        full.skip(timing.PAID if phase is Phase.SHOWING else 0.1)
        before = person.screen()
        full.skip(1)
        place = layout.SETTLEMENT if phase is Phase.SHOWING else layout.NOTICE._replace(w=48)
        assert (region(person.screen(), place) != region(before, place)).any(), phase
        waits.append(phase)
        full.skip(full.room.seconds_left)
    assert set(waits) == set(Phase)


@pytest.mark.parametrize(("machine", "frames"), [("modern", 30), ("iici", 6)])
def test_the_iici_speed_animates_a_round_with_fewer_frames(tmp_path, machine, frames):
    person = Person(tmp_path, machine=machine)
    FullRoom(person).show(0.2)
    assert frames_drawn(person, 30) == frames


def test_the_screen_does_not_reveal_a_result_before_the_cards_are_turned(tmp_path):
    screens, outcomes = [], set()
    for seed in 1, 2, 3:
        person = Person(tmp_path / str(seed))
        full = FullRoom(person, seed)
        full.referee.send(YOU, PlaceBet(Area.SHUN, 500))
        full.show(timing.CALLS[Area.SHUN] - timing.REVEAL_TAKES - 0.1)
        outcomes.add(full.room.showing.won[Area.SHUN])
        screens.append(person.screen())
        screens[-1][60:100, 329:455] = 0  # the dice differ, so blank them out
    assert len(outcomes) == 2
    assert all((screen == screens[0]).all() for screen in screens)


def test_the_settlement_covers_no_hand_and_winnings_reach_the_winner(person, full):
    for area in Area:
        full.referee.send(YOU, PlaceBet(area, 10_000))
    full.show(timing.VERDICT + 0.02)
    before = person.screen()
    full.show(timing.PAY_AT - 0.1)
    after = person.screen()
    assert (region(before, layout.SETTLEMENT) != region(after, layout.SETTLEMENT)).mean() > 0.9
    for side in layout.HANDS:
        cards = layout.hand_rect(side).inset(4)
        assert (region(before, cards) == region(after, cards)).all()
    x, y = player_position(full.table.picture, YOU)
    assert layout.OWN_PLATE.holds((x, y))
    full.show(timing.PAY_AT + 0.68 * timing.PAY_TAKES)
    assert (
        person.screen()[y - 9 : y + 9, x - 9 : x + 9] != after[y - 9 : y + 9, x - 9 : x + 9]
    ).any()


def test_people_may_leave_in_mid_round_and_a_watcher_has_no_controls(person, full):
    full.bet(200)
    full.show(timing.PAY_AT + 0.5)
    table, before = full.table, person.screen()
    full.deliver(you=None, players=table.view.players[21:], queue=(21, 22))
    assert players_in(table.picture.queue_rows) == [21, 22]
    assert (region(person.screen(), layout.BANK_PLATE) != region(before, layout.BANK_PLATE)).any()
    assert not [button for button in table.controls.buttons if button.shown and button.enabled]


@pytest.mark.parametrize("player", [YOU, BANKER, 0, PEOPLE - 1])
def test_any_players_speech_balloon_appears_and_then_disappears(person, full, player):
    person.wait(1)
    before = region(person.screen(), layout.TABLE._replace(h=210))
    whole = person.screen()
    full.deliver(Said(player, "hello"), Said(player, "from a later version"), Arrived(99, "Zoë"))
    assert (person.screen() != whole).sum() > 1000
    person.wait(round(timing.SPEECH_TAKES * TICKS) + 1)
    assert (region(person.screen(), layout.TABLE._replace(h=210)) == before).all()


def test_an_unknown_refusal_shows_the_general_message(person, full):
    full.table.seat.deliver(Refused("from a later version"))
    person.wait(1)
    person.screen()
    assert full.table.message == "refused.not_now"


def test_piles_keep_the_chips_as_placed_and_match_the_totals_in_the_view(person, full):
    def values(piles):
        return sorted(chip.value for pile in piles.on[Area.DI] for chip in pile.chips)

    for command in (
        PlaceBet(Area.DI, 500),
        PlaceBet(Area.DI, 500),
        PlaceBet(Area.DI, 20),
        TakeBackBet(),
    ):
        full.table.send(command)
    assert values(full.table.picture.piles) == [500, 500]
    latecomer = Piles()
    latecomer.sync_with([Bet(0, Area.DI, 1_700)])
    assert values(latecomer) == [200, 500, 1000]
    latecomer.sync_with([Bet(0, Area.DI, 10**15)])
    assert set(values(latecomer)) == {10_000}
    latecomer.regulars = {1}
    latecomer.sync_with([Bet(1, Area.DI, 7_001)])
    assert values(latecomer) == [1, *[500] * 4, *[1000] * 5]


def test_every_control_has_its_own_balloon_help(person, full):
    table, words = full.table, person.app.services.words
    places = [button.rect for button in table.controls.buttons if button.shown]
    places += [*layout.AREAS.values(), *map(layout.chip_button, range(6))]
    places += [layout.PLAYERS, layout.QUEUE, layout.RANKING, layout.NOTICE, layout.HEADROOM]
    texts = {table.explain(words, place.center) for place in places}
    assert len(texts - {""}) == len(places)
    assert all(f"balloon.{button.label}" in words.strings for button in table.controls.buttons)


@pytest.mark.parametrize(
    ("language", "amount", "text"),
    [("zh", 1_239_999, "123.9万"), ("ja", 123_456_789, "1.2億"), ("en", 987_654_321, "987.6M")],
)
def test_an_amount_too_wide_for_its_place_is_abbreviated_and_rounded_down(language, amount, text):
    assert abbreviate(words_in(language), amount, 44) == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sign_has_its_brush_lettering(language):
    strings = words_in(language).strings
    assert set("".join(s for key, s in strings.items() if key.startswith("sign."))) <= set(SIGNS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_fits_the_board(language):
    words = words_in(language)
    strings = tomllib.loads((RESOURCES / "strings" / language / "erzhang.toml").read_text("utf-8"))
    sections = "notice", "missed", "refused", "bank_lost"
    messages = [text for section in sections for text in strings[section].values()]
    messages = [text.format(n=49, name="雁" * 8, amount="999,999,999") for text in messages]
    assert [text for text in messages if len(words.wrap(text, NOTICE_TEXT.w)) > 3] == []
    if language in ("ja", "zh"):  # automatic wrapping would break a line inside a word
        assert [
            each for each in messages if words.wrap(each, NOTICE_TEXT.w) != each.split("\n")
        ] == []
    news = [text.format(name="雁" * 8) for text in strings["news"].values()]
    assert max(map(words.width, news)) <= layout.heading(layout.PLAYERS).w


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_hands_name_touches_its_cards_in_the_table_of_hands(language):
    table = ranking_sprite(words_in(language), frozenset()).pixels
    divide = int((table[0] == BRASS).argmax())
    for cards in divide - 22, layout.RANKING.w - 22:
        assert (table[:, cards - 2 : cards] == CLEAR).all()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_of_the_room_has_a_sentence(language):
    files = [
        *(ROOT / "remake").glob("erzhang/*.py"),
        *(ROOT / "remake").glob("referee/erzhang/*.py"),
    ]
    source = "".join(path.read_text("utf-8") for path in files)
    keys = {a or b for a, b in re.findall(r'require\(.*, "(\w+)"\)|RefusedError\("(\w+)"', source)}
    assert {"coins", "stale", "too_poor"} < keys
    strings = words_in(language).strings
    assert [key for key in keys if f"refused.{key}" not in strings] == []


def test_the_japanese_room_shows_no_simplified_chinese_characters(tmp_path, monkeypatch):
    person, signs = Person(tmp_path, lang="ja"), []
    monkeypatch.setattr(Canvas, "stamp_around", lambda canvas, sprite, center: signs.append(sprite))
    area_sprite.cache_clear()
    FullRoom(person)
    texts = "".join(texts_on_screen(person, monkeypatch))
    area_sprite.cache_clear()
    drawn = {
        glyph
        for place, glyph in enumerate(SIGNS)
        if any(sprite is piece("signs", (42, 42), place, 1) for sprite in signs)
    }
    assert drawn == set("親順天地門角橋")
    assert not set("庄顺桥") & set(texts)
