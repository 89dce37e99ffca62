"""Runs the title screen, where Return begins a match or resumes the last one."""

from collections.abc import Callable, Generator
from datetime import date
from functools import partial

from remake.app.abilities import Abilities
from remake.app.backups import Backups
from remake.app.games import Games
from remake.app.live_game import Layer, LiveGame
from remake.app.together.connecting import Together
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.portraits import Mood, portrait
from remake.scenes.title import Progress, TitleActions, TitleScene, TitleWindow
from remake.toolbox.windows import Choice


class Title(LiveGame):
    layer = Layer.PLACE

    def __init__(
        self, games: Games, together: Together, abilities: Abilities, backups: Backups
    ) -> None:
        self._games, self._together, self._abilities = games, together, abilities
        self._services, self._backups = games.ayafuda.services, backups
        super().__init__(TitleScene(self._services, self._how_to_play))

    def show(self) -> None:
        games, ayafuda = self._games, self._games.ayafuda
        others: dict[str, Callable[[], None]] = {
            "how_to_play": self._how_to_play,
            "daily": ayafuda.daily.show,
            "friends": self._play_with_friends,
            "replays": partial(games.choose_record, self._abilities),
            "erzhang": games.erzhang.start_with_help,
        }
        actions = TitleActions(ayafuda.go_on, ayafuda.ask_new_match, self._backups.offer_restore)
        self._services.open(
            TitleWindow(
                self._services, self._survey, lambda: ayafuda.daily.today(), actions, others
            )
        )

    def _survey(self, today: date) -> Generator[None, None, Progress]:
        """Find out, in small steps, what the title says about the person's games so far."""
        library, days = self._services.library, self._services.daily_results
        ayafuda = self._games.ayafuda
        yield from library.index.scan()
        unfinished = ayafuda.in_mid_match or library.last_match(scan=False) is not None
        yield
        streak = yield from days.counting_streak(today)
        is_blank = not (streak or library.index.entries or self._together.tokens.now.passes)
        library.index.save()
        return Progress(unfinished, ayafuda.is_newcomer, is_blank, streak, days.is_finished(today))

    def _how_to_play(self) -> None:
        self._services.open(how_to_play())

    def _play_with_friends(self) -> None:
        together, words = self._together, self._services.words
        if not self._abilities.can_host:
            together.offer_joining()
            return
        choices: list[Choice] = [
            ("button.cancel", None),
            ("menu.join", together.offer_joining),
            ("menu.host", together.offer_hosting),
        ]
        icon = portrait("tanuki", Mood.PLEASED)
        self._services.alert(words("title.host_or_join"), *choices, icon=icon)
