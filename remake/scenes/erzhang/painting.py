"""Draw the Erzhang table: the bank, the six areas and the showing of a round."""

from functools import lru_cache
from random import Random

from remake.erzhang import DOORS, Area, Bet, Round, rank
from remake.erzhang.bets import CHIPS
from remake.erzhang.hands import reason
from remake.scenes.amounts import signed
from remake.scenes.card_backs import card_back, draw_turning
from remake.scenes.erzhang import picture as when
from remake.scenes.erzhang.layout import (
    AREA_KEYS,
    AREAS,
    BANK_TRAY,
    CARD,
    DICE,
    HANDS,
    OWN_TRAY,
    PLAYERS,
    card_rect,
    stack_rect,
)
from remake.scenes.erzhang.panels import draw_panels
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import CLOTHS, Cloth, card_face, die, draw_chip
from remake.scenes.trays import draw_plate, draw_tray
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect, ease
from remake.toolbox.palette import BLACK, CREAM, GOLD, SILVER, WHITE, rgb

BRASS, PALE_GREEN, BRIGHT = rgb(0xCC9933), rgb(0x99CC99), rgb(0xFFFF66)
OUTCOMES = {1: ("win", BRIGHT), 0: ("returned", WHITE), -1: ("lose", rgb(0xFF9999))}
_TITLES = dict(zip(AREAS, ("顺门", "桥", "地门", "角", "天门", "角"), strict=True))
_MOST_CHIPS = 120  # a record may hold thousands of bets


def draw_room(canvas: Canvas, picture: Picture, keys: bool = False) -> None:
    cloth = CLOTHS.get(picture.view.cloth, CLOTHS["cloth_blue"])
    canvas.fill(DESK, cloth.ground)
    _draw_bank(canvas, picture)
    _draw_own_tray(canvas, picture)
    draw_panels(canvas, picture)
    won = picture.round.won if picture.round and picture.reached(when.VERDICT) else None
    for key, area in AREA_KEYS.items():
        outcome = area.outcome(won) if won else None
        _draw_area(canvas, area, cloth, outcome, key.upper() * keys)
    _draw_chips(canvas, picture, won)
    for area in AREAS:
        _draw_stakes(canvas, area, picture)
    if picture.round:
        _draw_dice(canvas, picture.round, picture.seconds)
        _draw_hands(canvas, picture, picture.round)


def _draw_bank(canvas: Canvas, picture: Picture) -> None:
    words, banker, coins = canvas.words, picture.view.banker, picture.coins
    draw_tray(canvas, BANK_TRAY, lit=banker is not None and banker == picture.view.you)
    name = words("room.house") if banker is None else words.name(picture.names[banker])
    figure = "" if banker is None else f"{coins[banker]:,}"
    draw_plate(canvas, Rect(14, 35, 130, 18), f"庄 {name}", figure)
    if picture.view.headroom is not None and not picture.round:
        canvas.text(16, 62, words("room.headroom"), PALE_GREEN)
        canvas.text(16, 79, f"{picture.view.headroom:,}", WHITE)

    waiting = sum(not picture.reached(when.DEAL_AT + when.DEAL_GAP * stack) for stack in range(4))
    for place in range(picture.view.stacks_left + (waiting if picture.round else 0)):
        rect = stack_rect(place)
        for depth in 4, 0:
            canvas.stamp(card_back(rect.w, rect.h, picture.view.back), rect.x, rect.y + depth)


def _draw_own_tray(canvas: Canvas, picture: Picture) -> None:
    words, round = canvas.words, picture.round
    draw_tray(canvas, OWN_TRAY)
    you = picture.view.you
    if you is None:
        return
    name, coins = words.name(picture.names[you]), picture.coins[you]
    draw_plate(canvas, Rect(14, 411, 114, 18), name, f"{coins:,}")
    staked = sum(bet.amount for bet in picture.bets if bet.player == you)
    line = Rect(16, 433, 116, 16)
    if round and picture.reached(when.VERDICT) and you in round.players:
        delta = round.payouts[you]
        ink = OUTCOMES[(delta > 0) - (delta < 0)][1]
        canvas.label(line, words("room.this_round", amount=signed(delta)), ink, "left")
    elif staked:
        canvas.label(line, words("room.staked", amount=f"{staked:,}"), WHITE, "left")
    canvas.label(
        line.moved(0, 17), words("room.rounds", n=picture.rounds_played), PALE_GREEN, "left"
    )


