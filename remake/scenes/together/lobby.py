"""The lobby window shows a shared table's players, its link and the host's options."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Protocol

import numpy as np

from remake.ai import LEVELS
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.events import Message
from remake.net.links import Link
from remake.referee.ayafuda.commands import Begin, SetOptions
from remake.referee.ayafuda.view import MatchView
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import Lock, Participant, Remove, Said, SetRegulars
from remake.scenes.ayafuda.wording import level_name
from remake.scenes.portraits import FRAMED, Mood, framed, portrait_for, portraits_for
from remake.scenes.services import Services
from remake.scenes.together.new_table import regulars_stepper
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import CheckBox
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import TICKS, Input
from remake.toolbox.lists import ListBox
from remake.toolbox.palette import BLACK, CREAM, GREY, NAVY, PALE, RED, SILVER, SLATE, WHITE
from remake.toolbox.steppers import Stepper
from remake.toolbox.transcript import speak
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

QR_SIZE = 148
_MARGIN = 4  # a scanner needs this many white squares around a QR code
TURN_SECONDS = (15, 30, 45, 60, 90, 180, 0)  # 0 means no limit
PHRASE_TICKS = 6 * TICKS
_LIST = Rect(12, 12, 234, 258)
_INVITATION = Rect(258, 12, 302, QR_SIZE + 20)
_SITE = Rect(258, 184, 302, 30)
_OPTION = Rect(258, 226, 302, 20)
_STATUS = Rect(12, 318, 360, 30)


@lru_cache(4)
def qr_code(text: str) -> Canvas:
    import segno  # imported here because it would add about 30 ms to every start

    modules = np.pad(np.array(segno.make_qr(text, error="L").matrix, bool), _MARGIN)
    scale = max(QR_SIZE // len(modules), 1)
    dots = modules.repeat(scale, 0).repeat(scale, 1)
    return Canvas.of(np.where(dots, BLACK, WHITE))


def _draw_invitation(canvas: Canvas, rect: Rect, link: Link) -> None:
    words, square = canvas.words, Rect(rect.x, rect.y, QR_SIZE, QR_SIZE)
    canvas.fill(square, WHITE)
    picture = qr_code(str(link))
    canvas.stamp(picture, *Rect.around(square.center, *picture.rect[2:])[:2])
    canvas.frame(square, BLACK)

    plate = Rect(square.right + 10, rect.y + 18, rect.w - QR_SIZE - 10, 40)
    canvas.label(plate._replace(y=rect.y, h=16), words("lobby.code"), SLATE)
    canvas.box(plate, CREAM, BLACK, 4)
    code = words.legible(link.code or "")[:8]
    letters = Canvas(words.width(code, bold=True) + 1, 16, words)
    letters.text(0, 0, code, NAVY, bold=True)
    canvas.stretch(letters, Rect.around(plate.center, 2 * letters.rect.w, 32).moved(1, 2))
    speak(canvas, plate, code)

    line = Rect(rect.x, square.bottom + 4, rect.w, 16)
    canvas.label(line, words.legible(str(link)), BLACK, "left", bold=True)


class BrowserOffer(Protocol):
    """A host that can build the browser version, and serve it to guests, has these methods."""

    @property
    def site(self) -> tuple[str, float]:
        """Return the state of the browser version, such as "built", and its build's progress."""

    def build_site(self) -> None: ...


