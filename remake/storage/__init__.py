"""Records, settings and coins on disk."""

from remake.storage.records import Record, RecordError, encode, read_record

__all__ = ["Record", "RecordError", "encode", "read_record"]
