"""Which scene is up, and the ways from one to another.

What a first screen can do without is imported where it is used, so that the start stays quick.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from remake.app.abilities import Abilities
from remake.app.ayafuda.guided_round import GuidedSeat
from remake.app.ayafuda.match import OwnMatch
from remake.scenes.ayafuda.guided_table import GuidedTable
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.dialogs.about import room_warnings
from remake.scenes.portraits import Mood, portrait
from remake.scenes.services import Scene, Services
from remake.scenes.title import TitleDesk, TitleWindow
from remake.scenes.viewer import ReplaySource, Viewer
from remake.storage import Record, RecordError, read_record
from remake.storage.daily_results import day_of
from remake.storage.files import cause
from remake.toolbox.input import TICKS
from remake.toolbox.menus import Item
from remake.toolbox.windows import Alert, Choice

if TYPE_CHECKING:
    from remake.app.coach.coach import Coaching
    from remake.app.daily.daily_deal import Daily
    from remake.app.erzhang.room import OwnRoom
    from remake.app.together.shared_game import SharedGame
    from remake.scenes.erzhang.table import RoomTable

TALLY_TICKS = 4 * TICKS


class Navigator:
    def __init__(self, services: Services, seed: int | None, abilities: Abilities) -> None:
        self.services, self.desktop, self.abilities = services, services.desktop, abilities
        self.scene = Scene()
        self.quitting = False
        self.ticks_to_live: int | None = None  # once Quit has been chosen
        # A live game waits behind the viewer, and a match behind the room too.
        self.own_match: OwnMatch | None = None
        self.own_room: OwnRoom | None = None
        self.table: MatchTable | None = None
        self.room: RoomTable | None = None
        self.visit: SharedGame | None = None  # to a shared table, which goes on behind the viewer
        self._seed = seed

    @cached_property
    def coaching(self) -> Coaching:
        from remake.app.coach.coach import Coaching

        return Coaching(self)

    @cached_property
    def daily(self) -> Daily:
        from remake.app.daily.daily_deal import Daily

        return Daily(self)

    # Going places. These raise `RecordError` or `OSError`, and then change nothing.

    def show_title(self) -> None:
        waiting = self.table and self.table.view.phase != "ended"
        go_on = self.start if waiting or self.services.library.last_match() else None
        begin = self._offer_guidance if not self.services.library.records() else self.ask_new_match
        self.show(TitleDesk(self.services, self._how_to_play))
        self.services.open(TitleWindow(begin, go_on, self._how_to_play))

    def start(self) -> None:
        """Go on with the match that waits, or was left unfinished; or else begin one."""
        if self.table:
            self.show(self.table)
            return
        if path := self.services.library.last_match():
            with self.alerting():
                self.resume(path)
        if not self.table:
            self.new_match()

    def guided_round(self) -> None:
        def over() -> None:
            self._ume_says("guide_round.over", ("button.ok", self._leave_guidance))

        seat = GuidedSeat(self.services, over)
        self.show(GuidedTable(self.services, seat, self._leave_guidance))

    def new_match(self) -> None:
        self.sit_down(OwnMatch.new(self.services, self._next_seed()))

    def resume(self, path: Path) -> Record:
        if self.table and self.own_match and self.own_match.record.path == path:
            self.show(self.table)
            return self.own_match.record
        match = OwnMatch.resume(self.services, path, self._next_seed())
        self.sit_down(match)
        self._warn_if_cut(match.record)
        return match.record

    def play_from(self, record: Record, seat: int, position: int) -> None:
        def branch() -> None:
            self.sit_down(OwnMatch.branch(self.services, record, seat, position, self._next_seed()))

        self.asking(branch, "button.play_from_here")

    def same_deals(self, record: Record) -> None:
        def deal() -> None:
            self.sit_down(OwnMatch.same_deals(self.services, record, self._next_seed()))

        self.asking(deal, "button.new_match")

    def take_back(self) -> None:
        assert self.own_match and self.table
        was_sorted = self.table.controls.sorted_by_hand
        self.sit_down(self.own_match.taken_back())
        self.table.pass_note(self.services.words("table.taken_back"))
        self.services.sound("draw")
        if was_sorted:
            self.table.controls.sort(quietly=True)

    def enter_room(self) -> None:
        from remake.app.erzhang.room import OwnRoom
        from remake.scenes.erzhang.table import RoomTable

        if not self.room:
            self.own_room = OwnRoom(self.services, self._next_seed())
            self.room = RoomTable(self.services, self.own_room.seat)
        self.show(self.room)

    def sit_with(self, visit: SharedGame) -> None:
        self._get_up()
        self.visit = visit
        self.abilities.show_link(str(visit.links[0]))
        self.show(visit.scene)

    def replay(self, record: Record, position: int = 0, seat: int | None = None) -> Viewer:
        """From the record's own seat, unless another is given."""
        seat = record.you if seat is None else seat
        viewer = Viewer(self.services, self._replay_source(record, seat), position)
        self.show(viewer)
        return viewer

    def review(self, record: Record, seat: int) -> None:
        self.coaching.review(record, seat)

    # From the menus, where a failure is an alert.

    def open_record(self, path: Path) -> None:
        with self.alerting():
            record = read_record(path)
            self.replay(record).playing = True
            self._warn_if_cut(record)

    def ask_new_match(self) -> None:
        self.asking(self.new_match, "button.new_match")

    def go_on_with(self, path: Path) -> None:
        same = self.own_match and self.own_match.record.path == path
        self.asking(partial(self.resume, path), "button.go_on", match_waits=bool(same))

    def ask_leave(self) -> None:
        """The room, or a shared table."""
        self.asking(self.show_title, "button.leave", match_waits=True)

    def leave_viewer(self) -> None:
        if live := self.live:
            self.show(live)
        else:
            self.show_title()

    def asking(self, go: Callable[[], object], button: str, match_waits: bool = False) -> None:
        """Go somewhere, but ask first if that leaves the room, or a match in the middle."""

        def go_now() -> None:
            with self.alerting():
                go()

        words, warnings = self.services.words, self.leaving_warnings(match_waits)
        if warnings:
            text = "\n\n".join(map(words, warnings))
            self.services.alert(text, ("button.cancel", None), (button, go_now))
        else:
            go_now()

    def leaving_warnings(self, match_waits: bool) -> list[str]:
        """As keys in the strings."""
        warnings = ["leave.room", *room_warnings(self.room.view)] if self.room else []
        warnings += self.visit.warnings if self.visit else []
        if self.in_mid_match and not (match_waits or self.visit):
            warnings.append("leave.match")
        return warnings

    @property
    def live(self) -> MatchTable | RoomTable | None:
        """The game that is on the table, or behind a replay."""
        return self.visit.scene if self.visit else self.room or self.table

    @property
    def live_room(self) -> RoomTable | None:
        return None if isinstance(live := self.live, MatchTable) else live

    @property
    def in_mid_match(self) -> bool:
        return bool(self.own_match and not self.own_match.record.game.finished)

    def introduce(self) -> None:
        """Let the tables know the person's new nickname and portrait."""
        for game in self.own_match, self.own_room:
            if game:
                game.introduce()

    @contextmanager
    def alerting(self) -> Iterator[None]:
        legible = self.services.words.legible
        try:
            yield
        except RecordError as error:
            where = error.path.name + (f":{error.line}" if error.line else "")
            self.services.notify(
                "notice.bad_record", where=legible(where), cause=legible(error.cause)
            )
        except OSError as error:
            self.services.notify("notice.no_wallet", cause=cause(error))

    def quit(self) -> None:
        """It never asks, since all is saved. A visit's tally shows for a moment first."""
        room, words = self.live_room, self.services.words
        tally = room.summary.dialog(words, self._quit_now) if room else None
        if self.visit:
            self.visit.guest.fetch_record(self.visit.code)
        if tally and self.ticks_to_live is None:
            self.services.open(tally)
            self.ticks_to_live = TALLY_TICKS
        else:
            self._quit_now()

    def _quit_now(self) -> None:
        self.quitting = True

    def close(self) -> None:
        for game in self.own_match, self.own_room:
            if game:
                game.close()
        self.services.preferences.catch_up()

    def _how_to_play(self) -> None:
        self.services.open(how_to_play())

    def _offer_guidance(self) -> None:
        choices = ("button.no_thanks", self.new_match), ("button.show_me", self.guided_round)
        self._ume_says("guide_round.offer", *choices)

    def _ume_says(self, key: str, *choices: Choice) -> None:
        words = self.services.words
        alert = Alert(words, words(key), *choices, icon=portrait("kokeshi", Mood.PLEASED))
        alert.buttons[0].keys += ("escape",)
        self.services.open(alert)

    def _leave_guidance(self) -> None:
        (self.leave_viewer if self.live else self.start)()

    def _warn_if_cut(self, record: Record) -> None:
        if record.cut_line:
            self.services.notify("notice.cut", line=record.cut_line)

    def _replay_source(self, record: Record, seat: int) -> ReplaySource:
        from remake.scenes.ayafuda.replay import MatchReplay
        from remake.scenes.erzhang.replay import SessionReplay

        if record.start.game == "erzhang":
            return SessionReplay(self.services, record, seat)
        calls = partial(self.play_from, record), partial(self.review, record)
        ratings, again = partial(self.coaching.ratings, record), partial(self.same_deals, record)
        return MatchReplay(self.services, record, seat, *calls, ratings, again)

    def _match_items(self) -> list[Item | None]:
        """For the Game menu of a table of one's own."""
        match, table, words = self.own_match, self.table, self.services.words
        assert match and table
        back = Item(words("menu.take_back"), self.take_back, "z")
        again = Item(words("menu.same_deals"), partial(self.same_deals, match.record))
        can_go_back = self.services.behaviour.take_back
        return [
            back._replace(shown=can_go_back, enabled=can_go_back and match.last_choice is not None),
            again._replace(enabled=table.view.phase == "ended"),
        ]

    def sit_down(self, match: OwnMatch) -> None:
        if self.own_match:
            self.own_match.close()
        review = partial(self.review, match.record, match.record.you)
        self.own_match = match
        if day := day_of(match.record):
            from remake.scenes.daily.calendar import deal_name

            result = partial(self.daily.show, day)
            self.table = MatchTable(self.services, match.seat, result, review, "daily.result")
            self.table.pass_note(deal_name(self.services.words, day))
        else:
            self.table = MatchTable(self.services, match.seat, self.new_match, review)
        self.table.more_items = self._match_items
        if match.was_sorted:
            self.table.controls.sort()
        self.show(self.table)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.desktop.show(scene)
        if scene in (self.table, self.room, self.live) or isinstance(scene, TitleDesk):
            if self.room and self.own_room and scene is not self.room:
                self._show_tally(self.room)
                self.own_room.close()
                self.own_room = self.room = None
            if self.visit and scene is not self.visit.scene:
                self._get_up()

    def _get_up(self) -> None:
        if visit := self.visit:
            visit.guest.leave()
            self.visit = None
            self.abilities.show_link(None)
            if not isinstance(visit.scene, MatchTable):
                self._show_tally(visit.scene)

    def _show_tally(self, room: RoomTable) -> None:
        if tally := room.summary.dialog(self.services.words):
            self.services.open(tally)

    def _next_seed(self) -> int:
        """A given seed is the first game's; later games count on from it."""
        if self._seed is None:
            return secrets.randbelow(10**9)
        self._seed += 1
        return self._seed - 1
