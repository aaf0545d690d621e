"""Running a job: its claim, progress, heartbeat and end."""

import errno
import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, close_old_connections, connection, connections, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from annotation.jobs import in_job
from annotation.models import Job
from learner.errors import InputError

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 3
PROGRESS_SECONDS = 0.3


class Superseded(Exception):
    """The job was cancelled, or given up for dead and handed to another process."""


class Work:
    """One attempt at a job. A job's function takes it as its first argument."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.project = job.project
        self.reported = 0.0
        self.reporter = ThreadPoolExecutor(1)
        """A thread, and so a database connection, of its own."""

    def progress(self, done: float, total: float, message: str = "") -> None:
        """Cheap to call often. This is also where a cancelled job stops."""
        if time.monotonic() - self.reported >= PROGRESS_SECONDS:
            self.update(progress=min(done / total, 1) if total else 0, message=message)
            self.reported = time.monotonic()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that commits only if this attempt still owns the job. Keep it short."""
        with transaction.atomic():
            yield
            self.update()

    def update(self, **fields: Any) -> None:
        if connection.in_atomic_block:
            self._update(fields)
        else:
            # SQLite refuses a write from a connection that is partway through an older read.
            self.reporter.submit(self._update, fields).result()

    def _update(self, fields: dict[str, Any]) -> None:
        job = self.job
        owned = Job.objects.filter(id=job.id, attempt=job.attempt, state=Job.State.RUNNING)
        if not owned.update(heartbeat=timezone.now(), **fields):
            raise Superseded


def run_job(job_id: int) -> None:
    """What a worker calls. Of several that are handed the same id, one wins the claim."""
    close_old_connections()
    now = timezone.now()
    with transaction.atomic():
        waiting = Job.objects.filter(id=job_id, state=Job.State.QUEUED)
        if not waiting.update(
            state=Job.State.RUNNING,
            attempt=F("attempt") + 1,
            process=process_name(os.getpid()),
            started=now,
            heartbeat=now,
        ):
            return
        job = Job.objects.select_related("project").get(id=job_id)
    perform(Work(job))
    if ended := Job.objects.filter(id=job_id).first():
        level = logging.DEBUG if job.queue == "short" else logging.INFO
        log.log(level, "Job %d, %s: %s in %.1f s", job.id, job, ended.state, ended.seconds)


def process_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def perform(work: Work) -> None:
    job = work.job
    outer = in_job.set(True)
    with suppress(Superseded), beating(work):
        try:
            result = import_string(job.task)(work, **job.arguments)
        except Superseded:
            raise
        except Exception as error:
            if not isinstance(error, InputError):
                log.exception("Job %d, %s, failed", job.id, job)
            work.update(state=Job.State.FAILED, error=cause_of(error))
        else:
            work.update(state=Job.State.DONE, progress=1, message="", result=result)
        finally:
            in_job.reset(outer)


def cause_of(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if is_disk_full(error):
        return "The disk is full. Free some space, then retry."
    return f"Something unexpected went wrong ({type(error).__name__}). The server's log has more."


def is_disk_full(error: Exception) -> bool:
    if isinstance(error, DatabaseError):
        return "disk is full" in str(error) or "No space left" in str(error)
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


@contextmanager
def beating(work: Work) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError, Superseded):
                work.update()

    heart = threading.Thread(target=beat, daemon=True)
    heart.start()
    try:
        yield
    finally:
        finished.set()
        heart.join()
        work.reporter.submit(connections.close_all)
        work.reporter.shutdown()
