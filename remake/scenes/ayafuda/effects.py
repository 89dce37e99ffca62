"""The big moments: bursts, a band that cuts in, going out, and the coins that cross the table."""

import math
from functools import lru_cache

from remake.ayafuda.events import SEATS
from remake.ayafuda.round import CLOCKWISE
from remake.scenes.ayafuda.art import (
    BROWN,
    FIGURE_WIDTH,
    LEMON,
    art,
    draw_figure,
    draw_raised,
    film,
    headline,
    mirrored,
    stamp_around,
)
from remake.scenes.ayafuda.layout import BOTTOM, CLOTH, FIELD, HANDS, PLATES, RIGHT, TOP
from remake.scenes.ayafuda.picture import Callout, Effect, Picture
from remake.scenes.portraits import Mood, framed
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect, ease
from remake.toolbox.palette import BLACK, CREAM, GOLD, RED, WHITE, rgb
from remake.toolbox.words import Words

SCROLL = Rect(167, 228, 308, 117)
_BAND = Rect(CLOTH.x, 238, CLOTH.w, 76)
_BURSTS = ((320, 392), (104, 224), (388, 80), (536, 224))  # by side, clear of the faces
_BLUE, _CRIMSON = rgb(0x003399), rgb(0x880000)
_COINS = 5  # from each loser


def draw_callout(canvas: Canvas, table: Picture, callout: Callout) -> None:
    moment, seat, n, part = callout
    if moment in (Effect.LAST_CARD, Effect.STREAK):
        _draw_cut_in(canvas, table, callout)
    elif moment is Effect.PAYING:
        _draw_coins(canvas, table, part)
    else:
        center = (320, 294) if moment is Effect.REVERSE else _BURSTS[table.side(seat)]
        sprite = _burst(canvas.words, moment, n)
        place = Rect.around(center, *sprite.rect[2:]).kept_in(DESK)
        size = 0.4 + 4 * part if part < 0.2 else max(1.6 - 2 * part, 1)  # it pops, and settles
        w, h = round(place.w * size), round(place.h * size)
        canvas.stretch(sprite, Rect.around(place.center, w, h))


def draw_arrows(canvas: Canvas, table: Picture) -> None:
    """The way that play goes round. At a reversal they whirl."""
    callout, arrows = table.callout, art("arrows")
    if callout and callout.moment is Effect.REVERSE:
        arrows = film("whirl", 6, round(18 * ease(callout.part)))
    stamp_around(canvas, arrows if table.direction == CLOCKWISE else mirrored(arrows), FIELD.center)


