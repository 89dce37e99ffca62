"""Builds the Erzhang room's HTML controls for phones, and its sentences for screen readers."""

from collections.abc import Callable
from functools import partial

from remake.erzhang import DOORS, Area
from remake.erzhang.bets import CHIPS
from remake.scenes.amounts import signed
from remake.scenes.erzhang.controls import BETTING, Controls
from remake.scenes.erzhang.layout import AREAS, chip_button
from remake.scenes.erzhang.picture import Picture, ShownRound
from remake.scenes.erzhang.pieces import chip
from remake.toolbox.pad import Control, Pad, Row
from remake.toolbox.words import Words

_ANSWERS = ("throw", "start_again", "stay", "yield")


def room_pad(
    words: Words,
    picture: Picture,
    controls: Controls,
    stake: Callable[[Area], None],
    hurry: Callable[[], None] | None,
) -> Pad:
    """Return the betting areas, chips and buttons as HTML controls for a phone.

    Betting buttons that the screen hides are only disabled here, so that the layout does not jump.
    """

    def button(name: str) -> Control:
        control = controls[name].control(words)
        enabled = control.enabled and controls[name].shown
        return control._replace(enabled=enabled, data={**control.data, "act": name})

    can_stake = picture.view.you is not None and not picture.shown
    areas = [
        Control(
            area,
            words(f"caption.{area.name.lower()}") or words(f"area.{area.name.lower()}"),
            partial(stake, area),
            can_stake,
            note=f"{words('room.mine')} {picture.own_stakes[area]:,}",
            data={"area": area.value},
            rect=AREAS[area],
        )
        for area in AREAS
    ]
    answers = [button(name) for name in _ANSWERS if controls[name].shown]
    rows = [
        Row(areas, "areas", words("pad.areas")),
        Row(answers) if answers else Row(_chips(words, controls), "chips", words("pad.chips")),
        Row([button(name) for name in BETTING if name != "ready"], "commands"),
    ]
    queue = button("apply" if controls["apply"].shown else "withdraw")._replace(key="queue")
    go_on = button("ready")
    if hurry:
        go_on = Control("hurry", words("pad.hurry"), hurry, data={"act": "hurry"})
    you = picture.view.you
    coins = f"{picture.coins(you):,}" if you is not None else ""
    return Pad(rows, [queue, go_on], figure=coins, look="room")


def _chips(words: Words, controls: Controls) -> list[Control]:
    labels = words("figures.chips").split()
    return [
        Control(
            ("chip", place),
            labels[CHIPS.index(value)],
            partial(controls.pick, place),
            checked=value == controls.chip,
            text=labels[CHIPS.index(value)],
            picture=chip(value, value == controls.chip),
            data={"chip": str(value)},
            rect=chip_button(place, len(controls.chips)),
        )
        for place, value in enumerate(controls.chips)
    ]


def round_told(words: Words, shown: ShownRound, you: int | None) -> list[str]:
    """Return sentences that give each hand, whether it won, and the person's gain or loss."""
    hands = [words("told.bank_hand", hand=words(f"hand.{shown.kinds[None]}"))]
    for door in DOORS:
        key = "told.door_won" if shown.outcomes[door] > 0 else "told.door_lost"
        name, hand = words(f"door.{door.name.lower()}"), words(f"hand.{shown.kinds[door]}")
        hands.append(words(key, door=name, hand=hand))
    if you is None or you not in shown.players:
        return [" ".join(hands)]
    return [" ".join(hands), words("told.payout", amount=signed(shown.payouts[you]))]


def room_facts(words: Words, picture: Picture) -> list[str]:
    """Return sentences that give the banker, the stakes and everybody's coins."""
    facts = [words("told.banker", name=picture.name(words, picture.banker))]
    if picture.verdict:
        facts += round_told(words, picture.verdict, picture.view.you)
    elif not picture.shown:
        facts.append(f"{words('room.headroom')} {picture.view.headroom or 0:,}")
    for area in AREAS:
        name, amount = words(f"area.{area.name.lower()}"), picture.stakes[area]
        if amount:
            facts.append(words("told.staked", area=name, amount=f"{amount:,}"))
    for player in picture.player_rows.players:
        name, amount = picture.name(words, player), picture.coins(player)
        facts.append(words("told.coins", name=name, amount=f"{amount:,}"))
    return facts
