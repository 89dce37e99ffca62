"""Draws the arrows, the winner's scroll, and the festive bursts, banners, coins and confetti.

With original behaviour, the plain labels of `labels.py` replace the bursts and banners.
"""

import math
from functools import lru_cache

from remake.ayafuda.events import SEATS
from remake.ayafuda.round import CLOCKWISE
from remake.ayafuda.rulings import ONE_COLOR_PENALTY
from remake.nicknames import PlayerName
from remake.scenes.ayafuda.art import (
    BROWN,
    FIGURE_WIDTH,
    LEMON,
    art,
    art_frame,
    draw_figure,
    draw_shadowed_label,
    headline,
    mirrored,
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
_BANNER = Rect(CLOTH.x, 238, CLOTH.w, 76)
# Each side's burst is centred where it covers no portrait.
_BURST_CENTERS = ((320, 392), (104, 224), (388, 80), (536, 224))
_BLUE, _CRIMSON = rgb(0x003399), rgb(0x880000)
_COINS_PER_LOSER = 5


def draw_callout(canvas: Canvas, table: Picture, callout: Callout) -> None:
    effect, seat, n, part = callout
    if effect in (Effect.LAST_CARD, Effect.STREAK):
        _draw_banner(canvas, table, callout)
    elif effect is Effect.PAYING:
        _draw_coins(canvas, table, part)
    elif effect is not Effect.NAMED:
        center = (320, 294) if effect is Effect.REVERSE else _BURST_CENTERS[table.side(seat)]
        sprite = _burst(canvas.words, effect, n)
        place = Rect.around(center, *sprite.rect[2:]).kept_in(DESK)
        size = 0.4 + 4 * part if part < 0.2 else max(1.6 - 2 * part, 1)  # overshoots, then settles
        w, h = round(place.w * size), round(place.h * size)
        canvas.stretch(sprite, Rect.around(place.center, w, h))


def draw_arrows(canvas: Canvas, table: Picture, festive: bool) -> None:
    """Draw the arrows that show the direction of play. They spin or blink when it is reversed."""
    callout, arrows = table.callout, art("arrows")
    if callout and callout.effect is Effect.REVERSE:
        if festive:
            arrows = art_frame("whirl", 6, round(18 * ease(callout.part)))
        elif not callout.blink:
            return
    canvas.stamp_around(arrows if table.direction == CLOCKWISE else mirrored(arrows), FIELD.center)


@lru_cache(32)
def _burst(words: Words, effect: Effect, n: int) -> Canvas:
    """Return an effect's starburst. For a gift card (贈) it grows with the `n` cards owed."""
    gift = effect in (Effect.GIFT, Effect.GIFT_OF_FOUR)
    parcels = n // ONE_COLOR_PENALTY
    kinds = {
        Effect.GIFT: min(parcels - 1, 3),
        Effect.GIFT_OF_FOUR: "colors",
        Effect.TAKE: 0,
        Effect.PASS: 0,
    }
    burst = art(f"burst-{kinds.get(effect, 'blue')}")
    sprite = Canvas(burst.rect.w, burst.rect.h + (10 if gift else 0), words)
    sprite.stamp(burst, 0, 0)
    x, y = burst.rect.center
    if gift:
        left = x - (40 + FIGURE_WIDTH * len(f"+{n}")) // 2
        for dx, dy, ink in (1, 1, WHITE), (-1, -1, WHITE), (0, 0, BLACK):
            brush(sprite, (left + 20 + dx, y - 4 + dy), "medium", "贈", ink)
        draw_figure(sprite, (x + 19, y - 4), f"+{n}")
        for parcel in range(parcels):
            across = round((parcel - (parcels - 1) / 2) * min(27, 150 / parcels))
            sprite.stamp_around(art("parcel"), (x + across, y + 32 + parcel % 2 * 3))
        return sprite
    if effect is Effect.TAKE:
        brush(sprite, (x - 1, y - 10), "small", "贈", RED)
        y += 13
    elif effect is not Effect.PASS:
        brush(sprite, (x - 1, y - 11), "large", "跳" if effect is Effect.SKIP else "逆", _BLUE)
        y += 23
    line = Rect.around((x - 1, y - 1), burst.rect.w, 16)
    sprite.label(line, words(f"callout.{effect}", n=n), bold=True)
    return sprite


def _draw_banner(canvas: Canvas, table: Picture, callout: Callout) -> None:
    """Draw a banner that slides in from its player's side, pauses, and slides out again."""
    effect, seat, n, part = callout
    banner = _banner(canvas.words, effect, n, table.names[seat], table.portraits[seat])
    offset = ease(1 - part / 0.18) - ease((part - 0.86) / 0.14)
    direction = 1 if table.side(seat) == RIGHT else -1
    with canvas.clipped(CLOTH):
        canvas.stamp(banner, _BANNER.x + round(direction * offset * _BANNER.w), _BANNER.y)


@lru_cache(16)
def _banner(words: Words, effect: Effect, n: int, name: PlayerName, portrait: str) -> Canvas:
    last_card = effect is Effect.LAST_CARD
    sprite = Canvas(_BANNER.w, _BANNER.h, words)
    sprite.fill(sprite.rect, BLACK)
    sprite.fill(sprite.rect.inset(0, 1), GOLD)
    sprite.fill(sprite.rect.inset(0, 4), BLACK)
    body, streaks = (RED, rgb(0xFF6633)) if last_card else (rgb(0x663399), rgb(0x9966CC))
    sprite.fill(sprite.rect.inset(0, 5), body)
    for step in range(1, 6):
        sprite.stipple(
            Rect(0, 41 + 5 * step, _BANNER.w, 5),
            _CRIMSON if last_card else rgb(0x330066),
            density=step / 7,
        )
    for row in range(12):
        sprite.fill(Rect(row * 137 % _BANNER.w - 20, 9 + 5 * row, 40 + row * 53 % 70, 1), streaks)
    sprite.fill(Rect(22, 6, 64, 64), GOLD)
    sprite.stamp(framed(portrait, Mood.TENSE if last_card else Mood.PLEASED), 24, 8)
    sprite.stamp_around(art("last-card" if last_card else "dealer"), (80, 59))
    draw_shadowed_label(sprite, Rect(90, 10, _BANNER.w - 96, 16), words.name(name), CREAM)
    text = headline(words, words(f"callout.{effect}", n=n), LEMON, BLACK)
    sprite.stamp_around(text, (87 + (_BANNER.w - 90) // 2, 46))
    return sprite


def _draw_coins(canvas: Canvas, table: Picture, part: float) -> None:
    assert table.winner is not None
    goal = PLATES[table.side(table.winner)].face
    for seat in set(range(SEATS)) - {table.winner}:
        for coin in range(_COINS_PER_LOSER):
            flown = part * 1.6 - 0.6 * coin / (_COINS_PER_LOSER - 1)
            if 0 < flown < 1:
                x, y = PLATES[table.side(seat)].face.toward(goal, ease(flown)).center
                # Each stream bends toward the middle of the table.
                bend = math.sin(flown * math.pi) * 0.4
                at = round(x + (320 - x) * bend), round(y + (220 - y) * bend)
                canvas.stamp_around(art_frame("coin", 3, round(flown * 12)), at)


def draw_own_win_rays(canvas: Canvas, table: Picture) -> None:
    """Draw rays and confetti under the winning card, if the person has won the round."""
    if table.winner == table.you:
        with canvas.clipped(CLOTH):
            canvas.stamp(art_frame("glory", 2, int(8 * table.going_out)), 140, 124)
            draw_confetti(canvas, CLOTH, table.going_out)


def draw_confetti(canvas: Canvas, rect: Rect, part: float) -> None:
    """Draw two layers of confetti that fall at different speeds, and stop when `part` is 1."""
    for layer in range(2):
        sprite = art_frame("confetti", 2, layer)
        y = rect.y - round((1 - part) ** (2 + layer) * sprite.rect.h)
        for x in range(rect.x, rect.right, sprite.rect.w + 8):
            canvas.stamp(sprite, x, y)


def draw_winning_ring(canvas: Canvas) -> None:
    canvas.box(FIELD.inset(-4), GOLD, BROWN, 8)
    canvas.fill(FIELD.inset(-1), LEMON, 5)


def draw_scroll(canvas: Canvas, table: Picture, festive: bool) -> None:
    """Draw the scroll that announces a win. It covers the winner's hand unless the person won."""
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
        if festive:
            for x, y in (350, 128), (274, 204), (360, 196):
                canvas.stamp(art("star"), x, y)
