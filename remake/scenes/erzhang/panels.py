"""The three little windows beside the table: the players, the ranking, and recent results."""

from functools import lru_cache

from remake.erzhang import DOORS, rank
from remake.erzhang.hands import KINDS
from remake.scenes.erzhang.layout import PLAYERS, RANKING, RESULTS
from remake.scenes.erzhang.picture import REVEAL_TAKES, REVEALS, Picture
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, GREY, LAVENDER, RED, SLATE, WHITE
from remake.toolbox.windows import draw_window
from remake.toolbox.words import Words

NAMED_KINDS = KINDS[: KINDS.index("points_9")]
LISTED_PLAYERS = 7


def draw_panels(canvas: Canvas, picture: Picture) -> None:
    _draw_players(canvas, picture)
    showing = picture.round.hands.items() if picture.round else ()
    kinds = (
        rank(hand).kind for side, hand in showing if picture.reached(REVEALS[side] + REVEAL_TAKES)
    )
    lit = frozenset(min(KINDS.index(kind), len(NAMED_KINDS)) for kind in kinds)
    canvas.stamp(_ranking(canvas.words, lit), RANKING.x, RANKING.y)
    _draw_results(canvas, picture)


def _draw_players(canvas: Canvas, picture: Picture) -> None:
    """The banker, then the queue with its numbers, then the person and the rest."""
    draw_window(canvas, PLAYERS, canvas.words("room.players"))
    marks = {} if picture.view.banker is None else {picture.view.banker: "庄"}
    marks |= {player: str(place) for place, player in enumerate(picture.view.queue, 1)}
    coins = picture.coins
    listed = [*marks, *(player for player in coins if player not in marks)]
    for row, player in enumerate(listed[:LISTED_PLAYERS]):
        rect = Rect(PLAYERS.x + 1, PLAYERS.y + 21 + 16 * row, PLAYERS.w - 2, 16)
        if player == picture.view.you:
            canvas.fill(rect, CREAM)
        ink = RED if player == picture.view.banker else BLACK
        canvas.label(Rect(rect.x + 3, rect.y, 13, 16), marks.get(player, ""), RED)
        name = canvas.words.name(picture.names[player])
        canvas.label(Rect(rect.x + 19, rect.y, 62, 16), name, ink, "left")
        canvas.label(rect.inset(4, 0), f"{coins[player]:,}", BLACK, "right")


@lru_cache(maxsize=8)
def _ranking(words: Words, lit: frozenset[int]) -> Canvas:
    sprite = Canvas(RANKING.w + 1, RANKING.h + 1, words)
    draw_window(sprite, RANKING._replace(x=0, y=0), words("room.ranking"))
    for place, kind in enumerate((*NAMED_KINDS, "points")):
        column, row = divmod(place, 10)
        rect = Rect(1 + 70 * column, 22 + 16 * row, 70, 16)
        if place in lit:
            sprite.fill(rect, LAVENDER)
        sprite.text(rect.x + 14, rect.y + 1, str(place + 1), GREY, "right")
        sprite.label(Rect(rect.x + 17, rect.y, 53, 16), words(f"hand.{kind}"), BLACK, "left")
    return sprite


def _draw_results(canvas: Canvas, picture: Picture) -> None:
    draw_window(canvas, RESULTS, canvas.words("room.results"))
    for row, (door, glyph) in enumerate(zip(DOORS, "顺天地", strict=True)):
        y = RESULTS.y + 32 + 20 * row
        canvas.text(RESULTS.x + 6, y - 7, glyph)
        for column, won in enumerate(picture.results):
            center = RESULTS.x + 30 + 14 * column, y
            canvas.disc(center, 5, SLATE)
            canvas.disc(center, 4, RED if won[door] else WHITE)
