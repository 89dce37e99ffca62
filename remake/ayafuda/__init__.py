"""The rules of Ayafuda. They use no screen, file or clock."""

from remake.ayafuda.cards import CARDS, DECK, Card, Color, Glyph, worth
from remake.ayafuda.events import Deal, Draw, End, Keep, Play, Score, Start
from remake.ayafuda.match import Match, places
from remake.ayafuda.moves import DRAW, KEEP, Move
from remake.ayafuda.round import Refusal, Round
from remake.ayafuda.shuffler import Shuffler
from remake.ayafuda.view import View
from remake.events import RuleError

__all__ = [
    "CARDS",
    "DECK",
    "DRAW",
    "KEEP",
    "Card",
    "Color",
    "Deal",
    "Draw",
    "End",
    "Glyph",
    "Keep",
    "Match",
    "Move",
    "Play",
    "Refusal",
    "Round",
    "RuleError",
    "Score",
    "Shuffler",
    "Start",
    "View",
    "places",
    "worth",
]
