"""These dialogs ask for the opponents' level: New Match, and the welcome before a first match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from remake.ai import LEVELS
from remake.ayafuda import Card
from remake.ayafuda.rulings import LAPS
from remake.scenes.ayafuda.aids import draw_ring
from remake.scenes.ayafuda.art import BROWN, TAN, headline
from remake.scenes.ayafuda.pieces import LARGE, SMALL, face, shaded
from remake.scenes.behaviour import HELPFUL, ORIGINAL, Behaviour
from remake.scenes.portraits import Mood, portrait
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import RadioButton
from remake.toolbox.geometry import DESK, Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Control
from remake.toolbox.palette import BLACK, GOLD, SILVER, SLATE, WHITE
from remake.toolbox.sheets import tile
from remake.toolbox.transcript import speak
from remake.toolbox.windows import Dialog
from remake.toolbox.words import LINE, Words

WIDTH, MARGIN, ROW = 470, 14, 20
TEXT_WIDTH = WIDTH - 2 * MARGIN
_NOTES = 196  # the left edge of the notes beside the radio buttons
_PICTURE_HEIGHT = 104


class _SettingsDialog(Dialog):
    """This dialog's choices are saved as settings only when its default button is pressed."""

    def __init__(self, services: Services, top: int) -> None:
        """Make the dialog, with the choice of opponents at y = `top`. More groups go below it."""
        super().__init__(Rect(0, 0, WIDTH, top))
        self._services = services
        self._before: dict[str, object] = {
            "opponents": services.level,
            "laps": services.settings.laps,
            "original": services.settings.original,
        }
        self.chosen = dict(self._before)
        self._headings: dict[str, int] = {}
        self._radio_buttons: list[RadioButton] = []
        self._levels = [each for each in LEVELS if f"opponents.{each}" in services.words.strings]
        self._add_group("opponents", self._levels)

    def _grow(self, height: int) -> int:
        """Make the dialog taller, and return the top of the new part."""
        top = self.rect.h
        self.rect = Rect.around((DESK.center[0], DESK.center[1] - 16), WIDTH, top + height)
        return top

    def _add_group(self, setting: str, values: Sequence[object]) -> None:
        """Add a heading, and a radio button for each of a setting's values."""
        top = self._headings[setting] = self._grow(ROW * (len(values) + 1) + 10)
        for row, value in enumerate(values, 1):
            button = RadioButton(
                Rect(MARGIN + 6, top + ROW * row + 1, _NOTES - MARGIN - 10, ROW - 2),
                f"{setting}.{value}",
                partial(self.chosen.update, {setting: value}),
                help=f"new_match.{setting}_{value}",
                checked=partial(self._is_chosen, setting, value),
            )
            self._radio_buttons.append(button)
            self.buttons.append(button)

    def _is_chosen(self, setting: str, value: object) -> bool:
        return self.chosen[setting] == value

    def _store_then(self, go: Callable[[], object]) -> None:
        # Store only what changed, since the rest may come from a flag for this run only.
        if changed := dict(self.chosen.items() - self._before.items()):
            self._services.choose(**changed)
        go()

    def handle_content(self, input: Input) -> None:
        if step := {"up": -1, "down": 1}.get(input.plain_key):
            levels, now = self._levels, self.chosen["opponents"]
            place = levels.index(now) if now in levels else 0
            self.chosen["opponents"] = levels[(place + step) % len(levels)]

    def draw_content(self, canvas: Canvas) -> None:
        for setting, y in self._headings.items():
            canvas.text(MARGIN, y, canvas.words(f"new_match.{setting}"), bold=True)
            canvas.fill(Rect(MARGIN, y + 16, TEXT_WIDTH, 1), SILVER)
        for button in self._radio_buttons:
            note = button.rect._replace(x=_NOTES, w=WIDTH - MARGIN - _NOTES)
            canvas.label(note, canvas.words(button.help), SLATE, "left")


