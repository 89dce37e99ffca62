"""The short form of an update, which holds only what has changed in an Erzhang room's view.

It has the new value of each key that differs. A list that is not empty in either view is sent as an
object, with its new `length` and the changed entries, keyed by index.
"""

from itertools import compress, count
from operator import ne
from typing import Any

from msgspec.structs import astuple

from remake.referee.erzhang.view import RoomView


def changes_between(old: RoomView, new: RoomView) -> dict[str, object]:
    """Return the fields that differ between two views of a room, as `with_changes` takes them."""
    before, after, keys = astuple(old), astuple(new), new.__struct_encode_fields__
    return {keys[at]: _change(before[at], after[at]) for at in _differing(before, after)}


def with_changes(view: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of `view` with `changes` applied. Both are decoded JSON objects."""
    return view | {key: _changed(view.get(key), change) for key, change in changes.items()}


def _differing(old: tuple[object, ...], new: tuple[object, ...]) -> list[int]:
    return [*compress(count(), map(ne, old, new)), *range(len(old), len(new))]


def _change(old: object, new: object) -> object:
    if type(old) is tuple and type(new) is tuple and old and new:
        return {"length": len(new), **{str(at): new[at] for at in _differing(old, new)}}
    return new


def _changed(old: Any, change: Any) -> Any:
    if isinstance(old, list) and isinstance(change, dict):
        places = range(change["length"])
        return [change[str(at)] if str(at) in change else old[at] for at in places]
    return change
