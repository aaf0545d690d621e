"""The steps of the work, as a project's home page lists them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.urls import reverse

from annotation.agreement import standing as agreement
from annotation.corpus import standing as corpus
from annotation.labelling import standing as labelling
from annotation.models import Member, Paper
from annotation.projects.standing import Standing
from annotation.review import standing as review
from annotation.runs import standing as runs
from annotation.seeds import standing as seeds


@dataclass(frozen=True)
class Step:
    title: str
    route: str
    standing_of: Callable[[Member], Standing]


def export_standing(member: Member) -> Standing:
    address = reverse("export:home", args=[member.project_id])
    return Standing(False, "Labels, gold and the model's marks, in five formats", "Export", address)


STEPS = [
    Step("Import papers", "corpus:papers", corpus.standing),
    Step("Label a test set", "labelling:rounds", labelling.standing),
    Step("Agree on gold", "agreement:rounds", agreement.standing),
    Step("Make and clean seeds", "seeds:home", seeds.standing),
    Step("Learn", "runs:list", runs.standing),
    Step("Review", "review:next", review.standing),
    Step("Export", "export:home", export_standing),
]


def standings(member: Member) -> list[tuple[Step, Standing]]:
    importing, *later = [(step, step.standing_of(member)) for step in STEPS]
    if not Paper.objects.of(member.project).exists():
        later = [(step, replace(standing, action="")) for step, standing in later]
    return [importing, *later]


def next_up(steps: list[tuple[Step, Standing]]) -> Standing | None:
    return next((each for _, each in steps if each.action and not each.done), None)
