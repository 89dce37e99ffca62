"""Draws the deck, the dice and the hands, as they are shuffled, thrown, dealt and named."""

import math

from remake.erzhang import DOORS, Area
from remake.scenes.erzhang import layout
from remake.scenes.erzhang.areas import OUTCOMES
from remake.scenes.erzhang.layout import STACKS, card_rect, hand_rect, stack_rect
from remake.scenes.erzhang.lettering import draw_embossed, draw_sign
from remake.scenes.erzhang.picture import PAIRS, TOP_KINDS, Picture, ShownRound
from remake.scenes.erzhang.pieces import (
    BRASS,
    DEEP,
    LACQUER,
    PALE_GOLD,
    TAN,
    Icon,
    art,
    card_back,
    card_face,
    die,
    icon,
    piece,
    stack,
    tumbling_die,
)
from remake.scenes.erzhang.timing import (
    CALLS,
    CELEBRATION_TAKES,
    DEAL_AT,
    DEAL_GAP,
    DEAL_TAKES,
    DICE_STOP,
    REVEAL_TAKES,
    VERDICT,
)
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect, ease
from remake.toolbox.palette import BLACK, GOLD, RED, SLATE, WHITE

_BESIDE_THE_DISH = Rect(275, 65, 112, 15)
_CALL_LINE = 14


def draw_deck_and_dice(canvas: Canvas, picture: Picture) -> None:
    _draw_stacks(canvas, picture)
    if not _is_dealt(picture, None):
        canvas.stamp(art("medallion"), layout.MEDALLION.x, layout.MEDALLION.y)
        draw_sign(canvas, layout.MEDALLION.center, canvas.words("sign.bank"))
    if picture.shown:
        _draw_dice(canvas, picture.shown, picture.seconds)
        for door in DOORS:
            if not _is_dealt(picture, door):
                _draw_empty_place(canvas, door)
        return
    words, left = canvas.words, picture.view.stacks_left
    for center, number in zip(layout.DICE, picture.dice, strict=True):
        canvas.stamp_around(die(number), center)
    nth = (STACKS - left) // 4  # the rounds dealt from this deck
    if picture.view.phase != "yielding":  # the next round has begun
        nth += 1
    first = (
        words("room.nth_of_deck", n=nth) if picture.shuffling is None else words("room.shuffling")
    )
    draw_embossed(canvas, _BESIDE_THE_DISH, first, align="left")
    draw_embossed(canvas, _BESIDE_THE_DISH.moved(0, 15), words("room.stacks", n=left), TAN, "left")


def _is_dealt(picture: Picture, side: Area | None) -> bool:
    order = list(picture.shown.hands).index(side) if picture.shown else 0
    return picture.reached(DEAL_AT + DEAL_GAP * order + DEAL_TAKES)


def _draw_empty_place(canvas: Canvas, door: Area) -> None:
    canvas.box(hand_rect(door), DEEP, BRASS, 4)
    canvas.label(hand_rect(door), canvas.words(f"door.{_side_key(door)}"), BRASS)


def _draw_stacks(canvas: Canvas, picture: Picture) -> None:
    sprite, count = stack(picture.view.back), picture.view.stacks_left
    if picture.shown:
        count += sum(not picture.reached(DEAL_AT + DEAL_GAP * n) for n in range(4))
    progress = picture.shuffling
    for place in range(count):
        rect = stack_rect(place) if progress is None else _shuffling_rect(place, progress)
        canvas.stamp(sprite, rect.x, rect.y)


