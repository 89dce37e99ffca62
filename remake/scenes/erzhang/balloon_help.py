"""Chooses the Balloon Help text for a point in the Erzhang room."""

from remake.erzhang import DOORS
from remake.erzhang.hands import reason
from remake.scenes.erzhang import layout
from remake.scenes.erzhang.areas import OUTCOMES
from remake.scenes.erzhang.controls import Controls
from remake.scenes.erzhang.picture import Picture
from remake.toolbox.geometry import Point
from remake.toolbox.words import Words

_PLACES = {
    "bank": layout.BANK_PLATE,
    "stacks": layout.RACK,
    "dice": layout.DISH,
    "bank_hand": layout.MEDALLION,
    "own": layout.OWN_PLATE,
    "own_stakes": layout.OWN_STAKES,
    "players": layout.PLAYERS,
    "queue": layout.QUEUE,
    "ranking": layout.RANKING,
    "results": layout.RESULTS,
}


def explain_room(words: Words, picture: Picture, point: Point) -> str:
    """Return the Balloon Help text for a point in the room, in live play or in a replay."""
    for key, area in layout.AREA_KEYS.items():
        if layout.AREAS[area].holds(point):
            doors = [words(f"door.{door.name.lower()}") for door in area.doors]
            text = "balloon.door" if area in DOORS else "balloon.two_doors"
            return words(text, first=doors[0], second=doors[-1], key_name=key.upper())
    for door in DOORS:
        if picture.shown and layout.hand_rect(door).holds(point):
            if not (shown := picture.verdict):
                return words("balloon.hand")
            why = reason(shown.hands[door], shown.hands[None])
            return words(f"why.{OUTCOMES[shown.outcomes[door]]}_{why}")
    if picture.verdict and layout.SETTLEMENT.holds(point):
        return words("balloon.settlement")
    return next(
        (words(f"balloon.room_{key}") for key, rect in _PLACES.items() if rect.holds(point)), ""
    )


def explain_controls(words: Words, picture: Picture, controls: Controls, point: Point) -> str:
    """Return the Balloon Help text for a point on the buttons, chips or timer of live play."""
    if text := controls.buttons.explain(words, point):
        return text
    if not picture.verdict:  # once the result is known, its scroll covers the chips
        for place, value in enumerate(controls.chips):
            if layout.chip_button(place, len(controls.chips)).holds(point):
                return words("balloon.chip", amount=f"{value:,}", key_name=place + 1)
    if not picture.shown and layout.NOTICE.holds(point):
        return words("balloon.room_timer")
    if not picture.shown and layout.HEADROOM.holds(point):
        return words("balloon.room_headroom")
    return ""
