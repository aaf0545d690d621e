import errno
import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from annotation.decisions import review_round
from annotation.jobs.queue import cancel, enqueue, retry
from annotation.jobs.running import Superseded, Work, run_job
from annotation.jobs.watch import fail_lapsed_jobs
from annotation.models import Job, Project, Role, Sentence
from learner.errors import InputError
from tests.builders import add_paper, label, url


def doubles(work, number):
    return 2 * number


def refuses(work):
    raise InputError("Choose some seeds first.")


def fills_the_disk(work):
    raise OSError(errno.ENOSPC, "No space left on device")


def is_cancelled_midway(work):
    cancel(work.job)
    with work.writing():
        Project.objects.create(name="Half a result")


@pytest.fixture
def no_worker(settings):
    settings.JOB_QUEUE = "pool"


def fresh(job):
    return Job.objects.get(id=job.id)


def test_a_job_keeps_its_result(project):
    job = fresh(enqueue(doubles, project, "Double", number=21))
    assert (job.state, job.result, job.attempt) == ("done", 42, 1)


@pytest.mark.parametrize(("task", "cause"), [(refuses, "seeds first"), (fills_the_disk, "is full")])
def test_a_failure_names_its_cause(project, task, cause):
    job = fresh(enqueue(task, project, "Try"))
    assert job.can_retry
    assert cause in job.error


def test_a_cancelled_job_writes_nothing_more(project):
    assert fresh(enqueue(is_cancelled_midway, project, "Write")).state == "cancelled"
    assert not Project.objects.filter(name="Half a result").exists()


def test_equal_requests_coalesce_while_they_wait(project, no_worker):
    first = enqueue(doubles, project, "Double", number=1)
    assert enqueue(doubles, project, "Double", number=1) == first
    assert enqueue(doubles, project, "Double", number=2) != first


def counts_projects(work):
    return Project.objects.count()


def test_a_reused_job_sees_what_its_second_asker_wrote(project, no_worker):
    def work():
        run_job(job.id)
        connection.close()

    job = enqueue(counts_projects, project, "Count")
    worker = threading.Thread(target=work)
    with transaction.atomic():
        Project.objects.create(name="Second")
        assert enqueue(counts_projects, project, "Count") == job
        worker.start()
        worker.join(0.3)
    worker.join()
    assert fresh(job).result == 2


def test_a_job_handed_over_twice_runs_once(project, no_worker):
    job = enqueue(doubles, project, "Double", number=1)
    run_job(job.id)
    run_job(job.id)
    assert fresh(job).attempt == 1


def test_a_stray_process_cannot_race_its_retry(project, no_worker):
    job = enqueue(doubles, project, "Double", number=1)
    long_ago = timezone.now() - timedelta(minutes=5)
    Job.objects.update(state="running", attempt=1, heartbeat=long_ago)
    stray = Work(fresh(job))
    fail_lapsed_jobs()
    assert fresh(job).state == "failed"
    retry(job)
    Job.objects.update(state="running", attempt=2)
    with pytest.raises(Superseded), stray.writing():
        Project.objects.create(name="Stray")
    assert Project.objects.count() == 1


def test_a_curator_cannot_cancel_a_managers_job(curator, client_of, no_worker):
    job = enqueue(doubles, curator.project, "Double", role=Role.MANAGER, number=1)
    assert client_of(curator).post(url("jobs:change", curator.project, job.id)).status_code == 403


writing, saved = threading.Event(), threading.Event()


def writes_until_a_label_is_saved(work):
    for batch in range(5000):
        with work.writing():
            writing.set()
            work.project.corpus_changed()
            if saved.wait(0.01):
                return batch
    return None


def test_a_label_is_saved_while_a_job_writes_without_pause(curator):
    project = curator.project
    sentence, round = add_paper(project, ["It may fold."]).sentences.get(), review_round(project)

    def work():
        enqueue(writes_until_a_label_is_saved, project, "Write")
        connection.close()

    worker = threading.Thread(target=work)
    worker.start()
    writing.wait()
    label(curator, round, sentence, "spec")
    saved.set()
    worker.join()
    assert Job.objects.get().result is not None


def reports_progress_in_the_middle_of_a_read(work):
    def someone_else_writes():
        Project.objects.create(name="Meanwhile")
        connection.close()

    rows = Sentence.objects.iterator(chunk_size=1)
    next(rows)
    writer = threading.Thread(target=someone_else_writes)
    writer.start()
    writer.join()
    work.progress(1, 2)
    return len(list(rows))


def test_a_job_can_report_progress_while_it_reads_and_others_write(project):
    add_paper(project, ["One.", "Two.", "Three.", "Four."])
    assert fresh(enqueue(reports_progress_in_the_middle_of_a_read, project, "Read")).result == 3
