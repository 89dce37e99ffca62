"""This module times the portraits' blinks, their moving mouths and their speech balloons."""

from typing import NamedTuple

from remake.ayafuda.events import SEATS
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.talk import Remark
from remake.scenes.portraits import Frame, frame_at

SPEAKING, SHOWN = 56, 220  # ticks that a mouth moves, and ticks that a balloon stays


class Faces(NamedTuple):
    """Says which speech balloons to draw, and whether each portrait is blinking or talking."""

    speech: tuple[Remark, ...] = ()
    frames: tuple[Frame, ...] = (Frame.STILL,) * SEATS


class FaceClock:
    """Times the portraits' blinking and talking, and keeps the current state in `faces`."""

    def __init__(self) -> None:
        self.faces = Faces()
        self._ticks = 0
        self._began: dict[Remark, int] = {}
        self._phrases: dict[int, Remark] = {}  # each person's latest phrase, by seat

    def say(self, seat: int, key: str) -> None:
        """Show a person's chat phrase in a balloon, even if computer players' remarks are off."""
        self._phrases.pop(seat, None)
        self._phrases[seat] = Remark(seat, key, made=(0, self._ticks))

    def tick(self, table: Picture, talk: bool, ticks: int) -> bool:
        """Advance the clock by `ticks`, and return True if any face or balloon changed."""
        now = self._ticks = self._ticks + ticks
        remarks = *(table.remarks if talk else ()), *self._phrases.values()
        self._began = {remark: self._began.get(remark, now) for remark in remarks}
        ages = {remark: now - began for remark, began in self._began.items()}
        speaking = [remark.seat for remark, age in ages.items() if age < SPEAKING]
        speech = tuple(remark for remark, age in ages.items() if age < SHOWN)
        frames = (frame_at(now, who, seat in speaking) for seat, who in enumerate(table.portraits))
        before, self.faces = self.faces, Faces(speech, tuple(frames))
        return self.faces != before
