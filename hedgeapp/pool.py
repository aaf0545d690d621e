"""Workers for a machine with no Redis: the same jobs, in a standard-library process pool."""

import logging
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context

import django
from django.db import DatabaseError, close_old_connections

from hedgeapp.processes import Children

log = logging.getLogger(__name__)


def work_without_rq(queue: str, children: Children) -> None:
    """One process at a time, replaced if it dies."""
    # Imported here, since the pool's process loads this module before Django is set up.
    from annotation.jobs.watch import fail_jobs_of

    while not children.stopping.is_set():
        with ProcessPoolExecutor(1, get_context("spawn"), set_up, (children.group,)) as pool:
            pid = 0
            try:
                pid = pool.submit(os.getpid).result()
                run_waiting_jobs(pool, queue, children)
            except BrokenExecutor:
                fail_jobs_of(pid)
            except DatabaseError as error:
                log.warning("The database is not answering: %s", error)
                close_old_connections()
        children.stopping.wait(1)


def run_waiting_jobs(pool: ProcessPoolExecutor, queue: str, children: Children) -> None:
    from annotation.jobs.running import run_job
    from annotation.models import Job

    waiting = Job.objects.filter(state=Job.State.QUEUED, queue=queue).order_by("id")
    while not children.stopping.wait(0.1):
        if job := waiting.first():
            pool.submit(run_job, job.id).result()


def set_up(group: int) -> None:
    os.setpgid(0, group)
    os.nice(10)
    django.setup()
