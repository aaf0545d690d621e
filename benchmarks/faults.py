"""Kills the server, its workers and Redis at random moments while people label and jobs run."""

import argparse
import random
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.databases import scratch_database
from benchmarks.installation import Installation, wait_for
from benchmarks.lab import PAPER_SENTENCES, Audit, Lab, write_made_up_papers


class Trial:
    def __init__(self, installation: Installation, sentences: int, seed: int = 0) -> None:
        self.chance = random.Random(seed)
        self.installation = installation
        self.sentences = sentences
        self.imports = 0
        self.retries = 0
        installation.run("ingest", "Lab", self.new_papers())
        self.lab = Lab(installation, people=4, test_papers=self.papers // 2)
        self.lab.draw_seeds()

    @property
    def papers(self) -> int:
        """How many there should be by now."""
        return self.imports * self.sentences // PAPER_SENTENCES

    def new_papers(self) -> Path:
        self.imports += 1
        path = self.installation.home / "papers.jsonl"
        return write_made_up_papers(path, self.sentences, seed=self.imports)

    def run(self, kills: int) -> Audit:
        faults: list[Callable[[], None]] = [
            self.kill_server,
            self.kill_worker_importing,
            self.kill_worker_learning,
            self.kill_redis,
        ]
        self.lab.start_labelling(pause=1)
        for fault in islice(cycle(faults), kills):
            fault()
            self.retries += self.lab.settle()
        self.lab.stop_labelling()
        return self.lab.audit()

    def kill_server(self) -> None:
        # Flat out, so that the kill is likely to fall inside a save.
        self.set_pause(0)
        time.sleep(self.chance.uniform(0.3, 0.8))
        self.installation.stop(signal.SIGKILL)
        self.set_pause(1)
        self.lab.manager.connection.close()
        self.installation.serve()

    def kill_worker_importing(self) -> None:
        self.lab.start_import(self.new_papers())
        self.kill_when_busy("--queue long")

    def kill_worker_learning(self) -> None:
        self.lab.start_run()
        self.kill_when_busy("--queue long")

    def kill_redis(self) -> None:
        """With a job asked for while it is down."""
        self.kill("redis-server")
        self.lab.start_run()

    def kill_when_busy(self, which: str) -> None:
        wait_for(lambda: self.lab.jobs("running") or not self.lab.jobs("queued"))
        time.sleep(self.chance.uniform(0, self.sentences / 20_000))
        self.kill(which)

    def kill(self, which: str) -> None:
        for process in wait_for(lambda: self.installation.children(which)):
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def set_pause(self, seconds: float) -> None:
        for annotator in self.lab.annotators:
            annotator.pause = seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database() as database,
        Installation(Path(folder), DATABASE_URL=database) as installation,
    ):
        trial = Trial(installation, sentences=6_000)
        audit = trial.run(kills)
    confirmed = sum(len(annotator.confirmed) for annotator in trial.lab.annotators)
    finished = sum(not annotator.screen for annotator in trial.lab.annotators)
    print(f"{kills} kills; {trial.retries} jobs failed and were retried")
    print(f"{confirmed:,} labels confirmed, {audit.lost} lost, {audit.doubled} doubled")
    print(f"{audit.papers:,} of {trial.papers:,} papers, {audit.half_papers} of them half imported")
    if finished:
        print(f"{finished} annotators ran out of sentences before the last kill")


if __name__ == "__main__":
    main()
