"""Describes a match's events and its table in sentences, for screen readers and phones."""

from remake.ayafuda import Keep, Play
from remake.referee.ayafuda.events import SeenDeal, SeenDraw, SeenScore
from remake.scenes.amounts import signed
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.wording import card_name, color_name, face_name, round_name
from remake.toolbox.pad import pad_words
from remake.toolbox.words import Words


def narrate(words: Words, event: object, table: Picture, after: Picture) -> list[str]:
    """Return sentences that describe an event, given the table's state before and after it."""
    words = pad_words(words)
    names, comma = [words.name(name) for name in table.names], words("told.comma")
    match event:
        case SeenDeal(dealer, _, field):
            return [words("told.deal", name=names[dealer], card=card_name(words, field))]
        case Play(seat, card, color):
            told = [words("told.play", name=names[seat], card=card_name(words, card))]
            if color:
                told.append(words("told.color", color=color_name(words, color)))
            if card.gives:
                told.append(words("told.owed", n=table.owed + card.gives))
            if len(after.hands[seat]) == 1:
                told.append(words("told.last_card", name=names[seat]))
            return [" ".join(told)]
        case SeenDraw(seat, cards) if cards and seat == table.you:
            drawn = comma.join(card_name(words, card) for card in cards)
            return [words("told.draw_own", name=names[seat], cards=drawn)]
        case SeenDraw(seat):
            key = "told.draw" if event.taken else "told.pass"
            return [words(key, name=names[seat], n=len(event.taken))]
        case Keep(seat):
            return [words("told.keep", name=names[seat])]
        case SeenScore(winner, deltas):
            changes = comma.join(f"{n} {signed(d)}" for n, d in zip(names, deltas, strict=True))
            return [words("told.score", name=names[winner], changes=changes)]
    return []


def last_move(words: Words, table: Picture) -> str:
    """Return a sentence that gives the latest move of this round, or "" before the first."""
    if not table.last_moves:
        return ""
    move = table.last_moves[-1]
    name = words.name(table.names[move.seat])
    if move.card is None:
        return words("told.draw" if move.taken else "told.pass", name=name, n=move.taken)
    played = words("told.play", name=name, card=card_name(words, move.card))
    return f"{played} {words('told.owed', n=table.owed)}" if table.owed else played


def whose_turn(words: Words, table: Picture) -> str:
    if table.turn is None:
        return ""
    if table.turn == table.you:
        return words("pad.your_turn")
    return words("prompt.wait", name=words.name(table.names[table.turn]))


def table_facts(words: Words, table: Picture) -> list[str]:
    """Return sentences that give the top card, the turn, and each player's cards and score."""
    if not table.dealt:
        return []
    names = [words.name(name) for name in table.names]
    facts = [words("told.field", card=face_name(words, table.top))] if table.top is not None else []
    if table.owed:
        facts.append(words("told.owed", n=table.owed))
    if table.turn is not None:
        facts.append(whose_turn(words, table))
    for step in range(len(names)):  # in the order of play
        seat = (table.bottom + step * table.direction) % len(names)
        cards = words("table.cards", n=len(table.hands[seat]))
        key = "told.dealer" if seat == table.dealer else "told.player"
        facts.append(words(key, name=names[seat], cards=cards, total=signed(table.totals[seat])))
    deal = round_name(words, table.deals_passed, table.laps)
    return [*facts, words("table.round", n=table.round), deal]
