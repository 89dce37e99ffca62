"""The room played alone: its referee, the person's seat in it, the wallet and the record."""

from remake.ai.regulars import HABITS
from remake.app.ayafuda.match import YOU
from remake.erzhang import Coins, Round, Start
from remake.erzhang.events import SessionEvent
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.services import Services
from remake.storage.recorder import Recorder, heading
from remake.storage.wallet import Wallet

PERSON = 0
ARRIVES_WITH_SECONDS_LEFT = 3


class OwnRoom:
    def __init__(self, services: Services, seed: int) -> None:
        """Raises `OSError` if the wallet cannot be had."""
        self._services = services
        self.wallet = Wallet(services.data_folder, services.complain)
        if self.wallet.damaged:
            services.notify("notice.wallet_damaged", name=self.wallet.damaged.name)
        elif self.wallet.recounted:
            services.notify("notice.wallet_missing")
        own = self.wallet.now
        start = Start(
            game="erzhang",
            players=(services.settings.name or YOU, *(habit.name for habit in HABITS)),
            coins=(own.coins, *(own.regulars.get(habit.name, habit.coins) for habit in HABITS)),
            played=[own.rounds, *[0] * len(HABITS)],
            **heading(seed),
        )
        folder = services.library.folder("erzhang")
        self.recorder = Recorder.create(folder, [start], services.complain)
        clock, self._regulars = ManualClock(), dict(enumerate(HABITS, PERSON + 1))
        self.referee = RoomReferee(start, self._regulars, seed, clock, self._add, self._keep_looks)
        self.referee.open()
        self.referee.enter(PERSON, own.items, Looks(own.back, own.cloth))
        self.introduce()
        view = self.referee.view(PERSON)
        while view.phase == "betting" and (view.seconds_left or 0) > ARRIVES_WITH_SECONDS_LEFT:
            clock.now += 0.5
            self.referee.tick()
            view = self.referee.view(PERSON)
        self.seat = LocalSeat(self.referee, PERSON, clock)

    def introduce(self) -> None:
        """Give the person the nickname and the portrait that are set now."""
        settings = self._services.settings
        self.referee.introduce(PERSON, settings.name or YOU, settings.portrait)

    def close(self) -> None:
        self.recorder.close()
        self.wallet.close()

    def _add(self, event: SessionEvent) -> None:
        if isinstance(event, Round | Coins):
            room = self.referee.room
            regulars = {habit.name: room.coins[player] for player, habit in self._regulars.items()}
            self.wallet.change(
                coins=room.coins[PERSON],
                rounds=room.session.played[PERSON],
                items=tuple(room.items.get(PERSON, self.wallet.now.items)),
                regulars=self.wallet.now.regulars | regulars,
            )
        self.recorder.append(event)

    def _keep_looks(self, player: int, looks: Looks) -> None:
        self.wallet.change(**looks._asdict())
