"""The rules of Wenzhou Erzhang and the room that runs its rounds. They use no screen or file."""

from remake.erzhang.bets import DOORS, Area, Bet, chip_buttons
from remake.erzhang.cards import DECK, Card
from remake.erzhang.commands import Phase
from remake.erzhang.events import Coins, Round, Shuffle, Start
from remake.erzhang.hands import rank
from remake.erzhang.room import Room
from remake.erzhang.session import Session

__all__ = [
    "DECK",
    "DOORS",
    "Area",
    "Bet",
    "Card",
    "Coins",
    "Phase",
    "Room",
    "Round",
    "Session",
    "Shuffle",
    "Start",
    "chip_buttons",
    "rank",
]
