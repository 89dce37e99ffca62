"""These functions name and describe cards and moves in the player's language."""

from remake.ai.coach.reasons import Reason, sentence
from remake.ai.coach.review import Rating
from remake.ayafuda import Card, Color, Move, Refusal
from remake.ayafuda.cards import GIFT_OF_FOUR
from remake.ayafuda.events import SEATS
from remake.referee.messages import Participant
from remake.toolbox.words import Words


def level_name(words: Words, section: str, level: str) -> str:
    """Return a computer level's translated name, or its own name if it has no translation."""
    return words.strings.get(f"{section}.{level}") or words.legible(level)


def color_name(words: Words, color: Color) -> str:
    return words(f"color.{color.name.lower()}")


def glyph_name(words: Words, card: Card) -> str:
    return words(f"glyph.{card.glyph.name.lower()}")


def card_name(words: Words, card: Card) -> str:
    color = color_name(words, card.color) if card.color else words("color.four")
    return words("card.name", color=color, glyph=glyph_name(words, card))


def face_name(words: Words, shown: Card | Color) -> str:
    if isinstance(shown, Color):
        return words("card.blank", color=color_name(words, shown))
    return card_name(words, shown)


def round_name(words: Words, deals_passed: int, laps: int) -> str:
    """Return a sentence that says how far the deal has gone round the table."""
    return words("table.dealers", n=deals_passed + 1, of=laps * SEATS)


def card_effect(words: Words, card: Card) -> str:
    kind = "number" if card.is_number else card.glyph.name.lower()
    return words("effect.gift_of_four" if card is GIFT_OF_FOUR else f"effect.{kind}")


def why_not(words: Words, refusal: Refusal) -> str:
    return words(f"refusal.{refusal.name.lower()}")


def misfit(words: Words, refusal: Refusal, top: Card | Color) -> str:
    """Return why a card does not fit, naming the colour and the glyph that would."""
    if refusal is Refusal.NO_FIT and isinstance(top, Card) and top.color:
        return words(
            "misfit.no_fit",
            color=color_name(words, top.color).lower(),
            glyph=glyph_name(words, top),
        )
    if refusal is Refusal.WRONG_COLOR and isinstance(top, Color):
        return words("misfit.wrong_color", color=color_name(words, top).lower())
    return words("misfit.last_card") if refusal is Refusal.LAST_CARD else why_not(words, refusal)


def move_name(words: Words, move: Move) -> str:
    if move.card is None:
        return words(f"move.{move.action}")
    if move.color is None:
        return card_name(words, move.card)
    glyph = glyph_name(words, move.card)
    return words("move.naming", card=glyph, color=color_name(words, move.color))


def rating_note(words: Words, rating: Rating) -> str:
    played, best = move_name(words, rating.played), move_name(words, rating.best)
    if rating.played == rating.best:
        return words("review.note_best", played=played)
    key = "review.note_mistake" if rating.is_mistake else "review.note_close"
    return words(key, played=played, best=best, loss=f"{rating.loss:.1f} ± {rating.margin:.0f}")


def reason_sentence(words: Words, reason: Reason, players: tuple[Participant, ...]) -> str:
    return sentence(reason, words, [words.name(each.label) for each in players])
