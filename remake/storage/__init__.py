"""Records, settings and coins on disk."""

from remake.storage.formats import encode
from remake.storage.records import Record, RecordError, read_record

__all__ = ["Record", "RecordError", "encode", "read_record"]
