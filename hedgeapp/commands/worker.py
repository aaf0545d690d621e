import logging
import os
import time
from argparse import ArgumentParser, Namespace

from django.conf import settings
from django_rq.workers import get_worker
from redis import RedisError

from learner.errors import InputError

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--queue",
        choices=["short", "long"],
        help="take only short jobs (agreement, re-ranking) or only long ones; default: both",
    )


def run(args: Namespace) -> None:
    if not settings.REDIS_URL:
        raise InputError("a worker needs REDIS_URL, set to the Redis that the web server uses")
    os.nice(10)  # people's saves come before jobs
    queues = [args.queue] if args.queue else ["short", "long"]
    while True:
        try:
            # No process a job: nothing outlives a killed worker, and caches serve the next job.
            get_worker(*queues, worker_class="rq.SimpleWorker").work(logging_level="WARNING")
        except RedisError as error:
            log.warning("Waiting for Redis: %s", error)
            time.sleep(2)
        else:
            return
