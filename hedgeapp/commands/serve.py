import os
import shutil
import signal
import sys
import tempfile
from argparse import ArgumentParser, Namespace

import django

from hedgeapp.processes import Children


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--workers",
        type=int,
        default=min(os.cpu_count() or 1, 4),
        help="workers for long jobs, beside one for short jobs; 0 starts none at all",
    )


def run(args: Namespace) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))
    # Under /tmp, since the path of a socket must fit in 108 bytes.
    with Children(scratch=tempfile.mkdtemp(prefix="hedgeapp-", dir="/tmp")) as children:
        queue = choose_queue(children)
        django.setup()
        from hedgeapp.launcher import launch

        launch(args.host, args.port, args.workers, queue, children)


def choose_queue(children: Children) -> str:
    """Settle where jobs run, for this process and its children, and say it in a line."""
    if os.environ.get("REDIS_URL"):
        return "RQ workers, over the Redis in REDIS_URL"
    if server := shutil.which("redis-server") or shutil.which("valkey-server"):
        socket = f"{children.scratch}/redis.sock"
        private = ["--port", "0", "--unixsocket", socket, "--unixsocketperm", "700"]
        # Jobs are database rows, so Redis has nothing to keep.
        children.keep([server, *private, "--save", "", "--dir", children.scratch])
        os.environ["REDIS_URL"] = f"unix://{socket}"
        return f"RQ workers, over a private {server.rpartition('/')[2]}"
    os.environ["HEDGEAPP_QUEUE"] = "pool"
    return (
        "a local process pool, without RQ. To use RQ, install Redis "
        "(`apt install redis-server` or `brew install redis`) and start again"
    )
