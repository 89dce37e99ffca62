"""What the room says aloud or in passing: sounds, messages, phrases, comings and goings."""

from collections.abc import Sequence
from typing import NamedTuple

from remake.erzhang import Coins, Shuffle
from remake.referee.erzhang.events import SeenBankLost, SeenBet, SeenTakeBack
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import Arrived, Left, Locked, NewHost, Said
from remake.scenes.erzhang.picture import Picture
from remake.scenes.services import Services
from remake.toolbox.input import TICKS
from remake.toolbox.windows import Alert
from remake.toolbox.words import Words

MESSAGE_TICKS = 4 * TICKS
_CLATTER_TICKS = 9  # between the sounds of other people's chips


class Known(NamedTuple):
    """What the person has been shown so far."""

    view: RoomView
    rounds: int
    coins: int
    staked: int

    @staticmethod
    def of(picture: Picture) -> "Known":
        you = picture.view.bettor(picture.view.you)
        coins = 0 if not you else you.coins if picture.verdict else picture.coins(you.player)
        return Known(picture.view, picture.rounds_played, coins, picture.own_stakes.total())


class Announcer:
    def __init__(self, services: Services, picture: Picture) -> None:
        self._services, self._picture = services, picture
        self._messages: list[tuple[str, int]] = []  # keys in the strings, each with its amount
        self._ticks = self._message_ends = self._quiet_until = 0

    @property
    def message(self) -> str:
        return self._messages[0][0] if self._messages else ""

    def text(self, words: Words) -> str:
        return words(self.message, amount=f"{self._messages[0][1]:,}") if self._messages else ""

    def clear(self) -> None:
        self._messages.clear()

    def tick(self) -> None:
        self._ticks += 1
        if self._messages and self._ticks >= self._message_ends:
            del self._messages[0]
            self._message_ends = self._ticks + MESSAGE_TICKS

    def refuse(self, why: str) -> None:
        services, key = self._services, f"refused.{why}"
        if key not in services.words.strings:  # a newer server may have other reasons
            key = "refused.not_now"
        if "beep" not in services.sounds[-1:]:
            services.sound("beep")
        if isinstance(services.desktop.dialog, Alert | None):
            self.clear()
            self._tell(key)
        else:  # the dialog hides the board
            services.alert(services.words(key))

    def account_for(self, known: Known, events: Sequence[object]) -> None:
        """Say what became of the person's bank and stakes, if the table has not shown it."""
        now, you = Known.of(self._picture), self._picture.view.you
        lost = [
            each.why for each in events if isinstance(each, SeenBankLost) and each.player == you
        ]
        if you is None or known.view.you is None:
            return
        if now.rounds > known.rounds:
            won = now.coins - known.coins
            self._tell(f"missed.{'won' if won > 0 else 'lost' if won else 'even'}", abs(won))
        elif known.staked and not (now.staked or known.view.showing or events):
            self._tell("missed.returned")
        if known.view.banker == you != now.view.banker and not events:
            lost = ["away"]
        for why in lost[-1:]:
            self._tell(f"bank_lost.{why}")

    def hear(self, before: RoomView, events: Sequence[object]) -> None:
        """Of events that have only just happened."""
        picture, words, sounds = self._picture, self._services.words, set()
        you = picture.view.you
        for event in events:
            match event:
                case SeenBet(player) | SeenTakeBack(player):
                    if player == you or self._ticks >= self._quiet_until:
                        sounds.add("chip" if isinstance(event, SeenBet) else "draw")
                        self._quiet_until = self._ticks + _CLATTER_TICKS
                case Shuffle():
                    sounds.add("shuffle")
                case Coins(player) if player == you:
                    sounds.add("coins")
                case Said(player, phrase) if f"phrase.{phrase}" in words.strings:
                    picture.say(player, words(f"phrase.{phrase}"))
                case Arrived(player, name) | Left(player, name):
                    who = before.bettor(player) or picture.view.bettor(player)
                    name = words.name(name) if who and who.computer else words.legible(name)
                    key = "news.arrived" if isinstance(event, Arrived) else "news.left"
                    picture.post(words(key, name=name))
                case NewHost(player) if player == you:
                    self._tell("notice.host")
                case Locked(locked):
                    picture.post(words("news.locked" if locked else "news.unlocked"))
        for sound in sorted(sounds):
            self._services.sound(sound)
        for player in picture.queue_rows.players:
            if player not in before.queue and picture.players[player].computer:
                picture.say(player, words("room.wants_bank"))

    def _tell(self, key: str, amount: int = 0) -> None:
        if not self._messages:
            self._message_ends = self._ticks + MESSAGE_TICKS
        if key in self._services.words.strings:
            self._messages.append((key, amount))
