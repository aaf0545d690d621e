"""SQLite's writers poll for the lock, so a busy job can starve a person's save for seconds.

Here they queue on a file lock first, and a job stands back while any request is waiting.
"""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from annotation.jobs import in_job

WRITES = ("INSERT", "UPDATE", "DELETE")


@contextmanager
def locked(path: str, mode: int) -> Iterator[None]:
    with Path(path).open("ab") as file:
        fcntl.flock(file, mode)
        yield


@contextmanager
def turn_to_write(database: str) -> Iterator[None]:
    waiting, writing = f"{database}-waiting", f"{database}-writing"
    with ExitStack() as turn:
        if in_job.get():
            # One job at a time, or a request could find several ahead of it.
            turn.enter_context(locked(f"{database}-jobs", fcntl.LOCK_EX))
            with locked(waiting, fcntl.LOCK_EX):
                pass
            turn.enter_context(locked(writing, fcntl.LOCK_EX))
        else:
            with locked(waiting, fcntl.LOCK_SH):
                turn.enter_context(locked(writing, fcntl.LOCK_EX))
        yield


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.turn = ExitStack()
        self.execute_wrappers.append(self.queue_lone_write)

    def queue_lone_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.in_atomic_block or not sql.startswith(WRITES):
            return execute(sql, *args)
        with turn_to_write(self.settings_dict["NAME"]):
            return execute(sql, *args)

    def _start_transaction_under_autocommit(self) -> None:
        with ExitStack() as turn:
            turn.enter_context(turn_to_write(self.settings_dict["NAME"]))
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
            self.turn = turn.pop_all()

    def _commit(self) -> None:
        with self.turn:
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        with self.turn:
            super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        with self.turn:
            super()._close()  # type: ignore[misc]
