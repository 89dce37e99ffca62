"""Draws the staked chips as they fly onto their piles, lie there, and are paid out."""

from itertools import islice

from remake.scenes.erzhang.layout import BANK_PLATE, OWN_PLATE, PLAYERS
from remake.scenes.erzhang.picture import Picture, ShownRound
from remake.scenes.erzhang.pieces import lying_chip, pile_shadow
from remake.scenes.erzhang.piles import FLIGHT, Pile, chips_for
from remake.scenes.erzhang.timing import PAY_AT, PAY_TAKES
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, ease

_MAX_CHIPS_PER_WINNER = 8
_COLLECTING = 0.4  # the fraction of the payment in which the bank collects, before it pays


def draw_chips(canvas: Canvas, picture: Picture, paying: bool = True) -> None:
    """Draw the chips. If `paying` is False, they stay on their piles after the round."""
    progress = (picture.seconds - PAY_AT) / PAY_TAKES
    if not (paying and picture.shown and progress > 0):
        _draw_piles(canvas, picture)
    elif progress < 1:
        _draw_payment(canvas, picture, picture.shown, progress)


def player_position(picture: Picture, player: int | None) -> Point:
    """Return the point on screen that a player's chips fly from and to."""
    if player == picture.banker:
        return BANK_PLATE.x + 76, BANK_PLATE.y + 30
    if player == picture.view.you:
        return OWN_PLATE.x + 76, OWN_PLATE.y + 30
    lines = (line for listed, line in picture.player_rows if listed == player)
    return PLAYERS.right - 30, next((line.center[1] for line in lines), PLAYERS.bottom)


def _draw_piles(canvas: Canvas, picture: Picture) -> None:
    flying = []
    for piles in picture.piles.on.values():
        for pile in _back_to_front(piles):
            if pile.chips[0].lands_at <= picture.now:
                canvas.stamp(pile_shadow(), pile.base[0] - 9, pile.base[1] - 4)
            for level, chip in enumerate(pile.chips):
                if chip.lands_at <= picture.now:
                    _draw_chip(canvas, pile.spot(level), chip.value, level)
                else:
                    flying.append((chip, pile.spot(level)))
    for chip, spot in flying:
        if (progress := 1 - (chip.lands_at - picture.now) / FLIGHT) >= 0:
            start = player_position(picture, chip.player)
            _draw_chip(canvas, _along_arc(start, spot, progress), chip.value)


def _draw_payment(canvas: Canvas, picture: Picture, shown: ShownRound, progress: float) -> None:
    bank = player_position(picture, picture.banker)
    positions = {player: player_position(picture, player) for player in shown.payouts}
    for area, piles in picture.piles.on.items():
        lost = shown.outcomes[area] < 0
        for pile in _back_to_front(piles):
            for level, chip in enumerate(pile.chips):
                starts = 0.015 * (len(pile.chips) - level) + (0 if lost else _COLLECTING)
                if (flown := (progress - starts) / 0.3) < 1:
                    goal = bank if lost else positions[chip.player]
                    _draw_chip(canvas, _along_arc(pile.spot(level), goal, flown), chip.value, level)
    for player, payout in shown.payouts.items():
        if player != picture.banker:
            for place, value in enumerate(islice(chips_for(payout), _MAX_CHIPS_PER_WINNER)):
                if 0 < (flown := (progress - _COLLECTING - 0.035 * place) / 0.35) < 1:
                    _draw_chip(canvas, _along_arc(bank, positions[player], flown), value)


def _back_to_front(piles: list[Pile]) -> list[Pile]:
    return sorted((pile for pile in piles if pile.chips), key=lambda pile: pile.base[1])


def _along_arc(start: Point, goal: Point, progress: float) -> Point:
    """Return where a tossed chip is, as `progress` goes from 0 at `start` to 1 at `goal`."""
    if progress <= 0:
        return start
    progress = ease(progress)
    x, y = start[0] + (goal[0] - start[0]) * progress, start[1] + (goal[1] - start[1]) * progress
    return round(x), round(y - 60 * progress * (1 - progress))


def _draw_chip(canvas: Canvas, spot: Point, value: int, level: int = 0) -> None:
    canvas.stamp(lying_chip(value, level % 2), spot[0] - 12, spot[1] - 6)
