"""Where things lie in the Erzhang room."""

from remake.erzhang import Area
from remake.toolbox.geometry import Point, Rect

CARD = (40, 56)

BANK_TRAY = Rect(6, 26, 480, 86)
OWN_TRAY = Rect(6, 402, 480, 72)
AREAS = {
    Area.SHUN: Rect(6, 118, 146, 126),
    Area.SHUN_DI: Rect(158, 118, 176, 66),
    Area.DI: Rect(340, 118, 146, 126),
    Area.SHUN_TIAN: Rect(6, 250, 146, 78),
    Area.TIAN: Rect(158, 190, 176, 138),
    Area.TIAN_DI: Rect(340, 250, 146, 78),
}
AREA_KEYS = dict(zip("qweasd", AREAS, strict=True))  # as they lie on the keyboard
HANDS: dict[Area | None, Point] = {
    None: (150, 34),
    Area.SHUN: (7, 337),
    Area.TIAN: (167, 337),
    Area.DI: (328, 337),
}
NOTICE = Rect(6, 336, 480, 58)  # the doors' cards lie here later in the round
DICE: tuple[Point, Point] = ((424, 94), (450, 94))
STATUS = Rect(134, 450, 232, 17)
TIMER: Point = (461, 438)
CONTROLLER = Rect(134, 412, 344, 18)

PLAYERS = Rect(492, 26, 142, 166)
RANKING = Rect(492, 197, 142, 186)
RESULTS = Rect(492, 388, 142, 85)


def stack_rect(place: int) -> Rect:
    """Of the 16 stacks, from the left. They are taken from the right."""
    return Rect(238 + 15 * place, 42, 16, 30)


def card_rect(side: Area | None, card: int) -> Rect:
    x, y = HANDS[side]
    return Rect(x + 27 * card, y, *CARD)


def chip_button(place: int) -> Rect:
    return Rect(134 + 39 * place, 411, 37, 37)
