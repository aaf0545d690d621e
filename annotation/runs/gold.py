"""A gold set as sentences to score against."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from annotation.agreement.gold import undecided
from annotation.models import Gold, Project
from learner.hedges import SPEC, Example


class GoldSentence(NamedTuple):
    id: int
    paper_id: int
    rule: str
    example: Example


@dataclass(frozen=True)
class GoldSet:
    """Sentences in reading order."""

    sentences: list[GoldSentence]

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def examples(self) -> list[Example]:
        return [sentence.example for sentence in self.sentences]

    @property
    def texts(self) -> list[str]:
        return [sentence.example.text for sentence in self.sentences]

    @property
    def hedged(self) -> np.ndarray:
        return np.array([sentence.example.hedged for sentence in self.sentences], dtype=bool)

    def in_papers(self, paper_ids: Collection[int]) -> np.ndarray:
        return np.array([sentence.paper_id in paper_ids for sentence in self.sentences], dtype=bool)

    def without(self, dropped: Iterable[bool]) -> "GoldSet":
        pairs = zip(self.sentences, dropped, strict=True)
        return GoldSet([sentence for sentence, drop in pairs if not drop])

    def paper_keys(self, chosen: Iterable[bool]) -> list[str]:
        pairs = zip(self.examples, chosen, strict=True)
        return list(dict.fromkeys(example.paper for example, named in pairs if named))


def golds_of(project: Project) -> QuerySet[Gold]:
    return project.golds.usable().order_by("-id")


def gold_notes(gold: Gold) -> list[str]:
    """What may make scores on this version look better than they are."""
    notes = []
    if gold.model_assisted:
        notes.append(
            "This gold is model-assisted: it was changed after a model's errors were seen."
        )
    if waiting := undecided(gold):
        notes.append(f"The gold lacks the sentences that people still disagree on: {waiting:,}.")
    return notes


def read_gold(gold: Gold | None) -> GoldSet:
    if gold is None:
        return GoldSet([])
    labels = gold.labels.filter(sentence__paper__imported__isnull=False)
    rows = labels.order_by("sentence__paper", "sentence__position").values_list(
        *("sentence", "sentence__paper", "rule"),
        *("sentence__text", "label", "hedges", "sentence__paper__key"),
    )
    return GoldSet(
        [
            GoldSentence(id, paper_id, rule, Example(text, label == SPEC, hedges, key))
            for id, paper_id, rule, text, label, hedges, key in rows
        ]
    )
