"""The web server, with the workers and the watch on jobs beside it."""

import gc
import resource
import sys
from contextlib import suppress
from threading import Thread
from typing import Any

import waitress
from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from annotation.accounts.first import first_account_token
from annotation.jobs.watch import fail_jobs_of, watch
from hedgeapp.installation import prepare_database
from hedgeapp.pool import work_without_rq
from hedgeapp.processes import Children
from hedgeapp.wsgi import application
from learner.errors import InputError

MAX_UPLOAD_BYTES = 4 * 1024**3


def launch(host: str, port: int, workers: int, queue: str, children: Children) -> None:
    prepare_database()
    allow_open_files(2 * settings.DATA_UPLOAD_MAX_NUMBER_FILES)
    server = web_server(host, port)
    reverse("health")  # loads every view now, so that the first visitor does not wait
    gc.freeze()  # or each full collection would walk all that, in the middle of a request
    announce(host, getattr(server, "effective_port", port), queue)
    for name in ["short", *["long"] * workers] if workers else []:
        if settings.JOB_QUEUE == "rq":
            worker = [sys.executable, "-P", "-m", "hedgeapp", "worker", "--queue", name]
            children.keep(worker, on_death=fail_jobs_of)
        else:
            Thread(target=work_without_rq, args=[name, children], daemon=True).start()
    Thread(target=watch, args=[children.stopping], daemon=True).start()
    # A save gives up the interpreter at each query, and must not wait long to get it back.
    sys.setswitchinterval(0.0005)
    server.run()


def allow_open_files(wanted: int) -> None:
    """Each file of an upload is open until the request ends."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), hard))


def web_server(host: str, port: int) -> Any:
    behind_proxy = {
        "trusted_proxy": "127.0.0.1",
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    if not settings.PUBLIC_URL:
        settings.ALLOWED_HOSTS.append("*" if host in ("0.0.0.0", "::") else host)
    try:
        return waitress.create_server(
            application,
            host=host,
            port=port,
            threads=8,
            connection_limit=1000,
            asyncore_use_poll=True,
            max_request_body_size=MAX_UPLOAD_BYTES,
            ident="hedgeapp",
            **(behind_proxy if settings.PUBLIC_URL else {}),
        )
    except (OSError, ValueError, OverflowError) as error:
        raise InputError(
            f"cannot listen on {host}:{port} ({error}); choose another --host or --port"
        ) from error


def announce(host: str, port: int, queue: str) -> None:
    host = f"[{host}]" if ":" in host else host
    address = settings.PUBLIC_URL or f"http://{host}:{port}"
    lines = [
        f"Hedgeapp is running at {address}/ (Ctrl-C stops it)",
        f"Jobs: {queue}",
        f"Data: {settings.HOME}",
    ]
    if not User.objects.exists():
        link = reverse("accounts:first", args=[first_account_token()])
        lines.append(f"\nCreate the first account at {address}{link}")
    print(*lines, sep="\n", file=sys.stderr, flush=True)
