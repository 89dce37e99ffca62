"""Every way to start, resume or watch a game of Ayafuda is a method of this launcher."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from remake.ai import LEVELS
from remake.app.ayafuda import new_records
from remake.app.ayafuda.daily_deal import DailyDeal
from remake.app.ayafuda.guided_round import GuidedSeat
from remake.app.ayafuda.match import MatchActions, OwnMatch
from remake.app.ayafuda.remote_match import RemoteMatch
from remake.app.coach.coach import Coach
from remake.app.launcher import Launcher, warn_if_cut
from remake.app.live_game import Layer, Practice
from remake.app.navigator import Navigator
from remake.app.together.shared_game import SharedGame, TableConnection
from remake.ayafuda import Match, Start
from remake.scenes.ayafuda.guided_scene import GuidedScene
from remake.scenes.ayafuda.new_match import NewMatchDialog, WelcomeDialog
from remake.scenes.ayafuda.replay import MatchReplay, ReplayActions
from remake.scenes.ayafuda.results import NextLevel
from remake.scenes.daily.calendar import deal_name
from remake.scenes.services import Services
from remake.storage import Record, RecordError, read_record
from remake.storage.recorder import Recorder
from remake.toolbox.windows import Choice


class AyafudaLauncher(Launcher):
    lettering = "large", "彩札"

    def __init__(self, navigator: Navigator, seeds: Iterator[int]) -> None:
        super().__init__(navigator, seeds)
        self.coach = Coach(navigator, self.replay, self.play_from)
        self.daily = DailyDeal(
            navigator, self.coach, self.begin, self.resume, self.replay, self.welcome_then
        )
        self.welcomed = False  # in this run

    @property
    def match(self) -> OwnMatch | None:
        """The open single-player match, on the screen or behind another game, or None."""
        return self.navigator.find(OwnMatch)

    @property
    def in_mid_match(self) -> bool:
        return self.match is not None and not self.match.record.game.finished

    def start(self) -> None:
        if self.match:
            self.navigator.play(self.match)
        else:
            self.go_on()

    def go_on(self) -> None:
        """Go on with the match that the person last left, or deal a new one if there is none."""
        match, path = self.match, self.services.library.last_match()
        # If the open match is a day's deal, an unfinished ordinary match is resumed instead.
        if match and self.in_mid_match and not (path and match.record.day):
            self.navigator.play(match)
        elif path:
            with self.navigator.reporting_errors():
                self.resume(path)
        if not self.in_mid_match:
            self.welcome_then(self.new_match)

    def new_match(self) -> None:
        self.begin(new_records.new_match(self.services, next(self.seeds)))

    def ask_new_match(self) -> None:
        cost = self.navigator.leaving_cost(Layer.MATCH)
        keys = (cost.question, *cost.consequences) if cost else ()
        text = "\n".join(map(self.services.words, keys)).replace("\n\n", "\n").strip()
        services = self.services
        self.welcome_then(lambda: services.open(NewMatchDialog(services, text, self.new_match)))

    def begin(self, record: Record) -> OwnMatch:
        """Write a record to a new file, and play on from its last event."""
        return self._play(record, self._copy(record), record.start.seed)

    def resume(self, path: Path) -> Record:
        """Go on with a match in its file, or in a copy if that is read-only.

        Raise `RecordError`, and change nothing, if the file does not hold a valid match.
        """
        services, match = self.services, self.match
        if match and match.record.path == path:
            self.navigator.play(match)
            return match.record
        try:
            recorder, record = Recorder.reopen(path, services.report_save_failure)
            writable = True
        except OSError:
            recorder, record = Recorder(path, services.report_save_failure), read_record(path)
            writable = False
        if not isinstance(record.game, Match):
            recorder.close()
            raise RecordError(path, 1, f"a record of {record.start.game} cannot be resumed")
        if not writable and not record.game.finished:
            recorder = self._copy(record)
            if recorder.up_to_date:  # otherwise the recorder has reported its own failure
                services.notify("notice.copied", name=recorder.path.name)
        self._play(record, recorder, new_records.seed_of(record, next(self.seeds)))
        warn_if_cut(services, record)
        return record

    def ask_to_resume(self, path: Path) -> None:
        is_parked = self.match is not None and self.match.record.path == path
        layer = Layer.PLACE if is_parked else Layer.MATCH
        self.navigator.ask_then(partial(self.resume, path), layer, "button.go_on")

    def play_from(self, source: Record, seat: int, position: int) -> None:
        """Copy a record up to `position`, and let the person play on from there in `seat`."""

        def go() -> None:
            self.services.library.note_cards_seen(source)  # playing on reveals its hands
            seed = next(self.seeds)
            self.begin(new_records.played_from(self.services, source, seat, position, seed))

        self.navigator.ask_then(go, Layer.MATCH, "button.play_from_here")

    def same_deals(self, source: Record) -> None:
        def go() -> None:
            self.begin(new_records.same_deals(self.services, source, next(self.seeds)))

        self.navigator.ask_then(go, Layer.MATCH, "button.new_match")

    def take_back(self) -> None:
        """Undo the person's last real choice, by playing on in a shortened copy of the record."""
        services, old = self.services, self.match
        assert old and old.last_choice is not None
        services.library.mark_if_helped(old.record, old.recorder)
        record = new_records.taken_back(old.record, old.last_choice, old.seed)
        services.library.note_taken_back(old.record)
        scene = self.begin(record).scene
        scene.show_note(services.words("table.taken_back"))
        services.sound("draw")
        if old.scene.controls.sorted_by_player:
            scene.controls.sort(quietly=True)

    def _copy(self, record: Record) -> Recorder:
        folder = self.services.library.folder("ayafuda")
        return Recorder.copy(folder, record, self.services.report_save_failure)

    def _play(self, record: Record, recorder: Recorder, seed: object) -> OwnMatch:
        again: Choice = "button.again", self.new_match
        if day := record.day:
            again = "daily.result", partial(self.daily.show, day)
        review = partial(self.coach.review, record, record.you)
        actions = MatchActions(
            review,
            self.take_back,
            partial(self.same_deals, record),
            again,
            self._next_level(record),
        )
        match = OwnMatch(self.services, record, recorder, seed, actions)
        if day:
            match.scene.show_note(deal_name(self.services.words, day))
        self.navigator.play(match)
        self.services.library.note_played(record)
        self.services.daily_results.note(record)
        return match

    def _next_level(self, record: Record) -> NextLevel | None:
        """Return the level above a match's opponents, unless they are the strongest."""
        assert isinstance(record.start, Start)
        beaten = new_records.levels_of(self.services, record.start)
        del beaten[record.you]
        level = next((above for below, above in pairwise(LEVELS) if below in beaten), None)

        def play() -> None:
            self.services.choose(opponents=level)
            self.new_match()

        return NextLevel(level, play) if level else None

    @property
    def is_newcomer(self) -> bool:
        """True until the person has answered the welcome, or begun a match of their own."""
        preferences, library = self.services.preferences, self.services.library
        answered = {"original", "opponents"} <= preferences.chosen - preferences.flags.keys()
        played = any(not entry.heading.shared for entry in library.entries("ayafuda"))
        return not (self.welcomed or answered or played or self.match)

    def welcome_then(self, go: Callable[[], object]) -> None:
        """Call `go`, which leads to a match. A newcomer is first asked how they want to play."""

        def answered(then: Callable[[], object]) -> None:
            self.welcomed = True
            then()

        if self.is_newcomer:
            teach = partial(answered, partial(self.guided_round, then=go))
            self.services.open(WelcomeDialog(self.services, partial(answered, go), teach))
        else:
            go()

    def guided_round(self, then: Callable[[], object] | None = None) -> None:
        """Teach the game. Afterwards call `then`, or else go back to a game or deal a match."""
        services = self.services

        def leave() -> None:
            self.navigator.go_back()
            if then:
                then()
            elif self.navigator.at_title:
                self.go_on()

        def finish() -> None:
            leave()
            if self.match:
                self.match.scene.show_note(services.words("guide_round.over"))

        self.navigator.play(Practice(GuidedScene(services, GuidedSeat(services, finish), leave)))

    def shared_game(self, table: TableConnection) -> SharedGame:
        # A friend's link skips the welcome, which on a phone suggests Original Behaviour off.
        services = self.services
        if (
            services.on_a_phone
            and self.is_newcomer
            and "original" not in services.preferences.chosen
        ):
            services.choose(original=False)
        return RemoteMatch(self.navigator, table, self.coach.review)

    def replay_source(self, services: Services, record: Record, seat: int) -> MatchReplay:
        actions = ReplayActions(
            self.play_from, self.coach.review, self.coach.ratings, self.same_deals
        )
        return MatchReplay(services, record, seat, actions)
