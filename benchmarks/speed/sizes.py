"""One installation of Hedgeapp, built once and then measured."""

from collections.abc import Collection, Iterator
from pathlib import Path

from annotation.corpus.papers import size_of
from annotation.models import Project
from benchmarks.installation import Installation
from benchmarks.speed.commands import time_backup, time_exports, time_tools, timed_command
from benchmarks.speed.corpora import pool_archives, rows_file
from benchmarks.speed.jobs import settle, time_agreement, time_jobs
from benchmarks.speed.pages import time_pages
from benchmarks.speed.session import time_session, time_start
from benchmarks.speed.study import Study
from benchmarks.timing import Figure


def measure(
    installation: Installation, rows: int | None, parts: Collection[str]
) -> Iterator[Figure]:
    """With no number of rows, the project is the pool itself."""
    folder = installation.home.parent
    if not Project.objects.exists():
        yield time_ingest(installation, [rows_file(folder, rows)] if rows else pool_archives())
    study = Study(installation)
    yield time_start(installation)
    if "jobs" in parts or not study.project.comparisons.exists():
        yield from time_jobs(study)
    elif "session" in parts:
        yield from time_agreement(study)
    if "session" in parts:
        yield from time_session(study)
    if "pages" in parts:
        yield from time_pages(study)
        settle(study)
    installation.stop()
    if "commands" in parts:
        yield from time_exports(study)
        yield from time_backup(study)
    if "tools" in parts:
        yield from time_tools(study)


def time_ingest(installation: Installation, paths: list[Path]) -> Figure:
    figure = timed_command(installation, "ingest", "ingest", "Benchmark", *paths)
    figure.sentences = size_of(Project.objects.get()).sentences
    return figure
