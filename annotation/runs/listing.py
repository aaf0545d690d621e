"""Runs as their pages show them, with what has happened since they were made."""

from typing import Any, NamedTuple

from django.shortcuts import get_object_or_404

from annotation.models import Member, Paper, Project, Run, Teaching
from learner.methods import METHODS


class Listed(NamedTuple):
    run: Run
    method: str
    in_use: bool
    test_papers_used: list[str]
    """Data rule 4: papers that joined a test set after the run or its seeds had used them."""


def listed_runs(project: Project) -> list[Listed]:
    runs = project.runs.brief().select_related("job", "gold__round").order_by("-id")
    return described(project, list(runs))


def run_page(member: Member, run_id: int) -> dict[str, Any]:
    """What the heading and the tabs of a run need."""
    runs = member.project.runs.select_related("job", "gold__round", "figure_1_job")
    [listed] = described(member.project, [get_object_or_404(runs, id=run_id)])
    return {"run": listed.run, "listed": listed}


def described(project: Project, runs: list[Run]) -> list[Listed]:
    used = Teaching.objects.filter(project=project).values_list("run", flat=True).first()
    key_of = dict(Paper.objects.of(project).for_testing().values_list("id", "key"))
    return [
        Listed(
            run,
            METHODS[run.method].title if run.method in METHODS else run.method,
            run.id == used,
            [key_of[id] for id in run.papers_used if id in key_of],
        )
        for run in runs
    ]