class Lobby(Window):
    def __init__(
        self,
        services: Services,
        view: Callable[[], MatchView | RoomView],
        links: Sequence[Link],
        send: Callable[[Message], None],
        leave: Callable[[], None],
        browser: BrowserOffer | None = None,
    ) -> None:
        super().__init__("lobby.title", 572, 356)
        self.notice = ""
        self._services, self._view, self._send, self._browser = services, view, send, browser
        self._links = list(links)
        self._copied = False
        self._phrases: list[tuple[Said, int]] = []  # chat, with the tick at which each expires
        self._ticks = 0
        self.list = ListBox(_LIST, FRAMED[1] + 4, self._draw_row, lambda row: None)
        self.options = self._options()
        side = Rect(_INVITATION.x + QR_SIZE + 10, 80, _INVITATION.w - QR_SIZE - 10, 20)
        self._copy = Button(side, "lobby.copy", self._copy_link)
        other = Button(side.moved(0, 30), "lobby.other_address", self._next_link)
        other.shown = len(links) > 1
        build = browser.build_site if browser else lambda: None
        self._build = Button(side.moved(0, 60 if other.shown else 30), "lobby.build", build)
        self._remove = Button(Rect(12, 280, 90, 20), "lobby.remove", self._ask_remove)
        self._lock = CheckBox(
            Rect(112, 280, 134, 20),
            "lobby.lock",
            lambda: send(Lock(not view().locked)),
            checked=lambda: view().locked,
        )
        self._default = Button(Rect(478, 324, 80, 20), "", self._begin_or_close, ("return",))
        self.buttons += self._remove, self._lock, self._copy, other, self._build
        self.buttons += [arrow for option in self.options.values() for arrow in option.arrows]
        self.buttons += Button(Rect(384, 324, 80, 20), "button.leave", leave), self._default
        self._update_controls()

    def _options(self) -> dict[str, Stepper[Any]]:
        """Return a control for each of the host's options, keyed by its field in the view."""
        send, services = self._send, self._services
        if isinstance(self._view(), RoomView):
            return {"regulars": regulars_stepper(_OPTION, lambda n: send(SetRegulars(n)))}
        return {
            "laps": Stepper(
                _OPTION,
                "lobby.laps",
                range(1, LAPS + 1),
                lambda laps: services.words("lobby.n_laps", n=laps),
                lambda laps: send(SetOptions(laps=laps)),
            ),
            "level": Stepper(
                _OPTION.moved(0, 27),
                "lobby.level",
                list(LEVELS),
                lambda level: level_name(services.words, "opponents", level),
                lambda level: send(SetOptions(level=level)),
            ),
            "turn_seconds": Stepper(
                _OPTION.moved(0, 54),
                "lobby.turn_seconds",
                TURN_SECONDS,
                self._time_limit_text,
                lambda seconds: send(SetOptions(turn_seconds=seconds)),
            ),
        }

    def _time_limit_text(self, seconds: float) -> str:
        words = self._services.words
        return words("lobby.n_seconds", n=round(seconds)) if seconds else words("lobby.no_limit")

    @property
    def rows(self) -> list[Participant | None]:
        """Return the participants in the order of the list, with None for an empty seat."""
        view = self._view()
        if isinstance(view, RoomView):
            return [*sorted(view.players, key=lambda each: each.computer)]
        seated = {each.player: each for each in view.players}
        return [*map(seated.get, range(SEATS)), *view.watchers]

    def hear(self, said: Said) -> None:
        """Show a player's chat phrase for a few seconds, in place of the status line."""
        if f"phrase.{said.phrase}" in self._services.words.strings:
            self._phrases = [*self._phrases[-1:], (said, self._ticks + PHRASE_TICKS)]

    @property
    def _can_begin(self) -> bool:
        return self._view().is_host and self._view().phase in ("gathering", "ended")

    def _update_controls(self) -> None:
        view, rows, host = self._view(), self.rows, self._view().is_host
        self.closable, self.list.count = view.phase != "gathering", len(rows)
        chosen = rows[self.list.selected]
        self._remove.enabled = host and bool(
            chosen and not chosen.computer and chosen.player != view.own_number
        )
        self._lock.enabled = host
        copy_label = "lobby.copied" if self._copied else "lobby.copy"
        self._copy.label = "lobby.share" if self._services.desktop.share else copy_label
        self._build.shown = bool(
            self._browser and self._browser.site[0] not in ("built", "building")
        )
        self._default.label = (
            "lobby.begin" if self._can_begin or not self.closable else "lobby.close"
        )
        self._default.enabled = self._can_begin or self.closable
        for name, option in self.options.items():
            option.set(getattr(view, name), self._can_begin or (host and name == "regulars"))

    def _begin_or_close(self) -> None:
        if self._can_begin:
            self._send(Begin())
        else:
            self.close()

    def _copy_link(self) -> None:
        desktop = self._services.desktop
        (desktop.share or desktop.clipboard.copy)(str(self._links[0]))
        self._copied = True

    def _next_link(self) -> None:
        self._links, self._copied = [*self._links[1:], self._links[0]], False

    def _ask_remove(self) -> None:
        words = self._services.words
        if player := self.rows[self.list.selected]:
            remove = "lobby.remove_now", partial(self._remove_now, player)
            text = words("lobby.ask_remove", name=words.legible(player.name))
            self._services.alert(text, remove, ("button.cancel", None))

    def _remove_now(self, chosen: Participant) -> None:
        """Remove the person whom the host picked, and never a newcomer who has taken their seat."""
        if chosen.person:
            self._send(Remove(chosen.player, chosen.person))
        elif any(row and row.player == chosen.player for row in self.rows):
            self._send(Remove(chosen.player))  # Erzhang never reuses a player's number

    def handle_content(self, input: Input) -> None:
        self.list.handle(input)

    def shown_state(self) -> object:
        return self._view(), self.notice, self._phrases, self._browser and self._browser.site

    def tick(self) -> bool:
        self._update_controls()
        self._ticks += 1
        self._phrases = [each for each in self._phrases if each[1] > self._ticks]
        return super().tick()

    def explain_content(self, words: Words, point: Point) -> str:
        if _INVITATION.holds(point):
            return words.balloon("lobby.invitation")
        return words.balloon("lobby.list") if _LIST.inset(16, 0).holds(point) else ""

    def draw_content(self, canvas: Canvas) -> None:
        self._update_controls()  # a window behind a dialog is drawn but gets no ticks
        words, view = canvas.words, self._view()
        canvas.fill(Rect(0, 0, *self.rect[2:]), PALE)
        self.list.draw(canvas)
        _draw_invitation(canvas, _INVITATION, self._links[0])
        state, part = self._browser.site if self._browser else ("elsewhere", 0)
        note = words(f"site.{state}", n=round(100 * part))
        canvas.paragraph(_SITE.x, _SITE.y, _SITE.w, note, SLATE)
        for option in self.options.values():
            option.draw(canvas)
        canvas.fill(Rect(12, 310, self.rect.w - 24, 1), SILVER)
        phrases = self._phrase_lines(words)
        status = self.notice or phrases or words(f"lobby.{self._status(view)}")
        y = _STATUS.center[1] + 1 - 8 * len(words.wrap(status, _STATUS.w))
        ink = RED if self.notice else NAVY if phrases else BLACK
        canvas.paragraph(_STATUS.x, y, _STATUS.w, status, ink, bold=ink == NAVY)

    def _phrase_lines(self, words: Words) -> str:
        names = {row.player: words.name(row.label) for row in self.rows if row}
        return "\n".join(
            words(
                "table.watcher_says", name=names[said.player], phrase=words(f"phrase.{said.phrase}")
            )
            for said, _ in self._phrases
            if said.player in names
        )

    def _status(self, view: MatchView | RoomView) -> str:
        if view.locked and not self._can_begin:
            return "is_locked"
        if view.phase in ("gathering", "ended"):
            return "you_begin" if view.is_host else "host_begins"
        return "room_is_open" if isinstance(view, RoomView) else "match_is_on"

    def _portrait(self, player: Participant) -> str:
        """Return the portrait that the table itself shows for this participant."""
        view = self._view()
        if isinstance(view, MatchView) and player in view.players:
            faces = portraits_for([(each.name, each.portrait) for each in view.players])
            return faces[view.players.index(player)]
        return portrait_for(player.name, player.portrait)

    def _draw_row(self, canvas: Canvas, row: int, rect: Rect) -> None:
        words, view, player = canvas.words, self._view(), self.rows[row]
        face = Rect(rect.x + 2, rect.y + 2, *FRAMED)
        line = Rect(face.right + 8, rect.y + 14, rect.right - face.right - 10, 17)
        if player is None:
            canvas.dotted(face)
            canvas.label(line, words("lobby.empty_seat"), GREY, "left", bold=True)
            canvas.label(line.moved(0, 18), words("lobby.for_a_computer"), GREY, "left")
            return
        mood = Mood.THINKING if player.away else Mood.CALM
        canvas.stamp(framed(self._portrait(player), mood), face.x, face.y)
        name = words.name(player.label)
        canvas.label(line, name, GREY if player.away else BLACK, "left", bold=True)
        roles = {
            "you": player.player == view.own_number,
            "host": player.player == view.host,
            "computer": player.computer,
            "watching": player in view.watchers,
            "away": player.away,
        }
        role_text = words("role.and").join(words(f"role.{role}") for role in roles if roles[role])
        canvas.label(line.moved(0, 18), role_text, SLATE, "left")
