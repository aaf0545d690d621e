"""The jobs that import: from paths, from uploads and from Europe PMC."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from annotation.corpus.report import counted
from annotation.corpus.storing import USUAL_ROUND, Importer
from annotation.formats.options import ReadOptions
from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.formats.reading import read_paths
from annotation.formats.sources import printable, total_bytes
from annotation.jobs.running import Work

Found = ParsedPaper | BadFile

MOST_ROUNDS = 10
"""Each file or folder that is given names a round for its labels, unless there are more."""


class Meter:
    """Turns what has been read into the job's progress."""

    def __init__(self, work: Work, total: int) -> None:
        self.work = work
        self.importer = Importer(work.project, work)
        self.total = total
        self.done = 0

    def advance(self, amount: int) -> None:
        self.done += amount
        report = self.importer.report
        papers = counted(report.papers + report.known, "paper")
        self.work.progress(self.done, self.total, f"{papers}, {report.sentences:,} new sentences")

    def store(self, groups: Iterable[tuple[str, Iterable[Found]]]) -> dict[str, Any]:
        """Each group comes with the name of the round for its labels."""
        self.importer.store(self.following(groups))
        return self.importer.report.as_json()

    def following(
        self, groups: Iterable[tuple[str, Iterable[Found]]]
    ) -> Iterator[tuple[Found, str]]:
        for round_name, group in groups:
            for found in group:
                self.advance(0)
                yield found, round_name


def import_paths(
    work: Work, paths: list[str], options: dict[str, Any], folder: str
) -> dict[str, Any]:
    """`folder` is where the command ran. A retry runs somewhere else."""
    if work.job.attempt > 1:
        paths = [str(Path(folder, path)) for path in paths]
    meter = Meter(work, total_bytes(paths))
    return meter.store(
        (
            USUAL_ROUND if len(paths) > MOST_ROUNDS else name_of(path),
            read_paths([path], ReadOptions(**options), on_read=meter.advance),
        )
        for path in paths
    )


def name_of(path: str) -> str:
    return "stdin" if path == "-" else printable(Path(path).resolve().name)
