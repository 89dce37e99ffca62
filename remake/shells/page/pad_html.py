"""Turns a `Pad` (the controls beside the screen) into the HTML tree that `pad.js` displays."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.pad import Cell, Control, Pad, Row, Table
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

    def page(self, pad: Pad, said: Sequence[tuple[int, str]]) -> Element:
        """Return the HTML tree for all the controls and text that are shown beside the screen.

        `said` is the log that a screen reader reads out.
        """
        # The log is one element for as long as the page lives, or nothing in it would be read out.
        lines = [Element("p", {"key": f"said {number}"}, text) for number, text in said]
        log = Element("div", {"key": "log", "class": "log", "aria-live": "polite"}, lines)
        body = {"key": f"rows {pad.page}".strip(), "class": "rows"}
        if not any(isinstance(part, Control) for row in pad.rows for part in row.parts):
            body |= {"tabindex": "0", "role": "group", "aria-label": pad.title or self._name}
        parts = [
            log,
            self._header(pad),
            Element("div", body, self._rows(pad)),
            Element("div", {"key": "bar", "class": "bar"}, [*map(self._control, pad.bar)]),
        ]
        attributes = {"class": pad.look, "aria-label": pad.title or self._name}
        if pad.texture:
            attributes["picture"] = self._name_picture(pad.texture)
        return Element("section", attributes, parts)

    @property
    def _name(self) -> str:
        return self._words("pad.name")

    def _header(self, pad: Pad) -> Element:
        parts = []
        if pad.seconds is not None:
            seconds = self._words("pad.seconds", n=pad.seconds)
            figures = [Element("b", {"role": "timer"}, seconds), Element("div", {}, pad.figure)]
            parts.append(Element("div", {"key": "clock"}, figures))
        if pad.title:
            parts.append(Element("h1", {"key": "title"}, pad.title))
        elif pad.news or pad.prompt:
            texts = [Element("span", {}, pad.news), Element("b", {}, pad.prompt)]
            parts.append(Element("p", {"key": "line"}, texts))
        for picture, description in pad.pictures:
            parts.append(self._image(picture, description))
        return Element("header", {"key": "header"}, parts)

    def _rows(self, pad: Pad) -> list[Element]:
        """Return the rows, with each set of radio buttons in a group named by the text above it."""
        elements, name = [], pad.title or self._name
        for group, run in groupby(zip(_radio_groups(pad), pad.rows, strict=True), itemgetter(0)):
            rows = [row for _, row in run]
            made = [self._table(row) if isinstance(row, Table) else self._row(row) for row in rows]
            if group:
                elements.append(Element("div", {"role": "radiogroup", "aria-label": name}, made))
            else:
                elements += made
                name = rows[-1].lines[-1] or name
        return elements

    def _table(self, table: Table) -> Element:
        parts = [Element("caption", {}, table.name)] if table.name else []
        if table.headings:
            headings = [
                Element("th", {"scope": "col"}, [Element("div", {}, text)])
                if text
                else Element("td", {})
                for text in table.headings
            ]
            parts.append(Element("thead", {}, [Element("tr", {}, headings)]))
        parts.append(Element("tbody", {}, [*map(self._table_row, table.rows)]))
        # A table that is too wide scrolls sideways, so the keyboard must be able to reach it.
        name = table.name or " ".join(table.headings) or self._name
        frame = {"class": f"grid {table.kind}", "tabindex": "0", "role": "group"}
        return Element("div", frame | {"aria-label": name}, [Element("table", {}, parts)])

    def _table_row(self, cells: Sequence[Cell]) -> Element:
        elements, heading = [], next((each for each in cells if not isinstance(each, Canvas)), None)
        for cell in cells:
            tag, attributes = "td", {}
            if cell and cell is heading:
                tag, attributes, heading = "th", {"scope": "row"}, None
            if isinstance(cell, str):
                elements.append(Element(tag, attributes, cell))
            else:
                inner = self._control(cell) if isinstance(cell, Control) else self._image(cell)
                elements.append(Element(tag, attributes, [inner]))
        return Element("tr", {}, elements)

    def _image(self, picture: Canvas, description: str = "") -> Element:
        return Element("img", {"picture": self._name_picture(picture), "alt": description})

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
        if control.dimmed or not control.enabled:  # a `disabled` button would lose the focus
            attributes["aria-disabled"] = "true"
        if control.role != "button":
            attributes |= {"role": control.role, "aria-checked": str(control.checked).lower()}
        elif control.checked is not None:
            attributes["aria-pressed"] = str(control.checked).lower()
        if control.role == "radio" and not control.checked:  # the arrow keys reach it
            attributes["tabindex"] = "-1"
        if control.picture:
            attributes["class"] = "picture"
        if control.picture or control.text:
            attributes["aria-label"] = f"{control.name} {control.note}".strip()
        return Element("button", attributes, self._face(control))

    def _face(self, control: Control) -> list[Element]:
        face = []
        if control.picture:
            image = self._image(control.picture)
            if not control.text:
                return [image]
            face.append(image)
        face.append(Element("span", {}, control.text or control.name))
        return [*face, Element("small", {}, f" {control.note}")] if control.note else face


def _radio_groups(pad: Pad) -> list[str]:
    """Return each row's group of radio buttons, or "". Rows between its buttons belong to it."""
    groups = [
        next((part.group for part in row.parts if isinstance(part, Control)), "")
        for row in pad.rows
    ]
    return [
        next((each for each in groups[: place + 1] if each and each in groups[place:]), "")
        for place in range(len(groups))
    ]


_PLAIN_TYPING = {
    "autocomplete": "off",
    "autocorrect": "off",
    "autocapitalize": "off",
    "spellcheck": "false",
    "enterkeyhint": "go",
}
