"""The jobs that import: from paths, from an upload and from Europe PMC."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.core.files.storage import default_storage
from django.db import transaction

from annotation.agreement.refreshing import refresh_golds
from annotation.corpus.report import Report
from annotation.corpus.storing import USUAL_ROUND, Importer
from annotation.corpus.uploads import open_upload
from annotation.formats.options import ReadOptions
from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.formats.reading import Share, read_paths
from annotation.formats.sources import printable, total_bytes
from annotation.jobs.running import Work
from annotation.models import Import, ImportPart
from annotation.review.scoring import refresh_ranking
from annotation.wording import counted

Found = Iterable[tuple[ParsedPaper | BadFile, str]]
"""Each paper comes with the name of the file or folder that it was given in."""

MOST_ROUNDS = 10
"""Each file or folder that is given names a round for its labels, unless there are more."""


class Reading:
    """One part of an import, from its first byte to its report."""

    def __init__(self, work: Work, part_id: int) -> None:
        self.work = work
        self.part = ImportPart.objects.select_related("whole").get(id=part_id)
        self.options = ReadOptions(**self.part.options)
        self.importer = Importer(work.project, work)
        self.done = self.total = 0

    def expect(self, total: int) -> None:
        self.total = total

    def advance(self, amount: int) -> None:
        self.done += amount
        report = self.importer.report
        papers = counted(report.papers + report.known, "paper")
        self.work.progress(self.done, self.total, f"{papers}, {report.sentences:,} new sentences")

    def store(self, found: Found, sources: int = 1) -> None:
        with collecting_rarely():
            self.importer.store(self.following(found, sources))
        with self.work.writing():
            whole = Import.objects.select_for_update().get(id=self.part.whole_id)
            whole.parts.filter(id=self.part.id).update(report=self.importer.report.as_json())
            if not needs_upload(whole):
                drop_upload(whole)
        if self.importer.report.known and self.importer.report.labels:
            refresh_golds(self.work.project)

    def following(self, found: Found, sources: int) -> Iterator[tuple[ParsedPaper | BadFile, str]]:
        for each, source in found:
            self.advance(0)
            yield each, source if sources <= MOST_ROUNDS else USUAL_ROUND

    def rank_if_last(self) -> None:
        if not self.part.whole.parts.filter(report__isnull=True).exists():
            self.work.project.refresh_from_db()
            refresh_ranking(self.work.project)


def import_paths(work: Work, part_id: int, paths: list[str], folder: str) -> None:
    """`folder` is where the command ran. A retry runs somewhere else."""
    if work.job.attempt > 1:
        paths = [str(Path(folder, path)) for path in paths]
    reading = Reading(work, part_id)
    reading.expect(total_bytes(paths))
    names = {path: name_of(path) for path in paths}
    found = (
        (each, names[path])
        for path in paths
        for each in read_paths([path], reading.options, on_read=reading.advance)
    )
    reading.store(found, len(paths))


def import_upload(work: Work, part_id: int, share: list[int], only: list[str]) -> None:
    reading = Reading(work, part_id)
    if reading.part.report is None:
        with open_upload(reading.part.whole.upload, Share(*share), only) as upload:
            reading.expect(upload.size)
            reading.store(upload.read(reading.options, reading.advance), len(upload.folders))
    reading.rank_if_last()


def fetch_papers(work: Work, part_id: int, request: str, limit: int) -> None:
    from annotation.formats.europepmc import ABSTRACT_ONLY, BASE_URL, EuropePMC

    reading = Reading(work, part_id)

    def fetched() -> Found:
        service = EuropePMC(os.environ.get("HEDGEAPP_EUROPE_PMC_URL") or BASE_URL)
        for found in service.papers(request, limit, on_total=reading.expect):
            reading.advance(1)
            reading.importer.report.abstracts += found.file == ABSTRACT_ONLY
            yield found, USUAL_ROUND

    reading.store(fetched())
    reading.rank_if_last()


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Rows make no cycles, and looking for them takes a third of the time of reading."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def name_of(path: str) -> str:
    return "stdin" if path == "-" else printable(Path(path).resolve().name)


def needs_upload(whole: Import) -> bool:
    reports = list(whole.parts.values_list("report", flat=True))
    return None in reports or bool(Report.adding_up(reports).unclear)


def drop_upload(whole: Import) -> None:
    if whole.upload:
        transaction.on_commit(partial(default_storage.delete, whole.upload))
        whole.upload = ""
        whole.save(update_fields=["upload"])
