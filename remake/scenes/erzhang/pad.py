"""Builds the Erzhang room's HTML controls for phones, and its sentences for screen readers."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from remake.erzhang import DOORS, Area, Card
from remake.erzhang.bets import CHIPS
from remake.scenes.amounts import signed
from remake.scenes.erzhang.areas import OUTCOMES
from remake.scenes.erzhang.controls import BETTING, Controls
from remake.scenes.erzhang.layout import AREAS, chip_button
from remake.scenes.erzhang.picture import Picture, ShownRound
from remake.scenes.erzhang.pieces import chip
from remake.scenes.erzhang.timing import CALLS
from remake.toolbox.pad import Control, Pad, Row, Table
from remake.toolbox.words import Words

_ANSWERS = ("throw", "start_again", "stay", "yield")
_SUITS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_AS_TEXT = "\ufe0e"  # otherwise a phone draws a suit as an emoji


def room_pad(
    words: Words,
    picture: Picture,
    controls: Controls,
    stake: Callable[[Area], None],
    hurry: Callable[[], None] | None,
    last: ShownRound | None,
) -> Pad:
    """Return the betting areas, chips and buttons as HTML controls for a phone.

    Betting buttons that the screen hides are only disabled here, so that the layout does not jump.
    While a round is shown, a table of its hands replaces the controls. Afterwards that round is
    passed as `last`, and its table goes below them.
    """

    def button(name: str) -> Control:
        control = controls[name].control(words)
        enabled = control.enabled and controls[name].shown
        return control._replace(enabled=enabled, data={**control.data, "act": name})

    you = picture.view.you
    areas = [
        Control(
            area,
            words(f"caption.{area.name.lower()}") or words(f"area.{area.name.lower()}"),
            partial(stake, area),
            you is not None,
            note=f"{words('room.mine')} {picture.own_stakes[area]:,}",
            data={"area": area.value},
            rect=AREAS[area],
        )
        for area in AREAS
    ]
    answers = [button(name) for name in _ANSWERS if controls[name].shown]
    rows: list[Row | Table] = [
        Row(areas, "areas", words("pad.areas")),
        Row(answers) if answers else Row(_chips(words, controls), "chips", words("pad.chips")),
        Row([button(name) for name in BETTING if name != "ready"], "commands"),
    ]
    if picture.shown:
        rows = [round_table(words, picture, picture.shown)]
    elif last:
        gain = _gain(last, you)
        name = words("result.last_gain", amount=gain) if gain else words("result.last")
        rows.append(round_table(words, picture, last)._replace(name=name))
    gain = _gain(picture.verdict, you) if picture.verdict else ""
    queue = button("apply" if controls["apply"].shown else "withdraw")._replace(key="queue")
    go_on = button("ready")
    if hurry:
        go_on = Control("hurry", words("pad.hurry"), hurry, data={"act": "hurry"})
    coins = f"{picture.coins(you):,}" if you is not None else ""
    news = words("told.payout", amount=gain) if gain else ""
    page = "hands" if picture.shown else ""
    return Pad(rows, [queue, go_on], news=news, figure=coins, look="room", page=page, quiet=True)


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


def _stakes(shown: ShownRound, you: int | None) -> Counter[Area]:
    """Return the person's stake on each area. For the banker it is minus everybody's total."""
    stakes = Counter[Area]()
    for bet in shown.round.bets:
        if bet.player == you:
            stakes[bet.area] += bet.amount
        elif you is not None and you == shown.round.banker:
            stakes[bet.area] -= bet.amount
    return stakes


def _gain(shown: ShownRound, you: int | None) -> str:
    return signed(shown.payouts[you]) if you is not None and you in shown.players else ""


def hand_text(words: Words, cards: Iterable[Card]) -> str:
    joker = words("result.joker")
    return "\xa0".join(
        f"{_SUITS[card.suit]}{_AS_TEXT}{card.number}" if card.suit in _SUITS else joker
        for card in cards
    )


def round_table(words: Words, picture: Picture, shown: ShownRound) -> Table:
    """Return a table of the hands and the person's gains, with only what the screen has shown."""
    over = shown is not picture.shown or bool(picture.verdict)
    stakes, rows = _stakes(shown, picture.view.you), []
    for side in None, *DOORS, *(area for area in AREAS if area not in DOORS and stakes[area]):
        name = words(f"area.{side.name.lower()}" if side else "door.banker")
        cards, said, amount = "", [], ""
        if side in CALLS and (over or picture.reached(CALLS[side])):
            cards = hand_text(words, shown.hands[side])
            said.append(words(f"hand.{shown.kinds[side]}"))
        if side and over:
            said.append(words(f"stamp.{OUTCOMES[shown.outcomes[side]]}"))
            if why := shown.tie_breaker(side):
                said[-1] += f" ({words(f'decided.{why}')})"
        if side and (staked := stakes[side]):
            amount = signed(staked * shown.outcomes[side]) if over else f"{abs(staked):,}"
        rows.append([name, cards, words("told.comma").join(said), amount])
    headings = "area", "cards", "hand", "gain" if over else "stake"
    return Table([words(f"result.{key}") for key in headings], rows, kind="hands")


def round_told(words: Words, shown: ShownRound, you: int | None) -> list[str]:
    """Return sentences that give each hand, whether it won, and the person's gain or loss."""
    hands = [words("told.bank_hand", hand=words(f"hand.{shown.kinds[None]}"))]
    for door in DOORS:
        key = "told.door_won" if shown.outcomes[door] > 0 else "told.door_lost"
        name, hand = words(f"door.{door.name.lower()}"), words(f"hand.{shown.kinds[door]}")
        hands.append(words(key, door=name, hand=hand))
        if why := shown.tie_breaker(door):
            hands.append(words(f"why.{OUTCOMES[shown.outcomes[door]]}_{why}"))
    gain = _gain(shown, you)
    return [" ".join(hands), *([words("told.payout", amount=gain)] if gain else [])]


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