class NewMatchDialog(_SettingsDialog):
    def __init__(self, services: Services, text: str, begin: Callable[[], object]) -> None:
        """Make the dialog. `text` says what will happen to the current game, if there is one."""
        super().__init__(services, 52)
        words, self.text = services.words, text
        self._add_group("laps", range(1, LAPS + 1))
        lines = words.wrap(text, TEXT_WIDTH) if text else []
        self._text_top = self._grow(LINE * len(lines) + 36)
        agree = "button.begin", partial(self._store_then, begin)
        self.add_buttons(words, ("button.cancel", None), agree)

    def draw_content(self, canvas: Canvas) -> None:
        super().draw_content(canvas)
        title = headline(canvas.words, canvas.words("button.new_match"), GOLD, BROWN)
        canvas.stamp(title, MARGIN - 2, 26 - title.rect.h // 2)
        for place, who in enumerate(("daruma", "kokeshi", "tanuki")):
            canvas.stamp(portrait(who, Mood.CALM), WIDTH - MARGIN - 58 * (3 - place), 10)
        canvas.paragraph(MARGIN, self._text_top, TEXT_WIDTH, self.text)


@dataclass(eq=False)
class _PicturedChoice(RadioButton):
    """This radio button turns Original Behaviour on or off, and has a picture and a sentence."""

    behaviour: Behaviour = field(kw_only=True)

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        picture = self.rect._replace(h=_PICTURE_HEIGHT)
        if self.checked():
            canvas.fill(picture.inset(-4), BLACK, 5)
            canvas.fill(picture.inset(-1), WHITE)
        canvas.stamp(_sample_table(self.behaviour, picture.w), picture.x, picture.y)
        line = Rect(picture.x, picture.bottom + 7, picture.w, ROW - 2)
        RadioButton(line, self.label, self.action, checked=self.checked).draw(canvas, lit, focused)
        canvas.paragraph(line.x + 19, line.bottom, line.w - 19, canvas.words(self.help), SLATE)

    def control(self, words: Words) -> Control:
        return super().control(words)._replace(name=words(self.label), note=words(self.help))


@cache
def _sample_table(behaviour: Behaviour, width: int) -> Canvas:
    """Return a picture of a field card and a hand, as they look with this behaviour."""
    sprite, marked = Canvas(width, _PICTURE_HEIGHT), behaviour.corner_marks
    tile(sprite, "cloth", sprite.rect)
    tray = Rect(76, 16, width - 74, 72)
    sprite.box(tray.inset(-3), TAN)
    tile(sprite, "ayafuda/wood", tray)
    sprite.frame(tray, BLACK)
    sprite.stamp(face(Card.parse("B7"), LARGE, marked), 8, 8)
    for place, (code, fits) in enumerate((("R7", True), ("Y8", False), ("B3", True))):
        card, rect = face(Card.parse(code), SMALL, marked), Rect(85 + 42 * place, 26, *SMALL)
        if behaviour.playable_stand_out and fits:
            rect = rect.moved(0, -3)
            draw_ring(sprite, rect.inset(1))
        elif behaviour.playable_stand_out:
            card = shaded(card)
        sprite.stamp(card, rect.x, rect.y)
    sprite.frame(sprite.rect, BLACK)
    return sprite


class WelcomeDialog(_SettingsDialog):
    """This dialog comes before a first match, and asks about Original Behaviour and the level."""

    def __init__(
        self,
        services: Services,
        play: Callable[[], object],
        teach: Callable[[], object],
    ) -> None:
        super().__init__(services, 226)
        # A setting that was never chosen starts at a newcomer's default, which is stored even if it
        # is left unchanged.
        for setting, value in ("original", not services.on_a_phone), ("opponents", self._levels[0]):
            if setting not in services.preferences.chosen:
                self.chosen[setting], self._before[setting] = value, None
        width = TEXT_WIDTH // 2 - 8
        self.buttons[:0] = [
            _PicturedChoice(
                Rect(x, 50, width, _PICTURE_HEIGHT + 58),
                f"welcome.{name}",
                partial(self.chosen.update, original=behaviour is ORIGINAL),
                help=f"welcome.{name}_says",
                checked=partial(self._is_chosen, "original", behaviour is ORIGINAL),
                behaviour=behaviour,
            )
            for x, name, behaviour in (
                (MARGIN, "original", ORIGINAL),
                (WIDTH - MARGIN - width, "helpful", HELPFUL),
            )
        ]
        self._grow(38)
        self.add_buttons(
            services.words,
            ("button.cancel", None),
            ("welcome.teach", partial(self._store_then, teach)),
            ("welcome.play", partial(self._store_then, play)),
        )

    def handle(self, input: Input) -> None:
        if input.plain_key in ("left", "right"):
            self.chosen["original"] = input.plain_key == "left"
        else:
            super().handle(input)

    def draw_content(self, canvas: Canvas) -> None:
        super().draw_content(canvas)
        words = canvas.words
        title = headline(words, words("welcome.title"), GOLD, BROWN)
        canvas.stamp(title, MARGIN - 2, 23 - title.rect.h // 2)
        speak(canvas, Rect(MARGIN, 0, TEXT_WIDTH, LINE), words("welcome.title"))
        left = MARGIN + title.rect.w + 4
        canvas.label(
            Rect(left, 20, WIDTH - MARGIN - left, LINE), words("welcome.later"), SLATE, "right"
        )
