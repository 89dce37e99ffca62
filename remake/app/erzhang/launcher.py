"""This launcher opens the Erzhang room, alone or shared, and Erzhang's records.

Each method imports what it opens, so that a browser downloads the game only when it is played.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from remake.app.launcher import Launcher
from remake.app.together.shared_game import SharedGame, TableConnection
from remake.scenes.services import Services
from remake.storage import Record
from remake.storage.files import cause
from remake.storage.wallet import Wallet

if TYPE_CHECKING:
    from remake.scenes.erzhang.replay import SessionReplay


class ErzhangLauncher(Launcher):
    lettering = "doors", "温州二张"
    _wallet: Wallet | None = None  # of the last visit

    def start(self, bookmark: str = "") -> None:
        import_module("remake.app.erzhang.room")  # outside `try`, as its download may fail
        try:
            self.enter(bookmark)
        except OSError as error:
            self.services.notify("notice.no_wallet", cause=cause(error))

    def start_with_help(self) -> None:
        """Enter the room, and open How to Play for a person who has never played a round."""
        from remake.app.erzhang.room import OwnRoom
        from remake.scenes.erzhang.how_to_play import how_to_play

        self.start()
        if (room := self.navigator.find(OwnRoom)) and not room.wallet.now.rounds:
            self.services.open(how_to_play())

    def enter(self, bookmark: str = "") -> None:
        """Enter the room alone, or return to the visit that gave this `OwnRoom.bookmark`.

        Raise `OSError` if the saved coins are unreadable or in use.
        """
        from remake.app.erzhang.room import OwnRoom

        services, room = self.services, self.navigator.find(OwnRoom)
        if room is None:
            if self._wallet is None or self._wallet.close():  # else it has coins still to write
                self._wallet = Wallet(
                    services.data_folder, services.report_save_failure, services.library
                )
            room = OwnRoom(self.navigator, self._wallet, next(self.seeds), bookmark)
        self.navigator.play(room)

    def shared_game(self, table: TableConnection) -> SharedGame:
        from remake.app.erzhang.remote_room import RemoteRoom

        return RemoteRoom(self.navigator, table)

    def replay_source(self, services: Services, record: Record, seat: int) -> "SessionReplay":
        from remake.scenes.erzhang.replay import SessionReplay

        return SessionReplay(services, record, seat)
