"""Asking for a job, cancelling it and trying it again."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotation.jobs.running import Work, perform, run_job
from annotation.models import Job, Project, Role
from learner.errors import InputError

log = logging.getLogger(__name__)

running_here = ContextVar("running_here", default=False)

Task = Callable[..., Any]
"""Takes a `Work` and JSON arguments, returns a JSON result, and is safe to run again."""


def enqueue(
    task: Task,
    project: Project,
    title: str,
    *,
    short: bool = False,
    role: Role = Role.CURATOR,
    **arguments: Any,
) -> Job:
    """Run `task` once this transaction commits. An equal request still waiting is reused."""
    if settings.JOB_QUEUE == "inline" or running_here.get():
        work = start_here(task, project, title, short=short, role=role, **arguments)
        transaction.on_commit(partial(perform, work))
        return work.job
    fields = describe(task, project, title, short, role, arguments)
    with transaction.atomic():
        # Locked, or a worker could take the reused job and miss what this transaction writes.
        job, created = Job.objects.select_for_update(no_key=True).get_or_create(
            signature=fields.pop("signature"), state=Job.State.QUEUED, defaults=fields
        )
    if created:
        transaction.on_commit(partial(hand_over, job))
    return job


@contextmanager
def jobs_run_here() -> Iterator[None]:
    """For a job made of other jobs, since no worker may wait for another."""
    outer = running_here.set(True)
    try:
        yield
    finally:
        running_here.reset(outer)


def start_here(
    task: Task,
    project: Project,
    title: str,
    *,
    short: bool = False,
    role: Role = Role.MANAGER,
    **arguments: Any,
) -> Work:
    """A job that no worker can claim, for a command to `perform` before it exits."""
    now = timezone.now()
    job = Job.objects.create(
        **describe(task, project, title, short, role, arguments),
        state=Job.State.RUNNING,
        attempt=1,
        started=now,
        heartbeat=now,
    )
    return Work(job)


def describe(
    task: Task, project: Project, title: str, short: bool, role: Role, arguments: dict[str, Any]
) -> dict[str, Any]:
    name = f"{task.__module__}.{task.__name__}"
    request = json.dumps([name, project.id, arguments], sort_keys=True)
    return {
        "project": project,
        "title": title,
        "task": name,
        "arguments": arguments,
        "queue": "short" if short else "long",
        "role": role,
        "signature": sha256(request.encode()).hexdigest(),
    }


def hand_over(job: Job) -> None:
    """The local pool needs no telling: it looks for waiting rows."""
    if settings.JOB_QUEUE == "inline":
        run_job(job.id)
    elif settings.JOB_QUEUE == "rq":
        # Imported late: they take a fifth of a second, which commands need not pay.
        from django_rq import get_queue
        from redis import RedisError

        try:
            # The suffix keeps a second hand-over from overwriting one that a worker has taken.
            rq_id = f"{job.id}-{uuid4().hex}"
            get_queue(job.queue).enqueue(run_job, job.id, job_id=rq_id, result_ttl=0)
        except RedisError as error:
            log.warning("Job %d waits until Redis is back: %s", job.id, error)


def cancel(job: Job) -> None:
    Job.objects.filter(id=job.id).active().update(state=Job.State.CANCELLED, message="")


def retry(job: Job) -> None:
    ended = Job.objects.filter(id=job.id, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    try:
        with transaction.atomic():
            if ended.update(state=Job.State.QUEUED, error="", message="", progress=0):
                transaction.on_commit(partial(hand_over, job))
    except IntegrityError as error:
        raise InputError("The same job is already waiting to run.") from error
