import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from django.db import transaction
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from annotation.accounts.first import project_named
from annotation.corpus.jobs import import_paths, name_of
from annotation.corpus.report import Report, summary_of
from annotation.jobs.queue import cancel, start_here
from annotation.jobs.running import Work, perform
from annotation.models import Job, Project
from hedgeapp.commands.options import add_read_options, read_options
from learner.errors import InputError


class ShownWork(Work):
    """Draws its progress in the terminal too."""

    def __init__(self, job: Job, bar: Progress) -> None:
        super().__init__(job)
        self.bar = bar
        self.task = bar.add_task("Reading")

    def progress(self, done: float, total: float, message: str = "") -> None:
        super().progress(done, total, message)
        self.bar.update(self.task, completed=done, total=total or None, description=escape(message))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="its name; it is created if new")
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", help="a file, folder or archive; - is standard input"
    )
    add_read_options(parser)


def run(args: Namespace) -> int:
    name = args.project.strip()
    longest = Project._meta.get_field("name").max_length or 0
    if not 0 < len(name) <= longest or not name.isprintable():
        raise InputError(f"a project's name is one line of 1 to {longest} characters")
    project = project_named(name)
    title = summary_of([name_of(path) for path in args.paths])
    options = asdict(read_options(args))
    with transaction.atomic():
        part = project.imports.create(title=title).parts.create(options=options)
        arguments = {"part_id": part.id, "paths": args.paths, "folder": str(Path.cwd())}
        part.job = job = start_here(import_paths, project, f"Import {title}", **arguments).job
        part.save()

    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            perform(ShownWork(job, bar))
    finally:
        cancel(job)  # After Ctrl-C it would otherwise seem to be running still.
    job.refresh_from_db()
    if job.state != Job.State.DONE:
        raise InputError(job.error or "the import was cancelled")

    part.refresh_from_db()
    report = Report.adding_up([part.report])
    for bad_file in report.bad_files:
        print(f"hedgeapp: {bad_file}", file=sys.stderr)
    if report.papers or report.known:
        print(report)
    return 1 if report.bad else 0
