"""`OwnRoom` runs single-player Erzhang. It owns the referee, the saved coins and the record."""

from collections.abc import Callable

from remake.ai.regulars import HABITS
from remake.app.live_game import Layer, LeavingCost, LiveGame, MenuItems, RecordedMoment
from remake.app.navigator import Navigator
from remake.erzhang import Coins, Round, Start
from remake.erzhang.events import SessionEvent
from remake.nicknames import YOU
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.erzhang.table import RoomTable
from remake.storage import read_record
from remake.storage.index import seconds
from remake.storage.recorder import Recorder, heading
from remake.storage.wallet import Wallet
from remake.toolbox.menus import Item
from remake.toolbox.windows import Dialog

PERSON = 0
ARRIVES_WITH_SECONDS_LEFT = 3  # a newcomer must sit out a round, so that round is nearly over


class OwnRoom(LiveGame):
    layer, name = Layer.PLACE, "erzhang"
    scene: RoomTable

    def __init__(self, navigator: Navigator, wallet: Wallet, seed: int) -> None:
        services = self._services = navigator.services
        self.wallet, self._navigator = wallet, navigator
        self._introduced: object = None
        if wallet.damaged:
            services.notify("notice.wallet_damaged", name=wallet.damaged.name)
        elif wallet.recounted:
            services.notify("notice.wallet_missing")
        own = wallet.now
        start = Start(
            game="erzhang",
            players=(services.settings.name or YOU, *(habit.name for habit in HABITS)),
            coins=(own.coins, *(own.regulars.get(habit.name, habit.coins) for habit in HABITS)),
            played=[own.rounds, *[0] * len(HABITS)],
            **heading(seed),
        )
        self._began = seconds(start.date)
        services.stop_trying(wallet.close)
        if own.is_used:
            wallet.change(visited=self._began)
        folder = services.library.folder("erzhang")
        self.recorder = Recorder.create(folder, [start], services.report_save_failure)
        clock, self._regulars = ManualClock(), dict(enumerate(HABITS, PERSON + 1))
        self.referee = RoomReferee(start, self._regulars, seed, clock, self._save, self._save_looks)
        self.referee.open()
        self.referee.enter(PERSON, own.items, Looks(own.back, own.cloth))
        self._introduce_person()
        view = self.referee.view(PERSON)
        while view.phase == "betting" and (view.seconds_left or 0) > ARRIVES_WITH_SECONDS_LEFT:
            clock.now += 0.5
            self.referee.tick()
            view = self.referee.view(PERSON)
        super().__init__(RoomTable(services, LocalSeat(self.referee, PERSON, clock)))

    def menu_items(self) -> MenuItems:
        leave = Item(self._services.words("menu.leave_room"), self._navigator.ask_to_leave, "l")
        return super().menu_items()._replace(close=leave)

    @property
    def has_record(self) -> bool:
        return self.referee.room.session.rounds > 0

    def recorded_moment(self) -> RecordedMoment:
        return RecordedMoment.at_end_of(read_record(self.recorder.path))

    def leaving_cost(self) -> LeavingCost:
        view, consequences = self.scene.view, []
        if any(bet.player == view.you for bet in view.bets):
            consequences.append("leave.stakes_open")
        if view.showing and view.you in view.showing.players:
            consequences.append("leave.stakes_settled")
        if view.banker == view.you:
            consequences.append("leave.bank")
        return LeavingCost("leave.room", [*consequences, "leave.coins_kept"])

    def summary(self, then: Callable[[], object] | None = None) -> Dialog | None:
        return self.scene.summary.dialog(self._services.words, then)

    def tick(self) -> None:
        self._introduce_person()

    def close(self) -> None:
        self._services.keep_trying(self.recorder.close)
        self._services.keep_trying(self.wallet.close)

    def _introduce_person(self) -> None:
        """Tell the referee the person's nickname and portrait, whenever they have changed."""
        settings = self._services.settings
        looks = settings.name, settings.portrait
        if looks != self._introduced:
            self._introduced = looks
            self.referee.introduce(PERSON, *looks)

    def _save(self, event: SessionEvent) -> None:
        if isinstance(event, Round | Coins):
            room = self.referee.room
            regulars = {habit.name: room.coins[player] for player, habit in self._regulars.items()}
            self.wallet.change(
                coins=room.coins[PERSON],
                rounds=room.session.played[PERSON],
                items=tuple(room.items.get(PERSON, self.wallet.now.items)),
                regulars=self.wallet.now.regulars | regulars,
                visited=self._began,
            )
        self.recorder.append(event)

    def _save_looks(self, player: int, looks: Looks) -> None:
        self.wallet.change(**looks._asdict())
