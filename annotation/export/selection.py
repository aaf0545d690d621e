"""What an export holds. People's labels, gold and a model's marks are asked for apart."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import models
from django.db.models import QuerySet

from annotation.accounts.blindness import Sight
from annotation.corpus.bulk import in_batches
from annotation.models import Decision, GoldLabel, Label, Member, Paper, Project, Sentence

VERDICTS = [Label.HEDGED, Label.NOT_HEDGED, Label.NO_SENTENCE]


class Holds(models.TextChoices):
    PEOPLE = "people", "People's labels"
    GOLD = "gold", "Gold"
    MODEL = "model", "The model's marks and scores"
    SHOWN = "shown", "Gold, else a person's label, else the model's marks"


@dataclass(frozen=True)
class Selection:
    holds: str = Holds.PEOPLE
    round_id: int | None = None
    """Only this round's papers, and its labels or gold."""
    hedged_only: bool = False
    sentence_ids: Collection[int] | None = None

    def decisions(self, project: Project) -> QuerySet[Decision]:
        rounds = [self.round_id] if self.round_id else project.rounds.values("id")
        return Decision.objects.filter(current=True, label__in=VERDICTS, round__in=rounds)

    def gold_labels(self, project: Project) -> QuerySet[GoldLabel]:
        golds = project.golds.filter(round=self.round_id) if self.round_id else project.golds.all()
        return GoldLabel.objects.filter(gold__in=golds)

    def papers(self, project: Project) -> QuerySet[Paper]:
        papers = Paper.objects.of(project)
        if self.round_id:
            papers = papers.filter(rounds=self.round_id)
        if self.holds == Holds.GOLD:
            papers = papers.filter(id__in=project.golds.values("papers"))
        return papers

    def sentences_by_paper(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for ids in in_batches(sorted(map(int, self.sentence_ids or ())), 5000):
            for paper_id, id in Sentence.objects.filter(id__in=ids).values_list("paper", "id"):
                found.setdefault(paper_id, []).append(id)
        return found


def open_to(member: Member, selection: Selection) -> None:
    """Refuses someone who is labelling blind, since a file with labels left out would mislead.

    Anyone else has now seen the marks on the papers that have some.
    """
    sight = Sight(member)
    sight.require_all()
    papers = selection.papers(member.project)
    if selection.holds == Holds.PEOPLE:
        others = selection.decisions(member.project).exclude(member=member)
        papers = papers.filter(id__in=others.values("sentence__paper"))
    paper_ids = set(papers.values_list("id", flat=True))
    if selection.sentence_ids is not None:
        paper_ids.intersection_update(selection.sentences_by_paper())
    sight.open(paper_ids)
