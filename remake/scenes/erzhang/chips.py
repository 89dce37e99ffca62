"""Draw the chips: thrown onto their piles, and at the end flying to those who won them."""

from itertools import islice

from remake.scenes.erzhang.layout import BANK_PLATE, OWN_PLATE, PLAYERS
from remake.scenes.erzhang.picture import PAY_AT, PAY_TAKES, Picture, ShownRound
from remake.scenes.erzhang.pieces import lying_chip, pile_shadow
from remake.scenes.erzhang.piles import FLIGHT, Pile, chips_for
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, ease

_MOST_FOR_A_WINNER = 8
_SWEEP = 0.4  # of the payment: the bank takes, and only then does it pay


def draw_chips(canvas: Canvas, picture: Picture, paying: bool = True) -> None:
    part = (picture.seconds - PAY_AT) / PAY_TAKES
    if not (paying and picture.shown and part > 0):
        _draw_piles(canvas, picture)
    elif part < 1:
        _draw_payment(canvas, picture, picture.shown, part)


def player_position(picture: Picture, player: int | None) -> Point:
    """Where a player's chips come from and go to."""
    if player == picture.banker:
        return BANK_PLATE.x + 76, BANK_PLATE.y + 30
    if player == picture.view.you:
        return OWN_PLATE.x + 76, OWN_PLATE.y + 30
    lines = (line for listed, line in picture.player_rows if listed == player)
    return PLAYERS.right - 30, next((line.center[1] for line in lines), PLAYERS.bottom)


def _draw_piles(canvas: Canvas, picture: Picture) -> None:
    flying = []
    for piles in picture.piles.on.values():
        for pile in _from_the_back(piles):
            if pile.chips[0].lands <= picture.now:
                canvas.stamp(pile_shadow(), pile.foot[0] - 9, pile.foot[1] - 4)
            for level, chip in enumerate(pile.chips):
                if chip.lands <= picture.now:
                    _draw_chip(canvas, pile.spot(level), chip.value, level)
                else:
                    flying.append((chip, pile.spot(level)))
    for chip, spot in flying:
        if (part := 1 - (chip.lands - picture.now) / FLIGHT) >= 0:
            _draw_chip(
                canvas, _between(player_position(picture, chip.player), spot, part), chip.value
            )


def _draw_payment(canvas: Canvas, picture: Picture, shown: ShownRound, part: float) -> None:
    bank = player_position(picture, picture.banker)
    homes = {player: player_position(picture, player) for player in shown.payouts}
    for area, piles in picture.piles.on.items():
        lost = shown.outcomes[area] < 0
        for pile in _from_the_back(piles):
            for level, chip in enumerate(pile.chips):
                leaves = 0.015 * (len(pile.chips) - level) + (0 if lost else _SWEEP)
                if (gone := (part - leaves) / 0.3) < 1:
                    goal = bank if lost else homes[chip.player]
                    _draw_chip(canvas, _between(pile.spot(level), goal, gone), chip.value, level)
    for player, payout in shown.payouts.items():
        if player != picture.banker:
            for place, value in enumerate(islice(chips_for(payout), _MOST_FOR_A_WINNER)):
                if 0 < (gone := (part - _SWEEP - 0.035 * place) / 0.35) < 1:
                    _draw_chip(canvas, _between(bank, homes[player], gone), value)


def _from_the_back(piles: list[Pile]) -> list[Pile]:
    return sorted((pile for pile in piles if pile.chips), key=lambda pile: pile.foot[1])


def _between(start: Point, goal: Point, part: float) -> Point:
    """A chip is tossed, not slid."""
    if part <= 0:
        return start
    part = ease(part)
    x, y = start[0] + (goal[0] - start[0]) * part, start[1] + (goal[1] - start[1]) * part
    return round(x), round(y - 60 * part * (1 - part))


def _draw_chip(canvas: Canvas, spot: Point, value: int, level: int = 0) -> None:
    canvas.stamp(lying_chip(value, level % 2), spot[0] - 12, spot[1] - 6)
