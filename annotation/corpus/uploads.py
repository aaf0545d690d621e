"""The files of an upload, stored as one tar so that thousands cost one write to disk."""

import tarfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO, cast

from django.core.files import File
from django.core.files.storage import default_storage

from annotation.formats.options import ReadOptions
from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.formats.reading import EVERYTHING, FIGURES, Share, read_stream
from annotation.formats.sources import is_clutter
from annotation.models import Project
from annotation.storage import new_name

NamedFile = tuple[str, File]


def without_clutter(files: Sequence[NamedFile]) -> list[NamedFile]:
    """A folder brings along figures and a file manager's leavings."""
    return [
        (name, file)
        for name, file in files
        if "/" not in name
        or not (is_clutter(name) or PurePosixPath(name).suffix.lower() in FIGURES)
    ]


def save_upload(project: Project, files: Sequence[NamedFile]) -> str:
    with TemporaryFile() as packed:
        with tarfile.open(fileobj=packed, mode="w") as archive:
            for name, file in files:
                member = tarfile.TarInfo(name)
                member.size = file.size
                archive.addfile(member, file)
        return default_storage.save(new_name(project.id, "uploads"), File(packed))


class Upload:
    """One worker's share of the files, or only those that hold the files named in `only`."""

    def __init__(self, archive: tarfile.TarFile, share: Share, only: Collection[str]) -> None:
        self.archive = archive
        self.only = set(only)
        members = archive.getmembers()
        self.folders = {folder_of(member) for member in members}
        if only:
            holders = {str(path) for name in only for path in PurePosixPath(name, "-").parents}
            members = [each for each in members if str(PurePosixPath(each.name)) in holders]
        # Every worker opens a large file, which may be an archive, and takes its share from within.
        large = sum(member.size for member in members) / share.of
        self.shares = {
            member: share if member.size > large else EVERYTHING
            for number, member in enumerate(members)
            if member.size > large or number % share.of == share.first
        }
        self.size = sum(member.size for member in self.shares)

    def read(
        self, options: ReadOptions, on_read: Callable[[int], None]
    ) -> Iterator[tuple[ParsedPaper | BadFile, str]]:
        """Each comes with the name of the file or folder that was chosen."""
        for member, share in self.shares.items():
            stream = cast(IO[bytes], self.archive.extractfile(member))
            for found in read_stream(member.name, stream, options, share=share, on_read=on_read):
                if not self.only or found.file in self.only:
                    yield found, folder_of(member)


def folder_of(member: tarfile.TarInfo) -> str:
    return member.name.partition("/")[0]


@contextmanager
def open_upload(stored: str, share: Share, only: Collection[str]) -> Iterator[Upload]:
    with default_storage.open(stored) as file, tarfile.open(fileobj=file, mode="r:") as archive:
        yield Upload(archive, share, only)
