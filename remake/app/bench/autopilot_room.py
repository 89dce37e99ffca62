"""A stand-in for a person in the Erzhang room, for benchmarks and tests."""

from collections.abc import Iterator

from remake.app.bench.autopilot import click
from remake.scenes.erzhang.layout import AREAS
from remake.scenes.erzhang.table import RoomTable
from remake.toolbox.input import Input


def in_the_room(table: RoomTable) -> Iterator[Input]:
    """One input a tick, for ever: a chip on every area, and Ready."""
    ready = table.controls["ready"]
    while True:
        if ready.enabled:
            for rect in AREAS.values():
                yield from [Input()] * 20
                yield from click(rect.center)
            yield from click(ready.rect.center)
        yield Input()
