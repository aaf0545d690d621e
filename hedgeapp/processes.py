"""The launcher's child processes: restarted if they die, and ended when it ends."""

import logging
import subprocess
import threading
from collections.abc import Callable
from typing import Self

log = logging.getLogger(__name__)

# Waits for its input to close, which happens even if the launcher is killed outright.
LIFELINE = 'read _; rm -r "$0"; kill -KILL 0'


class Children:
    def __init__(self, scratch: str) -> None:
        self.scratch = scratch
        self.stopping = threading.Event()
        self.starting = threading.Lock()
        self.keepers: list[threading.Thread] = []
        self.lifeline = subprocess.Popen(
            ["/bin/sh", "-c", f"PATH=/bin:/usr/bin; {LIFELINE}", scratch],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        self.group = self.lifeline.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.starting:
            self.stopping.set()
        self.lifeline.communicate()
        for keeper in self.keepers:
            keeper.join()

    def keep(self, command: list[str], on_death: Callable[[int], None] | None = None) -> None:
        keeper = threading.Thread(target=self._keep_running, args=[command, on_death])
        self.keepers.append(keeper)
        keeper.start()

    def _keep_running(self, command: list[str], on_death: Callable[[int], None] | None) -> None:
        while process := self._start(command):
            status = process.wait()
            if on_death:
                on_death(process.pid)
            if not self.stopping.wait(1):
                log.warning("`%s` ended with status %d; restarting", " ".join(command), status)

    def _start(self, command: list[str]) -> subprocess.Popen[bytes] | None:
        with self.starting:
            if self.stopping.is_set():
                return None
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                process_group=self.group,
            )
