"""`OwnRoom` runs single-player Erzhang. It owns the referee, the saved coins and the record."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

import msgspec

from remake.ai.regulars import HABITS
from remake.app.live_game import Layer, LeavingCost, LiveGame, MenuItems, RecordedMoment
from remake.app.navigator import Navigator
from remake.erzhang import Bet, Coins, Phase, Room, Round, Start
from remake.erzhang.commands import PlaceBet
from remake.erzhang.events import SessionEvent
from remake.events import RefusedError
from remake.nicknames import YOU
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.erzhang.scene import RoomScene
from remake.storage import Record, RecordError, read_record
from remake.storage.index import seconds
from remake.storage.recorder import Recorder, heading
from remake.storage.wallet import Wallet
from remake.toolbox.menus import Item
from remake.toolbox.windows import Dialog

PERSON = 0
ARRIVES_WITH_SECONDS_LEFT = 3  # a newcomer sits out a round, so they arrive when it is nearly over


class _Bookmark(msgspec.Struct):
    """Names a visit's record, and holds the state of the bank and the bets not yet recorded."""

    record: str
    banker: int | None
    banked: int
    queue: list[int]
    stakes: list[Bet]


def _interrupted_visit(folder: Path, bookmark: str, now: Start) -> tuple[_Bookmark, Record] | None:
    """Return a bookmark with its record, unless that is gone or anybody's coins have changed."""
    with suppress(msgspec.DecodeError, RecordError):
        mark = msgspec.json.decode(bookmark, type=_Bookmark)
        record = read_record(folder / mark.record)
        if tuple(record.game.totals) == now.coins:
            return mark, record
    return None


class OwnRoom(LiveGame):
    layer, name = Layer.PLACE, "erzhang"
    scene: RoomScene

    def __init__(self, navigator: Navigator, wallet: Wallet, seed: int, bookmark: str = "") -> None:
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
        folder = services.library.folder("erzhang")
        clock, self._regulars = ManualClock(), dict(enumerate(HABITS, PERSON + 1))
        room, stakes = Room(start, clock, seed), list[Bet]()
        if visit := _interrupted_visit(folder, bookmark, start):
            mark, record = visit
            self.recorder, _ = Recorder.reopen(record.path, services.report_save_failure)
            start, stakes = cast(Start, record.start), mark.stakes
            room = Room(start, clock, seed)
            room.carry_on(cast(list[SessionEvent], record.events))
            room.restore_bank(mark.banker, mark.banked, mark.queue)
        else:
            self.recorder = Recorder.create(folder, [start], services.report_save_failure)
        self._began = seconds(start.date)
        services.stop_trying(wallet.close)
        if own.is_used:
            wallet.change(visited=self._began)
        self.referee = referee = RoomReferee(
            room, self._regulars, seed, self._save, self._save_looks
        )
        if visit:  # whoever is there when the room opens need not sit out a round
            room.enter(PERSON, own.items)
        referee.open()
        referee.enter(PERSON, own.items, Looks(own.back, own.cloth))
        self._introduce_person()
        for bet in stakes:
            with suppress(RefusedError):
                referee.send(PERSON, PlaceBet(bet.area, bet.amount))
        while (
            not visit
            and room.phase is Phase.BETTING
            and room.seconds_left > ARRIVES_WITH_SECONDS_LEFT
        ):
            clock.now += 0.5
            referee.tick()
        super().__init__(RoomScene(services, LocalSeat(referee, PERSON, clock)))

    @property
    def bookmark(self) -> str:
        """Text from which a new `OwnRoom` can resume this visit, after a page is reloaded."""
        room, name = self.referee.room, self.recorder.path.name
        mark = _Bookmark(
            name, room.banker, room.rounds_banked, room.queue, room.stakes.summed(PERSON)
        )
        return msgspec.json.encode(mark).decode()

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
