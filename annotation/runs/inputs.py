"""What a run learns from, frozen so that repeating it gives the same model (data rule 7).

Sentences and decisions never change, so their ids are all that has to be kept.
"""

from dataclasses import dataclass, field

import orjson
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Decision, Project, Round
from annotation.storage import new_name
from learner.errors import InputError


class PapersChanged(InputError):
    def __init__(self) -> None:
        super().__init__(
            "Papers or labels have come, gone or joined a test set since these inputs were "
            "frozen, so they cannot be used again. Choose “Run again” to learn from today's."
        )


@dataclass
class Inputs:
    decisions: list[int] = field(default_factory=list)
    unlabelled: list[int] = field(default_factory=list)
    """For a weakly supervised run, the whole corpus."""
    spec_seeds: list[int] = field(default_factory=list)
    nspec_seeds: list[int] = field(default_factory=list)
    struck: list[int] = field(default_factory=list)
    reviewed: int = 0
    """How many of the seeds came from the review."""
    hedged_share: float | None = None
    seed_papers: list[int] = field(default_factory=list)
    """Test papers that were ordinary ones when the seeds were drawn."""
    validation_version: int | None = None

    def save(self, project: Project) -> str:
        name = f"{new_name(project.id, 'runs')}.json"
        return default_storage.save(name, ContentFile(orjson.dumps(self)))

    @classmethod
    def load(cls, name: str) -> "Inputs":
        with default_storage.open(name) as file:
            return cls(**orjson.loads(file.read()))


def domains_of(project: Project) -> QuerySet[Round]:
    """The bodies of labels that may be learned from: the review, and each import outside a test."""
    open_labels = Decision.objects.labels().filter(round=OuterRef("id"))
    open_papers = Round.papers.through.objects.filter(
        round=OuterRef("id"), paper__test_since=None, paper__imported__isnull=False
    )
    imported = project.rounds.filter(Exists(open_papers), kind=Round.Kind.IMPORTED)
    reviewed = project.rounds.filter(Exists(open_labels), kind=Round.Kind.REVIEW)
    return (imported | reviewed).order_by("id")