def _draw_area(canvas: Canvas, area: Area, cloth: Cloth, outcome: int | None, key: str) -> None:
    words, rect, lit = canvas.words, AREAS[area], outcome == 1
    canvas.stamp(_area(area, cloth, lit), rect.x, rect.y)
    canvas.text(rect.right - 8, rect.y + 4, key, cloth.print, "right")
    if outcome is None:
        canvas.text(rect.x + 8, rect.y + 4, words(f"area.{area.name.lower()}"), cloth.print)
    else:
        label, ink = OUTCOMES[outcome]
        canvas.text(rect.x + 8, rect.y + 4, words(f"room.{label}"), ink, bold=True)


@lru_cache(maxsize=24)
def _area(area: Area, cloth: Cloth, lit: bool) -> Canvas:
    sprite = Canvas(*AREAS[area][2:])
    sprite.fill(sprite.rect, BRIGHT if lit else BRASS, 9)
    sprite.fill(sprite.rect.inset(2), cloth.lit if lit else cloth.ground, 7)
    x, y = sprite.rect.center
    brush(sprite, (x, y - 3), "doors", _TITLES[area], cloth.print)
    return sprite


def _draw_stakes(canvas: Canvas, area: Area, picture: Picture) -> None:
    bets = [bet for bet in picture.bets if bet.area is area]
    if bets:
        text = f"{sum(bet.amount for bet in bets):,}"
        if own := sum(bet.amount for bet in bets if bet.player == picture.view.you):
            text = canvas.words("room.with_yours", total=text, own=f"{own:,}")
        rect = AREAS[area]
        canvas.label(
            Rect(rect.x + 4, rect.bottom - 19, rect.w - 8, 16), text, BRIGHT if own else WHITE
        )


@lru_cache(maxsize=1024)
def _spot(player: int, nth: int, area: Area) -> Point:
    """Where a chip lands: anywhere but on the area's name and its figures."""
    random, rect = Random(f"{player}/{nth}/{area}"), AREAS[area]
    name = Rect.around(rect.center, 32 * len(_TITLES[area]) + 14, 48)
    while True:
        x = rect.x + 13 + int(random.random() * (rect.w - 26))
        y = rect.y + 26 + int(random.random() * (rect.h - 52))
        if not name.holds((x, y)):
            return x, y


def _between(start: Point, goal: Point, part: float) -> Point:
    return Rect(*start, 0, 0).toward(Rect(*goal, 0, 0), ease(part))[:2]


def _chips(picture: Picture) -> list[tuple[int, Bet]]:
    """Each summed bet as a few chips, the largest first, and each chip's number among them."""
    chips = []
    for bet in picture.bets[-_MOST_CHIPS:]:
        left = bet.amount - sum(
            each.amount
            for each, _ in picture.flying
            if (each.player, each.area) == (bet.player, bet.area)
        )
        for nth in range(1, 5):
            if left > 0:
                value = max(chip for chip in CHIPS if chip <= left)
                chips.append((nth, Bet(bet.player, bet.area, value)))
                left -= value
    return chips


def _draw_chips(canvas: Canvas, picture: Picture, won: dict[Area, bool] | None) -> None:
    paying = (picture.seconds - when.PAY_AT) / when.PAY_TAKES if won else 0
    for bet, age in picture.flying:
        goal = _spot(bet.player, 1, bet.area)
        draw_chip(canvas, _between(_home(picture, bet), goal, age / when.BET_FLIES), bet.amount)
    for nth, bet in _chips(picture):
        spot = _spot(bet.player, nth, bet.area)
        if not won or paying <= 0 or picture.chips_stay:
            draw_chip(canvas, spot, bet.amount)
        elif paying < 1:
            _draw_payment(canvas, bet, _home(picture, bet), spot, bet.area.outcome(won), paying)


