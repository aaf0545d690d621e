"""Reads files, folders and archives in any supported format, recognised by content."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from os import PathLike
from typing import IO, NamedTuple

from annotation.formats.options import DEFAULTS, ReadOptions
from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.formats.recognition import read_source
from annotation.formats.sources import UNREADABLE, Source, Unpacker, bad_file, sources_at
from learner.errors import InputError

FIGURES = {".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".eps", ".svg", ".mp4", ".mov"}
"""Publishers pack these beside a paper, so in a folder or archive they are passed over."""


class Share(NamedTuple):
    """Every `of`-th file, starting at `first`: one worker's part of an import."""

    first: int = 0
    of: int = 1


EVERYTHING = Share()


def read_paths(
    paths: Iterable[str | PathLike[str]],
    options: ReadOptions = DEFAULTS,
    *,
    share: Share = EVERYTHING,
    on_read: Callable[[int], None] = lambda size: None,
) -> Iterator[ParsedPaper | BadFile]:
    """A bad file does not stop the rest. `on_read` hears of the bytes read from disk."""
    sources = chain.from_iterable(or_bad_file(str(p), sources_at(p, on_read)) for p in paths)
    return read_sources(sources, options, share)


def read_stream(
    name: str,
    stream: IO[bytes],
    options: ReadOptions = DEFAULTS,
    *,
    share: Share = EVERYTHING,
    on_read: Callable[[int], None] = lambda size: None,
) -> Iterator[ParsedPaper | BadFile]:
    """As `read_paths`, for an upload or any other open file."""
    sources = Unpacker(on_read).sources(name, stream, named=True)
    return read_sources(or_bad_file(name, sources), options, share)


def read_papers(
    paths: Iterable[str | PathLike[str]], options: ReadOptions = DEFAULTS
) -> Iterator[ParsedPaper]:
    """As `read_paths`, but raises `InputError` at the first bad file."""
    for found in read_paths(paths, options):
        if isinstance(found, BadFile):
            raise InputError(str(found))
        yield found


def or_bad_file(name: str, sources: Iterator[Source | BadFile]) -> Iterator[Source | BadFile]:
    yield next(sources, None) or BadFile(name, "it holds no files")
    yield from sources


def read_sources(
    sources: Iterable[Source | BadFile], options: ReadOptions, share: Share
) -> Iterator[ParsedPaper | BadFile]:
    for number, source in enumerate(sources):
        if number % share.of != share.first:
            continue
        if isinstance(source, BadFile):
            yield source
            continue
        try:
            yield from papers_in(source, options)
        except UNREADABLE as error:
            yield bad_file(source.name, error)


def papers_in(source: Source, options: ReadOptions) -> Iterator[ParsedPaper]:
    if source.suffix in FIGURES and not source.named:
        return
    count = unnamed = 0
    for paper in read_source(source, options):
        if not paper.sentences:
            continue
        count += 1
        paper.file = source.name
        if not paper.key:
            unnamed += 1
            paper.key = source.base_name + (f" ({unnamed})" if unnamed > 1 else "")
        if options.text_only:
            for sentence in paper.sentences:
                sentence.labels = ()
        yield paper
    if not count:
        raise InputError("no text was found in it")
