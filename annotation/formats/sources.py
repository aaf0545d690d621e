"""Finds the files in folders and archives. Nothing is ever unpacked under its own name."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from annotation.formats import limits
from annotation.formats.parsed import BadFile
from learner.errors import InputError

STANDARD_INPUT = "-"
HEAD_BYTES = 2**20

DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
UNREADABLE = (
    *(InputError, OSError, EOFError, UnicodeError, NotImplementedError, RecursionError),
    *(zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile),
)
WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}


@dataclass(slots=True)
class Source:
    """One file, to be read before the next is asked for."""

    name: str
    stream: IO[bytes]
    head: bytes
    """Its first bytes, which the stream gives too."""
    named: bool = True
    """The user named this very file, not just a folder or archive that holds it."""

    @property
    def base_name(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def suffix(self) -> str:
        """In lower case, and from before any compression."""
        suffixes = PurePosixPath(self.name.lower()).suffixes
        return next((end for end in reversed(suffixes) if end not in {".gz", ".xz", ".bz2"}), "")

    def read_whole(self) -> bytes:
        data = self.stream.read(limits.RECORD_BYTES + 1)
        limits.check_record(len(data), "the file")
        return data


class Metered(io.RawIOBase):
    """Passes a stream on, and says how much was read."""

    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self.stream = stream
        self.count = count

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self.stream.seekable()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self.stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.count(len(data))
        return len(data)


class Unseekable(Metered):
    """For pipes and unpacked streams, where going back fails or means unpacking again."""

    def seekable(self) -> bool:
        return False


class CheckedHeader(tarfile.TarInfo):
    """Left to itself, `tarfile` takes a missing or damaged header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError(error) from error


class Unpacker:
    """Walks one file as it was given, through any archives inside it."""

    def __init__(self, on_read: Callable[[int], None]) -> None:
        self.on_read = on_read
        self.packed = 0
        self.unpacked = 0

    def sources(self, name: str, stream: IO[bytes], named: bool) -> Iterator[Source | BadFile]:
        meter = Metered if stream.seekable() else Unseekable
        return self.walk(name, meter(stream, self.count_packed), named, depth=0)

    def count_packed(self, size: int) -> None:
        self.packed += size
        self.on_read(size)

    def count_unpacked(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > limits.UNPACKED_BYTES:
            gigabytes = limits.UNPACKED_BYTES // 1024 // limits.MEGABYTE
            raise InputError(f"it unpacks to more than the limit of {gigabytes} GB")
        if self.unpacked > max(limits.RECORD_BYTES, self.packed * limits.UNPACKED_RATIO):
            raise InputError(f"it unpacks to over {limits.UNPACKED_RATIO:,} times its size")

    def walk(self, name: str, raw: Metered, named: bool, depth: int) -> Iterator[Source | BadFile]:
        try:
            if depth > limits.ARCHIVE_DEPTH:
                raise InputError(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
            stream = io.BufferedReader(raw, HEAD_BYTES)
            head = stream.peek(HEAD_BYTES)
            if decompress := decompressor(head):
                unpacked = Unseekable(decompress(stream), self.count_unpacked)
                yield from self.walk(name, unpacked, named, depth + 1)
            elif head[257:262] == b"ustar" and head[262:263] in b"\0 " and b"\0" in head[:257]:
                yield from self.walk_tar(name, stream, depth)
            elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                yield from self.walk_zip(Source(name, stream, head, named), depth)
            else:
                yield Source(name, stream, head, named)
        except (*UNREADABLE, ValueError, OverflowError) as error:
            yield bad_file(name, error)

    def walk_tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Source | BadFile]:
        with tarfile.open(
            fileobj=stream, mode="r|", bufsize=2**16, tarinfo=CheckedHeader
        ) as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]
                if member.isfile() and not is_clutter(member.name):
                    raw = Unseekable(archive.extractfile(member), self.count_holes(member))  # type: ignore[arg-type]
                    yield from self.walk(inside(name, member.name), raw, False, depth + 1)
        while stream.read(HEAD_BYTES):
            pass  # Compression keeps its checksum at the very end.

    def count_holes(self, member: tarfile.TarInfo) -> Callable[[int], None]:
        """A tar packs nothing, so its bytes are counted already, unless a member is sparse."""
        return self.count_unpacked if member.issparse() else lambda size: None

    def walk_zip(self, source: Source, depth: int) -> Iterator[Source | BadFile]:
        with tempfile.SpooledTemporaryFile(16 * limits.MEGABYTE) as copy:
            if not source.stream.seekable():
                shutil.copyfileobj(source.stream, copy)
                source.stream = copy
            archive = zipfile.ZipFile(source.stream)
            if "word/document.xml" in archive.namelist():
                raise InputError("Word files cannot be read: save it as PDF or as plain text")
            if WORKBOOK_PARTS.intersection(archive.namelist()):
                unpacked = sum(part.file_size for part in archive.filelist)
                limits.check_record(unpacked, "the unpacked workbook")
                source.stream.seek(0)
                yield source
                return
            for member in archive.infolist():
                name = inside(source.name, member.filename)
                if member.flag_bits & 1:
                    yield BadFile(name, "it is protected by a password")
                elif not member.filename.endswith("/") and not is_clutter(member.filename):
                    raw = Unseekable(archive.open(member), self.count_unpacked)
                    yield from self.walk(name, raw, False, depth + 1)


def decompressor(head: bytes) -> Callable[[IO[bytes]], Any] | None:
    return next((opener for magic, opener in DECOMPRESSORS.items() if head.startswith(magic)), None)


def inside(archive: str, member: str) -> str:
    return f"{archive}/{printable(member).removeprefix('./')}"


def printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def is_clutter(name: str) -> bool:
    """What file managers, editors and office programs leave beside people's files."""
    return any(
        part.startswith((".", "~$")) or part in {"__MACOSX", "Thumbs.db", "desktop.ini"}
        for part in PurePosixPath(name).parts
        if part != ".."
    )


def bad_file(name: str, error: Exception) -> BadFile:
    if isinstance(error, InputError):
        return BadFile(name, str(error), getattr(error, "question", None))
    if isinstance(error, RecursionError):
        return BadFile(name, "its contents are nested too deeply")
    if isinstance(error, OSError) and error.strerror:
        return BadFile(name, error.strerror)
    return BadFile(name, f"it is damaged or cut short ({error})")


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if not is_clutter(str(file.relative_to(path))))
    return sorted(file for file in found if file.is_file())


def total_bytes(paths: Iterable[str | os.PathLike[str]]) -> int:
    """What the calls of `on_read` add up to, near enough for a progress bar."""
    files = (file for path in paths for file in files_in(Path(path)))
    return sum(file.stat().st_size for file in files if file.is_file())


def sources_at(
    path: str | os.PathLike[str], on_read: Callable[[int], None]
) -> Iterator[Source | BadFile]:
    if path == STANDARD_INPUT or path == Path(STANDARD_INPUT):
        yield from Unpacker(on_read).sources("stdin", sys.stdin.buffer, named=True)
        return
    for file in files_in(Path(path)):
        name = printable(file.as_posix())
        try:
            stream = file.open("rb")
        except OSError as error:
            yield bad_file(name, error)
            continue
        with stream:
            yield from Unpacker(on_read).sources(name, stream, named=file == Path(path))
