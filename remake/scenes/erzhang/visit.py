"""The person's visit to a room: its clock, its regulars, the wallet and the record."""

from remake.ai.regulars import HABITS, Crowd
from remake.erzhang import Coins, Phase, Room, Round, Start
from remake.erzhang.commands import Command
from remake.erzhang.events import SessionEvent
from remake.erzhang.room import News
from remake.scenes.erzhang.layout import PERSON
from remake.scenes.services import Services
from remake.storage.recorder import Recorder, heading
from remake.storage.wallet import Wallet

ARRIVES_WITH_SECONDS_LEFT = 3


class Visit:
    def __init__(self, services: Services, seed: int) -> None:
        """Raises `OSError` if the wallet cannot be had."""
        self.wallet = Wallet(services.data_folder, services.complain)
        if self.wallet.damaged:
            services.notify("notice.wallet_damaged", name=self.wallet.damaged.name)
        self.names = ("You", *(habit.name for habit in HABITS))
        coins = (self.wallet.now.coins, *(habit.coins for habit in HABITS))
        start = Start(game="erzhang", players=self.names, coins=coins, **heading(seed))
        self.recorder = Recorder.create(
            services.library.folder("erzhang"), [start], services.complain
        )
        self.now = 0.0
        self.room = Room(start, lambda: self.now, seed)
        self._crowd = Crowd(self.room, seed, dict(enumerate(HABITS, 1)))
        self.room.open()
        self.room.enter(PERSON)
        while (
            self.room.phase is Phase.BETTING and self.room.seconds_left > ARRIVES_WITH_SECONDS_LEFT
        ):
            self.pass_time(0.5)

    def pass_time(self, seconds: float) -> list[News]:
        self.now += seconds
        news = self._news()
        self._crowd.act()
        return news + self._news()

    def send(self, command: Command) -> list[News]:
        """Raises `RefusedError`."""
        self.room.send(PERSON, command)
        return self._news()

    def _news(self) -> list[News]:
        """Everything is on disk before the screen hears of it."""
        news = self.room.tick()
        for each in news:
            self._crowd.hear(each)
            if isinstance(each, SessionEvent):
                self._keep(each)
                self.recorder.append(each)
        return news

    def _keep(self, event: SessionEvent) -> None:
        wallet, coins = self.wallet, self.room.coins[PERSON]
        if isinstance(event, Coins) and event.player == PERSON:
            wallet.change(coins=coins, items=wallet.now.items + (event.item,) * bool(event.item))
        elif isinstance(event, Round) and PERSON in event.players:
            wallet.change(coins=coins, rounds=wallet.now.rounds + 1)

    def close(self) -> None:
        self.recorder.close()
        self.wallet.close()
