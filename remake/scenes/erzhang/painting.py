"""Draws the Erzhang room as a whole, with the banker's and the person's name plates."""

from functools import lru_cache

from remake.scenes.erzhang import layout
from remake.scenes.erzhang.areas import draw_areas
from remake.scenes.erzhang.lettering import (
    draw_amount,
    draw_column_headings,
    draw_heading,
    draw_labelled_amount,
)
from remake.scenes.erzhang.panels import draw_panels
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import BROWN, LACQUER, TAN, Icon, art, icon
from remake.scenes.erzhang.showing import draw_deck_and_dice
from remake.scenes.portraits import Mood, framed
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, SCREEN, Rect
from remake.toolbox.palette import BLACK, GOLD, RED, WHITE
from remake.toolbox.sheets import tile
from remake.toolbox.words import Words


def draw_room(canvas: Canvas, picture: Picture) -> None:
    """Draw the room except for its chips, hands, controls, notices and speech balloons."""
    canvas.image.blt(DESK.x, DESK.y, _background(canvas.words, picture.view.cloth).image, *DESK)
    _draw_bank_plate(canvas, picture)
    _draw_own_plate(canvas, picture)
    draw_panels(canvas, picture)
    draw_areas(canvas, picture)
    draw_deck_and_dice(canvas, picture)


@lru_cache(2)
def _background(words: Words, cloth: str) -> Canvas:
    room = Canvas(SCREEN.w, SCREEN.h, words)
    tile(room, f"erzhang/{cloth}", SCREEN)
    room.stamp(art("room"), 0, 0)
    columns = words("room.nickname"), words("room.coins")
    draw_column_headings(room, layout.heading(layout.PLAYERS), *columns)
    draw_heading(room, layout.heading(layout.RANKING), words("room.ranking"))
    draw_heading(room, layout.heading(layout.RESULTS), words("room.results"))
    return room


def _mood(picture: Picture, player: int) -> Mood:
    view = picture.view
    if picture.verdict:
        payout = picture.verdict.payouts[player]
        return Mood.PLEASED if payout > 0 else Mood.HURT if payout < 0 else Mood.CALM
    if player == picture.banker:
        return Mood.THINKING if view.phase == "yielding" else Mood.CALM
    deciding = view.phase == "betting" and not (view.waiting or picture.players[player].ready)
    return Mood.THINKING if deciding else Mood.CALM


def _plate_line(plate: Rect, row: int) -> Rect:
    return Rect(plate.x + 66, plate.y + (5, 22, 44)[row], 98, 15)


def _draw_plate(canvas: Canvas, plate: Rect, picture: Picture, player: int | None) -> None:
    canvas.label(_plate_line(plate, 0), picture.name(canvas.words, player), BLACK, "left")
    line = _plate_line(plate, 1)
    if player is None or player not in picture.players:
        canvas.stamp(art("house"), plate.x + 2, plate.y + 2)
        if player is None:
            canvas.label(line, canvas.words("room.house_pays"), LACQUER, "left")
        return
    canvas.stamp(framed(picture.portrait(player), _mood(picture, player)), plate.x + 2, plate.y + 2)
    canvas.stamp(icon(Icon.COIN), line.x - 2, line.y)
    draw_amount(
        canvas, Rect(line.x + 11, line.y, line.w - 11, line.h), picture.coins(player), LACQUER
    )


def _draw_bank_plate(canvas: Canvas, picture: Picture) -> None:
    words, view, line = canvas.words, picture.view, _plate_line(layout.BANK_PLATE, 2)
    _draw_plate(canvas, layout.BANK_PLATE, picture, picture.banker)
    seal = line._replace(w=words.width(words("room.bank")) + 4)
    canvas.fill(seal, RED, 2)
    canvas.label(seal.moved(1, 0), words("room.bank"), WHITE)
    nth = view.rounds_banked
    if view.phase in ("betting", "throwing"):  # the view counts a round only from its throw
        nth += 1
    if picture.banker is not None and not view.bettor(picture.banker):
        if picture.banker in picture.players:  # otherwise the name already says that they left
            canvas.label(line, words("room.gone"), RED, "right")
    elif (banker := view.bettor(picture.banker)) and banker.away:
        canvas.label(line, words("room.away"), RED, "right")
    elif view.banker is not None and nth:
        canvas.label(line, words("room.nth_as_banker", n=nth), BROWN, "right")


def _draw_own_plate(canvas: Canvas, picture: Picture) -> None:
    words, view, line = canvas.words, picture.view, _plate_line(layout.OWN_PLATE, 2)
    if view.you is None:
        canvas.label(layout.OWN_PLATE._replace(h=38), words("room.watching"), BROWN)
        return
    _draw_plate(canvas, layout.OWN_PLATE, picture, view.you)
    draw_labelled_amount(canvas, line, words("room.rounds"), BROWN, picture.rounds_played, BROWN)
    banking, line = view.you == view.banker, layout.OWN_STAKES.inset(4, 0)
    label = words("room.against_you" if banking else "room.staked")
    stakes = picture.stakes if banking else picture.own_stakes
    draw_labelled_amount(canvas, line.moved(0, 1), label, TAN, stakes.total(), GOLD)


def draw_speeches(canvas: Canvas, picture: Picture) -> None:
    """Draw each speech balloon at its speaker's name plate, or by a portrait at the right."""
    own, bank = layout.OWN_PLATE, layout.BANK_PLATE
    for player, (text, _, place) in picture.speaking.items():
        if place is not None:
            x, y = layout.SPEAKERS[place]
            canvas.stamp(framed(picture.portrait(player), Mood.PLEASED), x, y)
            name = picture.name(canvas.words, player)
            draw_balloon(canvas, (x + 12, y + 18), name, text, "left", widest=110)
        elif player == picture.view.you and picture.shown:
            draw_balloon(canvas, (own.x + 52, own.y + 18), "", text, "right", widest=90)
        elif player == picture.view.you:
            draw_balloon(canvas, (own.x + 26, own.y + 6), "", text, "above", widest=96)
        elif player == picture.banker:
            draw_balloon(canvas, (bank.x + 40, bank.bottom - 4), "", text, "below")
