import os
import shutil
import subprocess
from contextlib import suppress

import pytest

from benchmarks.faults import Trial
from benchmarks.installation import Installation, wait_for
from benchmarks.lab import Audit, Lab, write_made_up_papers
from tests.conftest import require_program

ASK_FOR_A_JOB_THAT_EXITS = """
from django.conf import settings
from annotation.jobs.queue import enqueue
from tests.hedgeapp.exiting import exit_at_once
settings.JOB_QUEUE = "pool"  # leaves it waiting for the server
enqueue(exit_at_once, Project.objects.create(name="Lab"), "Exit")
"""


def test_killing_the_server_its_workers_and_redis_loses_nothing(installation):
    require_program("redis-server")
    trial = Trial(installation, sentences=4000)
    assert trial.run(kills=4) == Audit(lost=0, doubled=0, papers=trial.papers, half_papers=0)
    assert all(annotator.confirmed and annotator.errors for annotator in trial.lab.annotators)


@pytest.mark.parametrize("queue", ["rq", "pool"])
def test_a_job_that_exits_is_shown_as_failed_with_a_retry(installation, queue, tmp_path):
    if queue == "rq":
        require_program("redis-server")
    else:
        installation.environment["PATH"] = str(tmp_path)
    installation.environment["PYTHONPATH"] = os.curdir
    installation.python(ASK_FOR_A_JOB_THAT_EXITS)
    installation.serve("--workers", 1)
    manager = installation.first_account()
    wait_for(lambda: "stopped before it finished" in manager.get("/projects/1/jobs/").text)
    assert "Retry" in manager.get("/projects/1/jobs/").text


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = [shutil.which("mount") or "false", "-t", "tmpfs", "-o", "size=40m", "none", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_refuses_saves_and_loses_nothing(small_disk, tmp_path):
    with Installation(small_disk) as installation:
        installation.log = tmp_path / "serve.log"
        installation.run("ingest", "Lab", write_made_up_papers(tmp_path / "a.jsonl", 2000, 1))
        lab = Lab(installation, people=1, test_papers=10)
        annotator = lab.annotators[0]
        lab.start_import(write_made_up_papers(tmp_path / "b.jsonl", 20_000, 2))
        with suppress(OSError), (small_disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))
        lab.start_labelling(pause=0)
        wait_for(lambda: annotator.errors)
        assert annotator.errors[0] == "507 The server's disk is full."

        (small_disk / "filler").unlink()
        before = len(annotator.confirmed)
        wait_for(lambda: len(annotator.confirmed) > before)
        lab.stop_labelling()
        lab.settle()
        assert lab.audit() == Audit(lost=0, doubled=0, papers=110, half_papers=0)
