"""Write a backup, and read whatever a person brings to restore: a zip file, a folder or a record.

A backup is a zip file with the data folder's layout, and a manifest that gives its format.
"""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from remake import __version__
from remake.storage.files import FileKind, check_output, exporting, printable
from remake.storage.formats import GAMES
from remake.storage.index import is_record_name
from remake.storage.json_file import FORMAT, parse_file
from remake.storage.lines import LARGEST_FILE

MANIFEST = "ayafuda-backup.json"
BACKUP = FileKind("a backup of Ayafuda", rb"(?s)PK.{28}" + re.escape(MANIFEST).encode())
MOST_FILES = 100_000
LARGEST_ZIP, LARGEST_CONTENTS, LARGEST_SIDE_FILE = 256 * 2**20, 2**30, 2**20
_LARGEST_LISTING = 200 * MOST_FILES  # bytes of a zip's list of its files
_LISTED = {
    "daily": r"\d{4}-\d\d-\d\d\.json",
    "reviews": r"[^.].*\.json",
    "looked": r"[0-9a-f]{32}(\.hint|\.guest|\.taken-back-\d{1,9})?",
}
_SINGLE = MANIFEST, "wallet.json", "settings.json", "tables.json", "last-played.json"
_TOO_MANY = f"holds more than {MOST_FILES:,} files", "large"
FOREIGN = "holds no backup, data folder or record of Ayafuda", "foreign"


class BackupError(OSError):
    def __init__(self, path: Path, cause: str, why: str = "") -> None:
        super().__init__(0, cause, str(path))
        self.why = why  # for the usual causes, the window shows the string `unrestored.<why>`


class Manifest(msgspec.Struct):
    files: int = 0  # how many others the backup holds
    version: str = ""
    date: str = ""


class Member(NamedTuple):
    """One of the person's files, in a zip file or a folder."""

    path: PurePosixPath  # inside the zip file or the folder; it is never used as a place to write
    kind: str  # "records", a key of `_LISTED`, or the name of a single file
    size: int
    read: Callable[[], bytes]

    @property
    def data_folder(self) -> PurePosixPath:
        """The data folder that the file came from, since a zip file may hold several."""
        folder = self.path.parent
        if self.kind == "records":
            folder = folder.parent if folder.name in GAMES else folder
        return folder.parent if folder.name == self.kind else folder


def back_up(data_folder: Path, out: Path) -> Generator[float, None, int]:
    """Write a backup, yielding the fraction done. Return how many records it holds.

    Raise `OSError` if `out` is any file but an earlier backup, or if it could not be restored.
    """
    check_output(out, BACKUP)
    members = []
    for folder in ("", *_LISTED, *(f"records/{game}" for game in GAMES)):
        with suppress(FileNotFoundError, NotADirectoryError):
            for name in sorted(os.listdir(data_folder / folder)):  # noqa: PTH208
                member = _member_at(data_folder, PurePosixPath(folder, name))
                if member and member.data_folder == PurePosixPath() and name != MANIFEST:
                    members.append(member)
                yield 0
    _check_limits(data_folder, members)
    if not members and out.is_file() and out.stat().st_size:
        raise BackupError(data_folder, "holds nothing, so the earlier backup is left alone")
    now = datetime.now().astimezone()
    manifest = Manifest(len(members), __version__, now.isoformat(timespec="seconds"))
    with exporting(out, BACKUP) as draft:
        draft.touch(0o600)  # the tokens are secret
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            fields = {"format": FORMAT} | msgspec.to_builtins(manifest)
            archive.writestr(MANIFEST, msgspec.json.encode(fields))
            for done, member in enumerate(members):
                archive.writestr(printable(member.path), member.read())
                yield done / len(members)
        if draft.stat().st_size > LARGEST_ZIP:
            raise BackupError(out, "would be larger than 256 MB, which is too large to restore")
    return sum(member.kind == "records" for member in members)