def _shuffling_rect(place: int, progress: float) -> Rect:
    """Return where a pair of cards is in the shuffle, which riffles the deck and spreads it out."""
    heap = stack_rect((STACKS - 2) * (place % 2)).moved(place // 2 + 2, 0)
    middle = stack_rect(STACKS // 2 - 1).moved(place, 0)
    if progress > 0.75:
        return middle.toward(stack_rect(place), ease((progress - 0.75) * 4))
    jump = ease((progress - 0.04 - 0.035 * place) / 0.16)
    return heap.toward(middle, jump).moved(0, -round(36 * jump * (1 - jump)))


def _draw_dice(canvas: Canvas, shown: ShownRound, seconds: float) -> None:
    for place, ((x, y), number) in enumerate(zip(layout.DICE, shown.round.dice, strict=True)):
        left = 1 - seconds / (DICE_STOP - 0.2 * place)
        if left <= 0:
            canvas.stamp_around(die(number), (x, y))
            continue
        hop = abs(math.sin(left * math.pi * (3 + place))) * 26 * left
        center = round(x - 150 * left**2), round(y - hop)
        canvas.stamp_around(tumbling_die(round(22 * left**1.4) + 5 * place), center)
    if seconds >= DICE_STOP:
        side = canvas.words(f"door.{_side_key(shown.round.takers[0])}")
        lines = canvas.words("room.takes_first", n=sum(shown.round.dice), side=side).split("\n")
        for row, line in enumerate(lines):
            draw_embossed(canvas, Rect(328, 66 + 14 * row, 60, 15), line)


def draw_hands(canvas: Canvas, picture: Picture) -> None:
    """Draw the four hands and their names. Call it after the chips, which they pass over."""
    if not (shown := picture.shown):
        return
    for side, moment in CALLS.items():
        if (
            shown.kinds[side] in TOP_KINDS + PAIRS
            and 0 <= picture.seconds - moment < CELEBRATION_TAKES
        ):
            rays = piece("rays", (130, 90), int(picture.seconds * 8) % 2)
            canvas.stamp_around(rays, hand_rect(side).center)
    for order, side in enumerate(shown.hands):
        _draw_hand(canvas, picture, shown, side, order)
    for side, moment in CALLS.items():
        if picture.reached(moment):
            _draw_call(canvas, shown, side, picture.reached(VERDICT))
            _draw_celebration(canvas, shown.kinds[side], side, picture.seconds - moment)


def _draw_hand(
    canvas: Canvas, picture: Picture, shown: ShownRound, side: Area | None, order: int
) -> None:
    dealt = (picture.seconds - DEAL_AT - DEAL_GAP * order) / DEAL_TAKES
    if dealt < 0:
        return
    if side and picture.verdict and shown.outcomes[side] > 0:
        canvas.stipple(hand_rect(side).inset(-4), GOLD, 7)
        canvas.fill(hand_rect(side).inset(-2), PALE_GOLD, 5)
    start = stack_rect(picture.view.stacks_left + 3 - order)
    turned = min(max(1 + (picture.seconds - CALLS[side]) / REVEAL_TAKES, 0), 1)
    travelling = start.toward(card_rect(side, 0), ease(dealt / 0.75))
    for place, card in enumerate(shown.hands[side]):
        rect = travelling.toward(card_rect(side, place), ease(4 * dealt - 3))
        if turned in (0, 1):
            canvas.shadow(rect, 3)
        canvas.turn_over(rect, card_back(picture.view.back), card_face(card), turned)


def _draw_call(canvas: Canvas, shown: ShownRound, side: Area | None, judged: bool) -> None:
    """Draw a balloon with a hand's name and whose it is or, once `judged`, whether it won."""
    words, hand, kind = canvas.words, hand_rect(side), shown.kinds[side]
    outcome = shown.outcomes[side] if side and judged else 0
    note = words(f"{OUTCOMES[outcome]}.{_side_key(side)}" if outcome else f"door.{_side_key(side)}")
    name = words.wrap(words(f"hand.{kind}"), 49)
    lines = [*name, note][: 3 if side else 2]
    body = Rect(hand.right + 7, hand.y + 2, 57, 8 + _CALL_LINE * len(lines))
    if side is None:
        body = body._replace(x=body.x - 1, y=62, w=54)
    paper = GOLD if kind in TOP_KINDS + PAIRS else PALE_GOLD if outcome > 0 else WHITE
    canvas.shadow(body, 8)
    canvas.box(body, paper, BLACK, 8)
    upper, lower, tip = (body.x, body.y + 12), (body.x, body.y + 21), (body.x - 8, body.y + 22)
    canvas.triangle(upper, lower, tip, paper)
    canvas.line(upper, tip, BLACK)
    canvas.line(lower, tip, BLACK)
    for row, line in enumerate(lines):
        ink = BLACK if row < len(name) else {1: RED, 0: LACQUER, -1: SLATE}[outcome]
        canvas.label(Rect(body.x + 1, body.y + 5 + _CALL_LINE * row, body.w, 14), line, ink)
    if side and judged and (why := shown.tie_breaker(side)):
        draw_embossed(
            canvas, Rect(body.x - 2, body.bottom + 3, 62, 14), words(f"decided.{why}"), WHITE
        )


def _draw_celebration(canvas: Canvas, kind: str, side: Area | None, seconds: float) -> None:
    """Draw sparks around a pair or better, and also a banner for the two highest hands."""
    if seconds >= CELEBRATION_TAKES or kind not in TOP_KINDS + PAIRS:
        return
    x, y = hand_rect(side).center
    for spark in range(10):
        angle = spark * math.tau / 10 + 0.3
        reach = 34 + (22 + 14 * (spark % 2)) * math.sqrt(seconds)
        center = round(x + reach * math.cos(angle)), round(y + 0.7 * reach * math.sin(angle))
        canvas.stamp_around(
            icon(Icon.STAR if (spark + int(seconds * 10)) % 2 else Icon.GLINT), center
        )
    if kind in TOP_KINDS:
        x, y = layout.TABLE.center[0], 190
        with canvas.clipped(Rect.around((x, y), round(256 * ease(seconds / 0.2)), 80)):
            canvas.stamp_around(art("banner"), (x, y))
            draw_sign(canvas, (x, y - 4), canvas.words(f"sign.{kind}"), 1)


def _side_key(side: Area | None) -> str:
    return side.name.lower() if side else "banker"
