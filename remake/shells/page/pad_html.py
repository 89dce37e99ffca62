"""Turns a `Pad` (the controls beside the screen) into the HTML tree that `pad.js` displays."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.pad import Control, Pad, Row
from remake.toolbox.words import Words


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]  # `key` identifies an element from one update to the next
    content: "str | Sequence[Element]" = ""


class PadHtml:
    def __init__(
        self, words: Words, key_of: Callable[[Control], str], name_picture: Callable[[Canvas], str]
    ) -> None:
        self._words, self._key_of, self._name_picture = words, key_of, name_picture

    def page(self, pad: Pad, said: Sequence[tuple[int, str]], news: str) -> Element:
        """Return the HTML tree for all the controls and text that are shown beside the screen.

        `said` is the log that a screen reader reads out. `news` describes the latest move.
        """
        # The log is one element for as long as the page lives, or nothing in it would be read out.
        lines = [Element("p", {"key": f"said {number}"}, text) for number, text in said]
        log = Element("div", {"key": "log", "class": "log", "aria-live": "polite"}, lines)
        rows = [self._row(row) for row in pad.rows]
        body = {"key": "rows", "class": "rows"}
        if not any(isinstance(part, Control) for row in pad.rows for part in row.parts):
            body |= {"tabindex": "0", "role": "group", "aria-label": pad.title or self._name}
        parts = [
            log,
            self._header(pad, news),
            Element("div", body, rows),
            Element("div", {"key": "bar", "class": "bar"}, [*map(self._control, pad.bar)]),
        ]
        attributes = {"class": pad.look, "aria-label": pad.title or self._name}
        if pad.texture:
            attributes["picture"] = self._name_picture(pad.texture)
        return Element("section", attributes, parts)

    @property
    def _name(self) -> str:
        return self._words("pad.name")

    def _header(self, pad: Pad, news: str) -> Element:
        parts = []
        if pad.seconds is not None:
            seconds = self._words("pad.seconds", n=pad.seconds)
            figures = [Element("b", {"role": "timer"}, seconds), Element("div", {}, pad.figure)]
            parts.append(Element("div", {"key": "clock"}, figures))
        if pad.title:
            parts.append(Element("h1", {"key": "title"}, pad.title))
        elif news or pad.prompt:
            texts = [Element("span", {}, news), Element("b", {}, pad.prompt)]
            parts.append(Element("p", {"key": "line"}, texts))
        for picture, description in pad.pictures:
            parts.append(
                Element("img", {"picture": self._name_picture(picture), "alt": description})
            )
        return Element("header", {"key": "header"}, parts)

    def _row(self, row: Row) -> Element:
        attributes = {"class": f"row {row.kind}"}
        if row.name:
            attributes |= {"role": "group", "aria-label": row.name}
        parts = [
            Element("p", {}, part) if isinstance(part, str) else self._control(part)
            for part in row.parts
        ]
        return Element("div", attributes, parts)

    def _control(self, control: Control) -> Element:
        attributes = {f"data-{name}": value for name, value in control.data.items()}
        attributes["key"] = self._key_of(control)
        if control.field:
            attributes |= {"aria-label": control.name, "value": control.field.text}
            return Element("input", attributes | _PLAIN_TYPING)
        if not control.enabled:  # a `disabled` button would lose the focus
            attributes["aria-disabled"] = "true"
        if control.role != "button":
            attributes |= {"role": control.role, "aria-checked": str(control.checked).lower()}
        elif control.checked is not None:
            attributes["aria-pressed"] = str(control.checked).lower()
        if control.picture:
            attributes["class"] = "picture"
        if control.picture or control.text:
            attributes["aria-label"] = f"{control.name} {control.note}".strip()
        return Element("button", attributes, self._face(control))

    def _face(self, control: Control) -> list[Element]:
        face = []
        if control.picture:
            image = Element("img", {"picture": self._name_picture(control.picture), "alt": ""})
            if not control.text:
                return [image]
            face.append(image)
        face.append(Element("span", {}, control.text or control.name))
        return [*face, Element("small", {}, f" {control.note}")] if control.note else face


_PLAIN_TYPING = {
    "autocomplete": "off",
    "autocorrect": "off",
    "autocapitalize": "off",
    "spellcheck": "false",
    "enterkeyhint": "go",
}
