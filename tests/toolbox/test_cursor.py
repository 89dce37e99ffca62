"""A pointer that only moves costs no redrawing, and leaves no trace."""

import pytest

from remake.scenes.ayafuda.layout import BOTTOM, FIELD, slots
from remake.toolbox.input import Input
from tests.support import deal

EMPTY_PLACES = (200, 200), (205, 203), (0, 0), (639, 479), (-3, 300), (450, 8)


@pytest.fixture
def table(helped, monkeypatch):
    helped.sit_at(deal("R1 B2")).settle()
    monkeypatch.setattr(helped.table, "tick", bool)  # the portraits would blink
    helped.screen()
    return helped


def test_over_empty_places_only_the_cursor_is_drawn(table):
    for point in EMPTY_PLACES:
        table.do([Input(point)])
        assert not table.desktop.stale
        assert table.app.draw()
        assert (table.desktop.screen.pixels.copy() == table.screen()).all()


def test_the_table_is_redrawn_when_the_pointer_reaches_or_leaves_a_card(table):
    first, second, *_ = slots(BOTTOM, 7, True)
    for point in first.center, second.center, FIELD.center, EMPTY_PLACES[0]:
        table.do([Input(point)])
        assert table.desktop.stale
        table.app.draw()
