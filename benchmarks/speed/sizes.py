"""One installation of Hedgeapp, built once and then measured."""

from collections.abc import Collection, Iterator
from pathlib import Path

from annotation.corpus.papers import size_of
from annotation.models import Project
from benchmarks.installation import Installation
from benchmarks.speed import commands, jobs
from benchmarks.speed.corpora import pool_archives, rows_file
from benchmarks.speed.pages import time_pages
from benchmarks.speed.session import time_session, time_start
from benchmarks.speed.study import Study
from benchmarks.timing import Figure

ON_THE_SERVER = {
    "agreement": jobs.time_agreement,
    "learning": jobs.time_learning,
    "figure-1": jobs.time_figure_1,
    "export-job": jobs.time_prepared_export,
    "session": time_session,
    "pages": time_pages,
    "scoring": jobs.time_scoring,
}
COMMANDS = {
    "exports": commands.time_exports,
    "backup": commands.time_backup,
    "tools": commands.time_tools,
}


def measure(
    installation: Installation, rows: int | None, parts: Collection[str]
) -> Iterator[Figure]:
    """With no number of rows, the project is the pool itself."""
    folder = installation.home.parent
    if not Project.objects.exists():
        yield time_ingest(installation, [rows_file(folder, rows)] if rows else pool_archives())
    study = Study(installation)
    if "start" in parts:
        yield time_start(installation)
    installation.serve()
    yield from jobs.time_first_ranking(study)
    for name, part in ON_THE_SERVER.items():
        if name in parts:
            yield from part(study)
            jobs.settle(study)
    installation.stop()
    for name, part in COMMANDS.items():
        if name in parts:
            yield from part(study)


def time_ingest(installation: Installation, paths: list[Path]) -> Figure:
    figure = commands.timed_command(installation, "ingest", "ingest", "Benchmark", *paths)
    figure.sentences = size_of(Project.objects.get()).sentences
    return figure
