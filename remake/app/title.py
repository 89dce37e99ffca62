"""The title is the first screen. One Return there begins a match, or goes on with the last one."""

from remake.app.ayafuda.launcher import AyafudaLauncher
from remake.app.live_game import Layer, LiveGame
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.title import TitleDesk, TitleWindow


class Title(LiveGame):
    layer = Layer.PLACE

    def __init__(self, ayafuda: AyafudaLauncher) -> None:
        super().__init__(TitleDesk(ayafuda.services, self._how_to_play))
        self._ayafuda, self._services = ayafuda, ayafuda.services

    def show(self) -> None:
        ayafuda, library = self._ayafuda, self._services.library
        go_on = ayafuda.start if ayafuda.in_mid_match or library.last_match() else None
        begin = ayafuda.ask_new_match if library.records() else ayafuda.offer_guided_round
        self._services.open(TitleWindow(begin, go_on, self._how_to_play))

    def _how_to_play(self) -> None:
        self._services.open(how_to_play())
