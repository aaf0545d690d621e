"""A large export, prepared in storage so that it can be fetched later and at once."""

from dataclasses import asdict
from tempfile import TemporaryFile
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage

from annotation.export.papers import Exporter
from annotation.export.selection import Holds, Selection
from annotation.formats.writing import FORMATS, write
from annotation.jobs.queue import enqueue
from annotation.jobs.running import Work
from annotation.models import Job, JobQuerySet, Project
from annotation.storage import new_name

KEPT = 5


def start_export(project: Project, selection: Selection, format: str) -> Job:
    title = f"Export as {FORMATS[format].title}: {Holds(selection.holds).label.lower()}"
    return enqueue(prepare, project, title, selection=asdict(selection), format=format)


def export_jobs(project: Project) -> JobQuerySet:
    return project.jobs.filter(task=f"{__name__}.{prepare.__name__}").order_by("-id")


def prepare(work: Work, selection: dict[str, Any], format: str) -> dict[str, Any]:
    chosen = Selection(**selection)
    total = chosen.papers(work.project).sentence_total()
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        work.progress(done, total, f"{done:,} sentences")

    with TemporaryFile() as file:
        file.writelines(write(format, Exporter(work.project, chosen).papers(advance)))
        size = file.tell()
        stored = default_storage.save(new_name(work.project.id, "cache"), File(file))
    forget(export_jobs(work.project).filter(state=Job.State.DONE)[KEPT - 1 :])
    return {"file": stored, "size": size}


def forget(jobs: JobQuerySet) -> None:
    for job in list(jobs):
        if job.result:
            default_storage.delete(job.result["file"])
        job.delete()
