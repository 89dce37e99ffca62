"""Says where things lie in the Erzhang room, to match the pictures in `resources/art/erzhang`."""

from remake.erzhang import Area
from remake.toolbox.geometry import Point, Rect

CARD, STACK = (41, 56), (11, 27)
STACKS = 16

# The banker's plate, the deck and the dice, along the top.
BANK_PLATE = Rect(9, 30, 168, 64)
MEDALLION = Rect(183, 30, 85, 65)
RACK = Rect(272, 29, 180, 31)
DISH = Rect(388, 63, 64, 36)
DICE: tuple[Point, Point] = ((409, 81), (431, 80))

# The betting areas, the hands and the notice board.
AREAS = {
    Area.SHUN: Rect(6, 108, 136, 124),
    Area.SHUN_DI: Rect(148, 108, 164, 76),
    Area.DI: Rect(318, 108, 136, 124),
    Area.SHUN_TIAN: Rect(6, 237, 136, 76),
    Area.TIAN: Rect(148, 189, 164, 124),
    Area.TIAN_DI: Rect(318, 237, 136, 76),
}
AREA_KEYS = dict(zip("qweasd", AREAS, strict=True))  # the keys are arranged like the areas
TABLE = Rect(2, 104, 456, 278)
BANNER, REFUSAL = (230, 118), (230, 206)  # centres of banners, which hide no card or total
HANDS: dict[Area | None, Point] = {
    None: (184, 34),
    Area.SHUN: (6, 321),
    Area.TIAN: (157, 321),
    Area.DI: (308, 321),
}
NOTICE_BOARD = Rect(0, 318, 462, 64)  # the three dealt hands replace it after the throw
NOTICE = Rect(113, 326, 208, 46)
HEADROOM = Rect(327, 326, 124, 46)

# The person's name plate and controls, along the bottom.
OWN_PLATE = Rect(9, 390, 168, 64)
OWN_STAKES = Rect(10, 456, 167, 17)
CHIP_TRAY = Rect(184, 391, 268, 54)
BUTTON_ROW = Rect(184, 450, 268, 22)
SETTLEMENT = Rect(186, 386, 264, 90)
CONTROLLER = Rect(184, 455, 269, 18)

# The panels at the right.
PLAYERS = Rect(464, 77, 170, 98)
QUEUE = Rect(464, 192, 170, 28)
SIDE_BUTTONS = Rect(460, 228, 178, 22)
RANKING = Rect(464, 272, 170, 133)
RESULTS = Rect(464, 431, 170, 43)
SPEAKERS = ((578, 253), (578, 312), (578, 371))  # for speakers who have no name plate


def stack_rect(place: int) -> Rect:
    """Return where one of the 16 two-card stacks lies, counting from the left."""
    return Rect(RACK.x + 2 + STACK[0] * place, RACK.y + 2, *STACK)


def card_rect(side: Area | None, card: int) -> Rect:
    """Return where a card of a betting area's hand lies, or of the banker's if `side` is None."""
    x, y = HANDS[side]
    return Rect(x + (CARD[0] + 1) * card, y, *CARD)


def hand_rect(side: Area | None) -> Rect:
    return card_rect(side, 0)._replace(w=2 * CARD[0] + 1)


def chip_button(place: int, of: int = 6) -> Rect:
    return Rect(CHIP_TRAY.center[0] - 22 * of + 44 * place, CHIP_TRAY.y + 4, 44, 46)


def minus(area: Area) -> Rect:
    """Return the corner of an area that is tapped to take a bet back on a touch screen."""
    return Rect(AREAS[area].right - 30, AREAS[area].y, 30, 28)


def heading(panel: Rect) -> Rect:
    """Return the red title band above one of the panels at the right."""
    return Rect(panel.x + 3, panel.y - 15, panel.w - 6, 14)
