"""What the players' faces show and what our characters say.

Both follow from the public part of one view, and from nothing else. So they tell no hidden card,
and a replay shows the same however it came to that moment.
"""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from remake.ayafuda import Color, Glyph
from remake.ayafuda.cards import GIFT_OF_FOUR
from remake.ayafuda.events import SEATS
from remake.ayafuda.view import Sighting
from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.wording import color_name
from remake.scenes.portraits import Mood
from remake.toolbox.words import Words

CHARACTERS = ("Matsu", "Ume", "Take")
LASTS = 3  # moves: how long a remark stays in the air
SWAMPED = 6  # cards taken at once

# An occasion is remarked on one time in so many. Any other always is.
_RARITY = {"last": 2, "four": 2, "adds": 2, "deals": 2, "hit": 4, "change": 4, "gift": 5}
_RARITY |= {"skipped": 5, "alarm": 5, "reverse": 6, "draws": 16}
_BREAKS = re.compile(r"[,.!?…] |[、，。！？…]+(?=\w)"), re.compile(" ")  # a pause, or any space


class Remark(NamedTuple):
    seat: int
    key: str  # in the strings, which have a choice of lines for it
    choice: int = 0
    made: tuple[int, int] = (0, 0)  # in which round, and after how many moves
    color: Color | None = None

    def text(self, words: Words, width: int) -> str:
        lines = words(self.key, color=self.color and color_name(words, self.color)).splitlines()
        return _in_lines(words, lines[self.choice % len(lines)], width)


@lru_cache(32)
def _in_lines(words: Words, text: str, width: int) -> str:
    """Broken as evenly as may be, at the best kind of place that takes no more lines."""
    lines = words.wrap(text, width, bold=True)
    for places in _BREAKS if len(lines) == 2 else ():
        ends = (place.end() for place in places.finditer(text))
        halves = [(text[:end].rstrip(), text[end:]) for end in ends]
        widths = {pair: max(words.width(half, bold=True) for half in pair) for pair in halves}
        if widths and min(widths.values()) <= width:
            return "\n".join(min(widths, key=widths.__getitem__))
    return "\n".join(lines)


def mood(view: MatchView, seat: int) -> Mood:
    if view.score:
        return Mood.PLEASED if seat == view.score.winner else Mood.HURT
    if view.owed and seat == view.turn:
        return Mood.HURT
    for move in view.last_moves[-1:]:
        if move.seat == seat and move.owed:
            return Mood.HURT
        if move.seat == seat and move.card and move.card.glyph is Glyph.GIFT:
            return Mood.PLEASED
    if view.hand_sizes and view.hand_sizes[seat] == 1:
        return Mood.TENSE
    return Mood.THINKING if seat == view.turn else Mood.CALM


def streak(view: MatchView) -> int:
    """How many rounds running the dealer had won as dealer when this one was dealt."""
    dealer, run = _first_dealer(view), 0
    for score in view.scores[: view.round - 1]:
        dealer, run = (dealer, run + 1) if score.winner == dealer else ((dealer + 1) % SEATS, 0)
    return run


def remarks(view: MatchView) -> list[Remark]:
    """Those in the air, the latest last, and one at most from each seat."""
    said: dict[int, Remark] = {}
    for seat, occasion, moves, color in _occasions(view):
        luck = zlib.crc32(f"{view.round} {moves} {sorted(view.totals)} {occasion}".encode())
        line = remark(view, seat, occasion)
        if line and luck % _RARITY.get(occasion, 1) == 0:
            said.pop(seat, None)
            choice = line.choice + (0 if view.score else moves // 24)  # later in a round, another
            said[seat] = line._replace(choice=choice, made=(view.round, moves), color=color)
    return list(said.values())


def characters(view: MatchView) -> set[int]:
    """The seats of our own three. A person who has left is stood in for, but not spoken for."""
    ours = (each for each in view.players if each.computer and not each.away)
    return {each.player for each in ours if each.name in CHARACTERS}


def remark(view: MatchView, seat: int, occasion: str) -> Remark | None:
    """If a character sits there. Lines take turns by round, and who dealt first sets the start."""
    if seat not in characters(view):
        return None
    opener = zlib.crc32(ascii(view.names[_first_dealer(view)]).encode())
    return Remark(seat, f"{view.names[seat]}.{occasion}", opener + view.round)


def _first_dealer(view: MatchView) -> int:
    return ((view.dealer or 0) - view.deals_passed) % SEATS


def _occasions(view: MatchView) -> Iterator[tuple[int, str, int, Color | None]]:
    """Who might speak, of what, after how many moves, and the colour in force. Oldest first."""
    if view.dealer is None:
        return
    if view.score:
        yield *_last_word(view, view.score.winner), view.moves_made, None
        return
    moves = view.last_moves
    if view.moves_made < LASTS and not (view.owed or any(move.owed for move in moves)):
        if view.round == 1:
            yield _someone(view, 0), "hello", 0, None
        else:
            yield view.dealer, "streak" if streak(view) else "deals", 0, None
    for place in range(len(moves))[-LASTS:]:
        move, later = moves[place], moves[place + 1 :]
        number = view.moves_made - len(later)
        held = view.hand_sizes[move.seat]
        held += sum(bool(each.card) - each.taken for each in later if each.seat == move.seat)
        turns = sum(bool(each.card and each.card.glyph is Glyph.REVERSE) for each in later)
        following = (move.seat + (view.direction or 1) * (-1) ** turns) % SEATS
        if move.card and held == 1:
            yield move.seat, "last", number, None
            yield _someone(view, number, but=move.seat), "alarm", number, None
        elif move.card and move.card.glyph is Glyph.SKIP:
            yield following, "skipped", number, None
        elif occasion := _occasion(move, moves[place - 1] if place else None):
            yield move.seat, occasion, number, move.color


def _occasion(move: Sighting, before: Sighting | None) -> str:
    if move.card is None:
        return "swamped" if move.taken >= SWAMPED else "hit" if move.owed else "draws"
    if move.card is GIFT_OF_FOUR:
        return "four"
    if move.card.glyph is Glyph.GIFT:
        return "adds" if before and before.card and before.card.glyph is Glyph.GIFT else "gift"
    return {Glyph.REVERSE: "reverse", Glyph.CHANGE: "change"}.get(move.card.glyph, "")


def _last_word(view: MatchView, winner: int) -> tuple[int, str]:
    if remark(view, winner, "won"):
        return winner, "won"
    close = (seat for seat, size in enumerate(view.hand_sizes) if size == 1)
    speakers = ((seat, "close") for seat in close if remark(view, seat, "close"))
    return next(speakers, (_someone(view, view.round, but=winner), "lost"))


def _someone(view: MatchView, lot: int, but: int | None = None) -> int:
    """A character, counting from the dealer's left."""
    others = characters(view) - {but}
    seats = sorted(others, key=lambda seat: (seat - (view.dealer or 0) - 1) % SEATS) or [0]
    return seats[lot % len(seats)]
