"""Turns the room's events into sounds, short messages and speech balloons."""

from collections.abc import Sequence
from typing import NamedTuple

from remake.erzhang import Coins, Shuffle
from remake.erzhang.commands import BankLost, BetPlaced, BetTakenBack
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import Arrived, Left, Locked, NewHost, Said
from remake.scenes.erzhang.picture import Picture
from remake.scenes.services import Services
from remake.toolbox.input import TICKS
from remake.toolbox.windows import Alert
from remake.toolbox.words import Words

MESSAGE_TICKS = 4 * TICKS
_CHIP_SOUND_GAP = 9  # the fewest ticks between two sounds of other players' chips


class Standing(NamedTuple):
    """Holds the person's rounds, coins and stakes, as the screen currently shows them."""

    view: RoomView
    rounds: int
    coins: int
    staked: int

    @staticmethod
    def of(picture: Picture) -> "Standing":
        you = picture.view.bettor(picture.view.you)
        coins = 0
        if you:
            coins = you.coins if picture.verdict else picture.coins(you.player)
        return Standing(picture.view, picture.rounds_played, coins, picture.own_stakes.total())


class Announcer:
    """Plays the sounds for events, and queues the messages that replace the room's prompt."""

    def __init__(self, services: Services, picture: Picture) -> None:
        self._services, self._picture = services, picture
        self._messages: list[tuple[str, int]] = []  # each is a string key and an amount
        self._ticks = self._message_ends = self._quiet_until = 0

    @property
    def message(self) -> str:
        """Return the string key of the message now showing, or "" if there is none."""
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
        """Beep, and tell the person why a command was refused."""
        services, key = self._services, f"refused.{why}"
        if key not in services.words.strings:  # a newer server may have other reasons
            key = "refused.not_now"
        if "beep" not in services.sounds[-1:]:
            services.sound("beep")
        if isinstance(services.desktop.dialog, Alert | None):
            self.clear()
            self._queue_message(key)
        else:  # an open dialog would hide the message
            services.alert(services.words(key))

    def report_missed(self, before: Standing, events: Sequence[object]) -> None:
        """Show a message if the person missed a result or a refund, or stopped being the banker."""
        now, you = Standing.of(self._picture), self._picture.view.you
        lost = [each.why for each in events if isinstance(each, BankLost) and each.player == you]
        if you is None or before.view.you is None:
            return
        if now.rounds > before.rounds:
            won = now.coins - before.coins
            result = "won" if won > 0 else "lost" if won < 0 else "even"
            self._queue_message(f"missed.{result}", abs(won))
        elif before.staked and not (now.staked or before.view.showing or events):
            self._queue_message("missed.returned")
        if before.view.banker == you != now.view.banker and not events:
            lost = ["away"]
        if lost:
            self._queue_message(f"bank_lost.{lost[-1]}")

    def announce(self, before: RoomView, events: Sequence[object]) -> None:
        """Play the sounds and show the balloons and messages for events that just happened."""
        picture, words, sounds = self._picture, self._services.words, set()
        you = picture.view.you
        for event in events:
            match event:
                case BetPlaced(player, area) | BetTakenBack(player, area):
                    if player == you:
                        name, amount = words(f"area.{area.name.lower()}"), picture.own_stakes[area]
                        told = words("told.bet", area=name, amount=f"{amount:,}")
                        self._services.desktop.news.append(told)
                    if player == you or self._ticks >= self._quiet_until:
                        sounds.add("chip" if isinstance(event, BetPlaced) else "draw")
                        self._quiet_until = self._ticks + _CHIP_SOUND_GAP
                case Shuffle():
                    sounds.add("shuffle")
                case Coins(player) if player == you:
                    sounds.add("coins")
                case Said(player, phrase) if f"phrase.{phrase}" in words.strings:
                    picture.say(player, words(f"phrase.{phrase}"))
                case Arrived(player, name) | Left(player, name):
                    who = before.bettor(player) or picture.view.bettor(player)
                    name = words.name(who.label) if who else words.legible(name)
                    key = "news.arrived" if isinstance(event, Arrived) else "news.left"
                    picture.show_news(words(key, name=name))
                case NewHost(player) if player == you:
                    self._queue_message("notice.host")
                case Locked(locked):
                    picture.show_news(words("news.locked" if locked else "news.unlocked"))
        for sound in sorted(sounds):
            self._services.sound(sound)
        for player in picture.queue_rows.players:
            if player not in before.queue and picture.players[player].computer:
                picture.say(player, words("room.wants_bank"))

    def _queue_message(self, key: str, amount: int = 0) -> None:
        if not self._messages:
            self._message_ends = self._ticks + MESSAGE_TICKS
        if key in self._services.words.strings:
            self._messages.append((key, amount))
