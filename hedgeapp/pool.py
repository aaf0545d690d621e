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
    # Imported here, since the pool's process loads this module before Django is set up.
    from annotation.jobs.running import run_job
    from annotation.models import Job

    pool = new_pool(children)
    while not children.stopping.wait(0.1):
        try:
            if (
                job := Job.objects.filter(state=Job.State.QUEUED, queue=queue)
                .order_by("id")
                .first()
            ):
                pool.submit(run_job, job.id).result()
        except BrokenExecutor:
            if not children.stopping.is_set():
                pool = new_pool(children)
        except DatabaseError as error:
            log.warning("The database is not answering: %s", error)
            close_old_connections()
            children.stopping.wait(5)


def new_pool(children: Children) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), start_process, (children.group,))


def start_process(group: int) -> None:
    os.setpgid(0, group)
    django.setup()
