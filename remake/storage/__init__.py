"""Read and write everything that is kept on disk: records, settings, coins and results."""

from remake.storage.formats import encode
from remake.storage.records import Record, RecordError, read_record

__all__ = ["Record", "RecordError", "encode", "read_record"]