def _draw_payment(
    canvas: Canvas, bet: Bet, home: Point, spot: Point, outcome: int, part: float
) -> None:
    """First the bank takes and pays; then what is left goes home."""
    bank, beside = (80, 44), (spot[0] + 3, spot[1] - 3)
    if part >= 0.5:
        if outcome >= 0:
            for start in (spot, beside)[: outcome + 1]:
                draw_chip(canvas, _between(start, home, 2 * part - 1), bet.amount)
    elif outcome < 0:
        draw_chip(canvas, _between(spot, bank, 2 * part), bet.amount)
    else:
        for at in (spot, _between(bank, beside, 2 * part))[: outcome + 1]:
            draw_chip(canvas, at, bet.amount)


def _home(picture: Picture, bet: Bet) -> Point:
    return (70, 420) if bet.player == picture.view.you else (PLAYERS.x, PLAYERS.center[1])


def _draw_dice(canvas: Canvas, round: Round, seconds: float) -> None:
    rolled = min(seconds / when.DICE_STOP, 1)
    for place, ((x, y), number) in enumerate(zip(DICE, round.dice, strict=True)):
        left = (1 - rolled) ** 2
        tumbles = int(left * (14 + 3 * place))
        hop = abs(tumbles % 4 - 2) * 9 * left
        face = die((number - 1 + tumbles * (5 - 4 * place)) % 6 + 1)
        canvas.stamp(face, int(x - 11 - 170 * left), int(y - 11 - hop))
    if rolled == 1:
        first = round.takers[0]
        side = canvas.words(f"door.{first.name.lower() if first else 'banker'}")
        text = canvas.words("room.takes_first", n=sum(round.dice), side=side)
        canvas.label(Rect(262, 86, 144, 16), text, PALE_GREEN, "right")


def _draw_hands(canvas: Canvas, picture: Picture, round: Round) -> None:
    words, back = canvas.words, card_back(*CARD, picture.view.back)
    for order, (side, hand) in enumerate(round.hands.items()):
        dealt = (picture.seconds - when.DEAL_AT - when.DEAL_GAP * order) / when.DEAL_TAKES
        turned = min(max((picture.seconds - when.REVEALS[side]) / when.REVEAL_TAKES, 0), 1)
        if dealt < 0:
            continue
        stack = stack_rect(picture.view.stacks_left + 3 - order)
        for place, card in enumerate(hand):
            rect = stack.toward(card_rect(side, place), ease(dealt))
            draw_turning(canvas, rect, back, card_face(card), turned)
        if turned < 1:
            continue
        x, y = HANDS[side]
        name = words(f"hand.{rank(hand).kind}")
        if side is None:
            canvas.label(Rect(x - 16, y + 57, 100, 15), name, BRIGHT)
        else:
            canvas.label(Rect(x + 71, y, 88, 15), name, CREAM, "left", bold=True)
    if picture.reached(when.VERDICT):
        for door in DOORS:
            _draw_verdict(canvas, round, door)


def _draw_verdict(canvas: Canvas, round: Round, door: Area) -> None:
    hands, (x, y) = round.hands, HANDS[door]
    label, ink = OUTCOMES[door.outcome(round.won)]
    why = canvas.words(f"why.{label}_{reason(hands[door], hands[None])}")
    canvas.text(x + 71, y + 15, canvas.words(f"room.{label}"), ink, bold=True)
    canvas.paragraph(x + 71, y + 30, 88, why, SILVER)


def draw_timer(canvas: Canvas, center: Point, seconds: int, urgent: bool) -> None:
    canvas.disc(center, 19, BLACK)
    canvas.disc(center, 18, GOLD)
    canvas.disc(center, 16, WHITE)
    brush(canvas, center, "figures", str(seconds), rgb(0xCC0000) if urgent else BLACK)