@contextmanager
def opened(source: Path) -> Iterator[Generator[float, None, list[Member]]]:
    """Open a zip file or a folder, and give the steps that check it and list the person's files.

    The steps yield the fraction done, and raise `OSError` for a source that must be refused.
    """
    if source.is_dir():
        yield _list_folder(source)
        return
    if source.stat().st_size > LARGEST_ZIP:
        raise BackupError(source, "is larger than 256 MB", "large")
    with _ZipReader(source) as file:
        with _reporting_damage(source):
            archive = zipfile.ZipFile(file)
        file.is_listed = True
        with archive:
            yield _list_zip(source, archive)


class _ZipReader(io.BufferedReader):
    """Refuses a zip that lists millions of files, before `zipfile` spends a minute on the list."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self.is_listed, self._path = False, path

    def read(self, size: int | None = -1) -> bytes:
        if not self.is_listed and (size or 0) > _LARGEST_LISTING:
            raise BackupError(self._path, *_TOO_MANY)
        return super().read(size)


def _kind(path: PurePosixPath) -> str | None:
    if is_record_name(path.name):
        return "records"
    if (pattern := _LISTED.get(path.parent.name)) and re.fullmatch(pattern, path.name):
        return path.parent.name
    return path.name if path.name in _SINGLE else None


def _member_at(folder: Path, path: PurePosixPath) -> Member | None:
    if (kind := _kind(path)) and (file := folder / path).is_file():
        return Member(path, kind, file.stat().st_size, file.read_bytes)
    return None


def _list_folder(source: Path) -> Generator[float, None, list[Member]]:
    def refuse(error: OSError) -> None:
        raise error

    members, count, source = [], 0, source.resolve()
    for folder, folders, names in os.walk(source, onerror=refuse):
        count += len(folders) + len(names)
        if count > MOST_FILES:
            raise BackupError(source, *_TOO_MANY)
        inside = PurePosixPath(Path(folder).relative_to(source.parent).as_posix())
        for name in names:
            if member := _member_at(source.parent, inside / name):
                members.append(member)
            yield 0
    _check_limits(source, members)
    for done, member in enumerate(members):
        member.read()  # so that a file that cannot be read is found before anything changes
        yield done / len(members)
    return sorted(members, key=lambda member: member.path)


def _list_zip(source: Path, archive: zipfile.ZipFile) -> Generator[float, None, list[Member]]:
    def read(info: zipfile.ZipInfo) -> bytes:
        with _reporting_damage(source), archive.open(info) as file:
            return file.read(info.file_size + 1)  # reading to the end checks the file's CRC

    files, members = archive.infolist(), []
    if len(files) > MOST_FILES + 1:
        raise BackupError(source, *_TOO_MANY)
    for info in files:
        path = PurePosixPath(info.filename.replace("\\", "/"))  # as some Windows programs write it
        if not info.is_dir() and (kind := _kind(path)):
            if info.flag_bits & 1:
                raise BackupError(source, "is locked with a password; unpack it first")
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BackupError(source, "is damaged, or compressed in an unusual way")
            members.append(Member(path, kind, info.file_size, partial(read, info)))
        yield 0
    _check_limits(source, members)
    for done, member in enumerate(members):
        data = member.read()
        if member.kind == MANIFEST:
            with _reporting_damage(source):
                if parse_file(data, Manifest, source).files >= len(members):
                    raise ValueError("some of its files are missing")
        yield done / len(members)
    return sorted(members, key=lambda member: member.path)


def _check_limits(source: Path, members: list[Member]) -> None:
    if len(members) > MOST_FILES:
        raise BackupError(source, *_TOO_MANY)
    if sum(member.size for member in members) > LARGEST_CONTENTS:
        raise BackupError(source, "holds more than 1 GB", "large")
    for member in members:
        limit = LARGEST_FILE if member.kind == "records" else LARGEST_SIDE_FILE
        if member.size > limit:
            raise BackupError(source, f"its {member.path.name} is larger than {limit >> 20} MB")


@contextmanager
def _reporting_damage(source: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        cause = f"is damaged or cut off, or is not a zip file ({str(error)[:100]})"
        raise BackupError(source, cause, "damaged") from None
