"""Draws the panels at the right: players, the queue to be banker, hand ranks and recent results."""

from functools import cache, lru_cache
from itertools import combinations

from remake.erzhang import DECK, DOORS, rank
from remake.erzhang.hands import KINDS, Hand
from remake.scenes.erzhang.layout import PLAYERS, QUEUE, RANKING, RESULTS, heading
from remake.scenes.erzhang.lettering import draw_amount, draw_column_headings
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import (
    BRASS,
    BROWN,
    LACQUER,
    TAN,
    TINY,
    Icon,
    card_face,
    icon,
    small_portrait,
)
from remake.scenes.erzhang.timing import CALLS
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, GOLD, GREY, RED, WHITE
from remake.toolbox.words import Words

NAMED_KINDS = KINDS[: KINDS.index("points_9")]
NAME_WIDTH = 96  # room for eight Chinese characters
SHOWN_RESULTS = 10
_STAR = "...#... ...#... ####### .#####. ..###.. .##.##. .#...#."
_PADLOCK = "..###.. .#...#. .#...#. .#...#. ####### ####### ###.### ###.### ####### #######"


@cache
def example_hands() -> dict[str, Hand]:
    """Return the first hand in the deck of each kind."""
    return {rank(hand).kind: hand for hand in reversed([*combinations(DECK, 2)])}


def draw_panels(canvas: Canvas, picture: Picture) -> None:
    _draw_players(canvas, picture)
    _draw_queue(canvas, picture)
    kinds = picture.shown.kinds.items() if picture.shown else ()
    called = (KINDS.index(kind) for side, kind in kinds if picture.reached(CALLS[side]))
    lit = frozenset(min(place, len(NAMED_KINDS)) for place in called)
    canvas.stamp(ranking_sprite(canvas.words, lit), RANKING.x, RANKING.y)
    _draw_results(canvas, picture)


def _draw_players(canvas: Canvas, picture: Picture) -> None:
    for player, line in picture.player_rows:
        who, badge = picture.players[player], line._replace(w=13)
        _draw_player_row(canvas, picture, player, line)
        if player == picture.banker:
            canvas.fill(badge, RED)
            canvas.label(badge.moved(1, 1), canvas.words("room.bank_mark"), WHITE)
        elif who.away or who.ready:
            canvas.stamp(icon(Icon.AWAY if who.away else Icon.READY), line.x, line.y)
        else:
            canvas.stamp(small_portrait(picture.portrait(player)), line.x, line.y)
        if player == picture.view.host:
            width = canvas.words.width(picture.name(canvas.words, player))
            crowded = width > NAME_WIDTH - 10 and picture.coins(player) >= 10**7
            canvas.pattern((line.x - 3 if crowded else line.x + 16 + width, line.y + 3), _STAR, RED)
    picture.player_rows.draw_bar(canvas)
    if picture.view.locked:
        canvas.fill(lock := Rect.around(heading(PLAYERS).center, 13, 14).moved(6, 0), BLACK, 3)
        canvas.pattern((lock.x + 3, lock.y + 2), _PADLOCK, GOLD)
    if picture.news:
        canvas.box(band := heading(PLAYERS).inset(-3, -1), GOLD, BROWN, 2)
        canvas.label(band.inset(2, 0).moved(0, 1), picture.news, BLACK)


def _draw_queue(canvas: Canvas, picture: Picture) -> None:
    words, rows = canvas.words, picture.queue_rows
    waiting = words("room.in_queue" if rows.players else "room.empty_queue", n=len(rows.players))
    if picture.view.seconds is None:  # a record does not keep the queue
        waiting = ""
    draw_column_headings(canvas, heading(QUEUE).moved(0, 1), words("room.queue"), waiting)
    for place, (player, line) in enumerate(rows, rows.top + 1):
        _draw_player_row(canvas, picture, player, line)
        draw_amount(canvas, line._replace(w=12).moved(0, 1), place, RED)
    rows.draw_bar(canvas)


def _draw_player_row(canvas: Canvas, picture: Picture, player: int, line: Rect) -> None:
    if player == picture.view.you:
        canvas.fill(line, GOLD)
    else:
        canvas.stipple(Rect(line.x, line.bottom - 1, line.w, 1), TAN)
    ink = LACQUER if player == picture.banker else BLACK
    ink = GREY if picture.players[player].away else ink
    name = Rect(line.x + 14, line.y + 1, NAME_WIDTH, line.h)
    canvas.label(name, picture.name(canvas.words, player), ink, "left")
    figure = Rect(name.right + 2, name.y, line.right - name.right - 3, line.h)
    draw_amount(canvas, figure, picture.coins(player), ink, bold=False)


@lru_cache(8)
def ranking_sprite(words: Words, lit: frozenset[int]) -> Canvas:
    """Return a picture of the table of hands, with the rows in `lit` highlighted."""
    sprite = Canvas(RANKING.w, RANKING.h, words)
    names = [words(f"hand.{kind}") for kind in (*NAMED_KINDS, "points")]
    widths = [max(map(words.width, column)) for column in (names[:10], names[10:])]
    numbered = max(widths) <= 40  # longer names leave no room for numbers
    divide = (RANKING.w + widths[0] - widths[1]) // 2
    sprite.fill(Rect(divide, 0, 1, RANKING.h), BRASS)
    for place, name in enumerate(names):
        column, row = divmod(place, 10)
        left, right = (divide + 1, RANKING.w) if column else (0, divide)
        line = Rect(left, 1 + 13 * row, right - left, 14)
        if place in lit:
            sprite.fill(line._replace(h=13), GOLD)
        if numbered:
            sprite.text(line.x + 15, line.y, str(place + 1), BROWN, "right")
        sprite.text(line.x + (18 if numbered else 2), line.y, name)
        if place == len(NAMED_KINDS):
            sprite.text(line.right - 2, line.y, "9–0", BROWN, "right")
            continue
        for number, card in enumerate(example_hands()[NAMED_KINDS[place]]):
            sprite.stamp(card_face(card, TINY), line.right - 22 + 10 * number, line.y)
    return sprite


def _draw_results(canvas: Canvas, picture: Picture) -> None:
    labels = [canvas.words(f"short.{door.name.lower()}") for door in DOORS]
    left = RESULTS.x + 6 + max(map(canvas.words.width, labels))
    results, pitch = picture.results[-SHOWN_RESULTS:], (RESULTS.right - left) // SHOWN_RESULTS
    if results:
        canvas.fill(Rect(left + pitch * (len(results) - 1) - 1, RESULTS.y, 15, RESULTS.h), GOLD)
    for row, (door, label) in enumerate(zip(DOORS, labels, strict=True)):
        y = RESULTS.y + 1 + 14 * row
        canvas.text(RESULTS.x + 3, y, label, LACQUER)
        for column in range(len(results), SHOWN_RESULTS):
            canvas.fill(Rect(left + pitch * column + 5, y + 5, 3, 3), TAN, 1)
        for column, won in enumerate(results):
            canvas.stamp(icon(Icon.WON if won[door] else Icon.LOST), left + pitch * column, y)