@lru_cache(32)
def _burst(words: Words, moment: Effect, n: int) -> Canvas:
    """A 贈's grows with the cards owed, and has a parcel for every two of them."""
    gift = moment in (Effect.GIFT, Effect.GIFT_OF_FOUR)
    kinds = {Effect.GIFT: min(n // 2 - 1, 3), Effect.GIFT_OF_FOUR: "colors"}
    burst = art(f"burst-{kinds.get(moment, 0 if moment in (Effect.TAKE, Effect.PASS) else 'blue')}")
    sprite = Canvas(burst.rect.w, burst.rect.h + 10 * gift, words)
    sprite.stamp(burst, 0, 0)
    x, y = burst.rect.center
    if gift:
        left = x - (40 + FIGURE_WIDTH * len(f"+{n}")) // 2
        for dx, dy, ink in (1, 1, WHITE), (-1, -1, WHITE), (0, 0, BLACK):
            brush(sprite, (left + 20 + dx, y - 4 + dy), "medium", "贈", ink)
        draw_figure(sprite, (x + 19, y - 4), f"+{n}")
        parcels = n // 2
        for parcel in range(parcels):
            across = round((parcel - (parcels - 1) / 2) * min(27, 150 / parcels))
            stamp_around(sprite, art("parcel"), (x + across, y + 32 + parcel % 2 * 3))
        return sprite
    if moment is Effect.TAKE:
        brush(sprite, (x - 1, y - 10), "small", "贈", RED)
        y += 13
    elif moment is not Effect.PASS:
        brush(sprite, (x - 1, y - 11), "large", "跳" if moment is Effect.SKIP else "逆", _BLUE)
        y += 23
    line = Rect.around((x - 1, y - 1), burst.rect.w, 16)
    sprite.label(line, words(f"callout.{moment}", n=n), bold=True)
    return sprite


def _draw_cut_in(canvas: Canvas, table: Picture, callout: Callout) -> None:
    """It sweeps in from its player's side of the table, waits, and sweeps on."""
    moment, seat, n, part = callout
    band = _band(canvas.words, moment, n, table.names[seat], table.portraits[seat])
    away = ease(1 - part / 0.18) - ease((part - 0.86) / 0.14)
    way = 1 if table.side(seat) == RIGHT else -1
    with canvas.clipped(CLOTH):
        canvas.stamp(band, _BAND.x + round(way * away * _BAND.w), _BAND.y)


@lru_cache(16)
def _band(words: Words, moment: Effect, n: int, name: str, who: str) -> Canvas:
    last = moment is Effect.LAST_CARD
    sprite = Canvas(_BAND.w, _BAND.h, words)
    sprite.fill(sprite.rect, BLACK)
    sprite.fill(sprite.rect.inset(0, 1), GOLD)
    sprite.fill(sprite.rect.inset(0, 4), BLACK)
    body, streaks = (RED, rgb(0xFF6633)) if last else (rgb(0x663399), rgb(0x9966CC))
    sprite.fill(sprite.rect.inset(0, 5), body)
    for step in range(1, 6):
        with sprite.dithered(step / 7):
            sprite.fill(Rect(0, 41 + 5 * step, _BAND.w, 5), _CRIMSON if last else rgb(0x330066))
    for row in range(12):
        sprite.fill(Rect(row * 137 % _BAND.w - 20, 9 + 5 * row, 40 + row * 53 % 70, 1), streaks)
    sprite.fill(Rect(22, 6, 64, 64), GOLD)
    sprite.stamp(framed(who, Mood.TENSE if last else Mood.PLEASED), 24, 8)
    stamp_around(sprite, art("last-card" if last else "dealer"), (80, 59))
    draw_raised(sprite, Rect(90, 10, _BAND.w - 96, 16), words.name(name), CREAM)
    text = headline(words, words(f"callout.{moment}", n=n), LEMON, BLACK)
    stamp_around(sprite, text, (87 + (_BAND.w - 90) // 2, 46))
    return sprite


def _draw_coins(canvas: Canvas, table: Picture, part: float) -> None:
    assert table.winner is not None
    goal = PLATES[table.side(table.winner)].face
    for seat in set(range(SEATS)) - {table.winner}:
        for coin in range(_COINS):
            flown = part * 1.6 - 0.6 * coin / (_COINS - 1)
            if 0 < flown < 1:
                x, y = PLATES[table.side(seat)].face.toward(goal, ease(flown)).center
                # Each stream bends toward the middle of the table.
                bend = math.sin(flown * math.pi) * 0.4
                at = round(x + (320 - x) * bend), round(y + (220 - y) * bend)
                stamp_around(canvas, film("coin", 3, round(flown * 12)), at)


def draw_glory(canvas: Canvas, table: Picture) -> None:
    """Under the winning card. Rays and confetti are for one's own win alone."""
    if table.winner == table.you:
        with canvas.clipped(CLOTH):
            canvas.stamp(film("glory", 2, int(8 * table.going_out)), 140, 124)
            draw_confetti(canvas, CLOTH, table.going_out)


def draw_confetti(canvas: Canvas, rect: Rect, part: float) -> None:
    """Two layers that fall at their own speeds, and come to rest."""
    for layer in range(2):
        sprite = film("confetti", 2, layer)
        y = rect.y - round((1 - part) ** (2 + layer) * sprite.rect.h)
        for x in range(rect.x, rect.right, sprite.rect.w + 8):
            canvas.stamp(sprite, x, y)


def draw_winning_ring(canvas: Canvas) -> None:
    canvas.box(FIELD.inset(-4), GOLD, BROWN, 8)
    canvas.fill(FIELD.inset(-1), LEMON, 5)


def draw_scroll(canvas: Canvas, table: Picture) -> None:
    """上がり unrolls: across the cloth for one's own win, and else where the winner's hand was."""
    assert table.winner is not None
    side, own = table.side(table.winner), table.winner == table.you
    hanging = side not in (BOTTOM, TOP)
    sprite = art("scroll-own" if own else "scroll-hanging" if hanging else "scroll-across")
    rect = SCROLL if own else Rect.around(HANDS[side].center, *sprite.rect[2:]).moved(1, 1)
    rolled = 1 - ease(table.going_out / 0.4)
    roller = 12
    ends: tuple[tuple[Rect, Point], ...]
    if hanging:
        gap = round(rolled * (rect.h - 2 * roller))
        foot = Rect(rect.x, rect.bottom - roller - gap, rect.w, roller)
        ends = (rect._replace(h=rect.h - gap), (0, 0)), (foot, (0, -gap))
    else:
        gap = round(rolled * (rect.w / 2 - roller))
        left = Rect(rect.x + gap, rect.y, roller, rect.h)
        right = left._replace(x=rect.right - roller - gap)
        ends = (rect.inset(gap, 0), (0, 0)), (left, (gap, 0)), (right, (-gap, 0))
    for window, (dx, dy) in ends:
        with canvas.clipped(window):
            canvas.stamp(sprite, rect.x + dx, rect.y + dy)
    if own and table.going_out > 0.6:
        if table.winner == table.dealer:
            canvas.stamp(art("dealer-seal"), rect.x + 247, rect.y + 61)
        for x, y in (350, 128), (274, 204), (360, 196):
            canvas.stamp(art("star"), x, y)
