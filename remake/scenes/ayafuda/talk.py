"""This module decides each player's mood and what the computer characters say.

Both depend only on the public part of one view. So they reveal no hidden card, and a replay shows
the same at a position however it got there.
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
REMARK_MOVES = 3  # a remark stays for this many moves
SWAMPED_CARDS = 6  # taking at least this many cards at once always gets a remark

# Each of these occasions gets a remark once in this many times. Others get one every time.
_ONE_TIME_IN = {"last": 2, "four": 2, "adds": 2, "deals": 2, "hit": 4, "change": 4, "gift": 5}
_ONE_TIME_IN |= {"skipped": 5, "alarm": 5, "reverse": 6, "draws": 16}
# A line breaks after punctuation if it can, and otherwise at a space.
_BREAKS = re.compile(r"[,.!?…] |[、，。！？…]+(?=\w)"), re.compile(" ")


class Remark(NamedTuple):
    """A remark is something that a player says in a speech balloon."""

    seat: int
    key: str  # names a string that holds several alternative lines
    choice: int = 0  # which of those lines is said
    made: tuple[int, int] = (0, 0)  # the round, and the number of moves made in it
    color: Color | None = None

    def text(self, words: Words, width: int) -> str:
        lines = words(self.key, color=self.color and color_name(words, self.color)).splitlines()
        return _wrap_evenly(words, lines[self.choice % len(lines)], width)


@lru_cache(32)
def _wrap_evenly(words: Words, text: str, width: int) -> str:
    """Wrap text to a width. Two lines are made as even as possible, and break at punctuation."""
    lines = words.wrap(text, width, bold=True)
    if len(lines) != 2:
        return "\n".join(lines)
    for places in _BREAKS:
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
    """Return how many rounds in a row the dealer had won as dealer before this round."""
    dealer, run = _first_dealer(view), 0
    for score in view.scores[: view.round - 1]:
        dealer, run = (dealer, run + 1) if score.winner == dealer else ((dealer + 1) % SEATS, 0)
    return run


def remarks(view: MatchView) -> list[Remark]:
    """Return the remarks that are showing, at most one for each seat, with the latest last."""
    said: dict[int, Remark] = {}
    for seat, occasion, moves, color in _occasions(view):
        roll = zlib.crc32(f"{view.round} {moves} {sorted(view.totals)} {occasion}".encode())
        line = remark(view, seat, occasion)
        if line and roll % _ONE_TIME_IN.get(occasion, 1) == 0:
            said.pop(seat, None)
            # Later in a round, the same occasion gets a different line.
            choice = line.choice + (0 if view.score else moves // 24)
            said[seat] = line._replace(choice=choice, made=(view.round, moves), color=color)
    return list(said.values())


def characters(view: MatchView) -> set[int]:
    """Return the seats of the computer characters, leaving out any that play for a person."""
    computers = (each for each in view.players if each.computer and not each.away)
    return {each.player for each in computers if each.name in CHARACTERS}


def remark(view: MatchView, seat: int, occasion: str) -> Remark | None:
    """Return a seat's remark for an occasion, or None if no computer character sits there.

    Each round uses the next of the alternative lines. The first dealer's name decides which line
    comes first.
    """
    if seat not in characters(view):
        return None
    offset = zlib.crc32(ascii(view.names[_first_dealer(view)].text).encode())
    return Remark(seat, f"{view.names[seat].text}.{occasion}", offset + view.round)


def _first_dealer(view: MatchView) -> int:
    return ((view.dealer or 0) - view.deals_passed) % SEATS


def _occasions(view: MatchView) -> Iterator[tuple[int, str, int, Color | None]]:
    """Yield the seat, occasion, move number and colour of each recent reason to speak."""
    if view.dealer is None:
        return
    if view.score:
        yield *_round_end_remark(view, view.score.winner), view.moves_made, None
        return
    moves = view.last_moves
    if view.moves_made < REMARK_MOVES and not (view.owed or any(move.owed for move in moves)):
        if view.round == 1:
            yield _pick_character(view, 0), "hello", 0, None
        else:
            yield view.dealer, "streak" if streak(view) else "deals", 0, None
    for place in range(len(moves))[-REMARK_MOVES:]:
        move, later = moves[place], moves[place + 1 :]
        number = view.moves_made - len(later)
        held = view.hand_sizes[move.seat]
        for each in later:  # undo the seat's later moves, to get its hand's size after this one
            if each.seat == move.seat:
                held += (1 if each.card else 0) - each.taken
        reversals = sum(1 for each in later if each.card and each.card.glyph is Glyph.REVERSE)
        next_seat = (move.seat + (view.direction or 1) * (-1) ** reversals) % SEATS
        if move.card and held == 1:
            yield move.seat, "last", number, None
            yield _pick_character(view, number, excluding=move.seat), "alarm", number, None
        elif move.card and move.card.glyph is Glyph.SKIP:
            yield next_seat, "skipped", number, None
        elif occasion := _occasion(move, moves[place - 1] if place else None):
            yield move.seat, occasion, number, move.color


def _occasion(move: Sighting, before: Sighting | None) -> str:
    if move.card is None:
        return "swamped" if move.taken >= SWAMPED_CARDS else "hit" if move.owed else "draws"
    if move.card is GIFT_OF_FOUR:
        return "four"
    if move.card.glyph is Glyph.GIFT:
        return "adds" if before and before.card and before.card.glyph is Glyph.GIFT else "gift"
    return {Glyph.REVERSE: "reverse", Glyph.CHANGE: "change"}.get(move.card.glyph, "")


def _round_end_remark(view: MatchView, winner: int) -> tuple[int, str]:
    """Return the seat that speaks when a round ends, and the occasion that it speaks of."""
    if remark(view, winner, "won"):
        return winner, "won"
    close = (seat for seat, size in enumerate(view.hand_sizes) if size == 1)
    speakers = ((seat, "close") for seat in close if remark(view, seat, "close"))
    return next(speakers, (_pick_character(view, view.round, excluding=winner), "lost"))


def _pick_character(view: MatchView, index: int, excluding: int | None = None) -> int:
    """Return the seat of the `index`th computer character, counting from the dealer's left."""
    others = characters(view) - {excluding}
    seats = sorted(others, key=lambda seat: (seat - (view.dealer or 0) - 1) % SEATS) or [0]
    return seats[index % len(seats)]
