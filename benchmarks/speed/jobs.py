"""Jobs on the server's workers, each from the request that starts it until it has ended."""

from collections.abc import Callable, Iterator

from django.utils import timezone

from annotation.models import AgreementReport, Gold, Job
from benchmarks.installation import wait_for
from benchmarks.speed.study import PEOPLE, Study
from benchmarks.timing import Figure, timed


def settle(study: Study) -> None:
    wait_for(lambda: not study.project.jobs.active().exists(), seconds=7200, pause=0.02)


def timed_job(
    study: Study, name: str, start: Callable[[], object], repeats: int = 1, sentences: int = 0
) -> Figure:
    def run() -> None:
        start()
        settle(study)

    settle(study)
    began = timezone.now()
    figure = timed(f"Job: {name}", run, repeats, sentences=sentences, memory=True)
    ended = study.project.jobs.filter(created__gt=began).values_list("state", "error")
    assert set(ended) == {(Job.State.DONE, "")}, ended
    return figure


def time_agreement(study: Study) -> Iterator[Figure]:
    manager, round = study.visitor(study.manager), study.finished

    def ask_again(kept: type[Gold | AgreementReport], route: str) -> None:
        kept.objects.filter(round=round).update(requested="")
        manager.get(study.address(route, round.id))

    yield timed_job(study, "gold", lambda: ask_again(Gold, "agreement:gold"))
    yield timed_job(
        study,
        f"agreement of {PEOPLE} people, with intervals",
        lambda: ask_again(AgreementReport, "agreement:dashboard"),
        repeats=3,
    )


def time_jobs(study: Study) -> Iterator[Figure]:
    manager, address, size = study.visitor(study.manager), study.address, study.sentences

    def rank(learns: str) -> None:
        manager.submit(address("review:model"), start="starter", learns=learns)

    def export() -> None:
        manager.post(address("export:start"), later="yes")

    yield timed_job(study, "score every sentence", lambda: rank(""), sentences=size)
    yield timed_job(study, "first turn of teaching", lambda: rank("on"), sentences=size)
    yield from time_agreement(study)
    yield timed_job(study, "draw seeds", lambda: manager.submit(address("seeds:home")))
    yield timed_job(study, "learn from seeds", lambda: manager.submit(address("runs:new")))
    figure_1 = address("runs:figure_1", study.project.runs.latest("id").id)
    yield timed_job(study, "Figure 1", lambda: manager.post(figure_1))
    yield timed_job(study, "prepare an export", export, sentences=size)
    yield timed_job(study, "compare models", lambda: manager.submit(address("runs:evaluation")))
