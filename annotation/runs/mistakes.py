"""A comparison's errors: at any threshold, in groups, and in their context."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from annotation.accounts.blindness import Sight
from annotation.models import Comparison, GoldLabel, Sentence
from annotation.runs.additions import opened_sentences
from annotation.sentences import neighbours_of
from annotation.storage import stored_arrays
from learner.hedges import Hedge
from learner.metrics import Scores, label_scores
from learner.model import probability

NO_CUE_FOUND = "no cue found"
NO_CUE_MARKED = "no cue marked"
NO_RULE = "No rule given"

FALSE_POSITIVES, FALSE_NEGATIVES = "positives", "negatives"
BY_CUE, BY_RULE = "cue", "rule"
GROUPS_SHOWN = 24
PAGE_SIZE = 15


@dataclass(frozen=True)
class Predictions:
    """There is a column a sentence, and in the square arrays a row a model."""

    ids: np.ndarray
    gold: np.ndarray
    log_odds: np.ndarray
    hedged: np.ndarray
    cues: np.ndarray
    """A place in `cue_names`: the gold's cue where the gold is hedged, else the model's."""
    cue_names: np.ndarray
    spans: np.ndarray
    """The start and end of the words that the model went by, both 0 if there were none."""
    rules: np.ndarray
    rule_names: np.ndarray

    @classmethod
    def of(cls, comparison: Comparison) -> "Predictions":
        return cls(**stored_arrays(comparison.folder))


class Group(NamedTuple):
    number: int
    name: str
    size: int


class Mistake(NamedTuple):
    sentence: Sentence
    before: str
    after: str
    marks: Sequence[Hedge]
    rule: str
    score: float


@dataclass(frozen=True)
class Errors:
    """One model's errors of one kind. With `top`, that many sentences are called hedged."""

    predictions: Predictions
    model: int = 0
    top: int | None = None
    kind: str = FALSE_POSITIVES
    by: str = BY_CUE
    group: int | None = None
    start: int = 0

    @property
    def log_odds(self) -> np.ndarray:
        return self.predictions.log_odds[self.model]

    @cached_property
    def called(self) -> np.ndarray:
        if self.top is None:
            return self.predictions.hedged[self.model]
        return self.log_odds >= np.sort(self.log_odds)[-min(self.top, len(self.log_odds))]

    @property
    def called_count(self) -> int:
        return int(self.called.sum())

    @property
    def lowest_called(self) -> float | None:
        """The probability of the last sentence to be called hedged."""
        return float(probability(self.log_odds[self.called].min())) if self.called.any() else None

    @property
    def scores(self) -> Scores:
        return label_scores(self.predictions.gold, self.called)

    @cached_property
    def rows(self) -> np.ndarray:
        """The model's surest errors first."""
        gold = self.predictions.gold
        positives = self.kind == FALSE_POSITIVES
        rows = np.flatnonzero(self.called & ~gold if positives else gold & ~self.called)
        sureness = self.log_odds[rows] if positives else -self.log_odds[rows]
        return rows[np.argsort(-sureness, kind="stable")]

    @property
    def group_numbers(self) -> np.ndarray:
        by_cue = self.by == BY_CUE
        return (self.predictions.cues[self.model] if by_cue else self.predictions.rules)[self.rows]

    @property
    def groups(self) -> list[Group]:
        names = self.predictions.cue_names if self.by == BY_CUE else self.predictions.rule_names
        numbers, sizes = np.unique(self.group_numbers, return_counts=True)
        largest = np.argsort(-sizes, kind="stable")[:GROUPS_SHOWN]
        return [Group(int(numbers[at]), str(names[numbers[at]]), int(sizes[at])) for at in largest]

    @cached_property
    def chosen(self) -> np.ndarray:
        return self.rows if self.group is None else self.rows[self.group_numbers == self.group]

    @property
    def next_start(self) -> int | None:
        return self.start + PAGE_SIZE if self.start + PAGE_SIZE < len(self.chosen) else None


def in_context(sight: Sight, comparison: Comparison, errors: Errors) -> list[Mistake]:
    rows = errors.chosen[errors.start : errors.start + PAGE_SIZE]
    ids = errors.predictions.ids[rows].tolist()
    row_of = dict(zip(ids, rows.tolist(), strict=True))
    sentences = opened_sentences(sight, ids)
    labels = GoldLabel.objects.filter(gold=comparison.gold_id, sentence__in=ids)
    label_of = {label.sentence_id: label for label in labels}

    mistakes = []
    for sentence, (before, after) in zip(sentences, neighbours_of(sentences), strict=True):
        row, label = row_of[sentence.id], label_of.get(sentence.id)
        mistakes.append(
            Mistake(
                sentence,
                before=before,
                after=after,
                marks=marks_of(label, errors, row),
                rule=label.rule if label else "",
                score=float(probability(errors.log_odds[row])),
            )
        )
    return mistakes


def marks_of(label: GoldLabel | None, errors: Errors, row: int) -> Sequence[Hedge]:
    """What the model missed, or what misled it."""
    if errors.kind == FALSE_NEGATIVES:
        return label.hedges if label else ()
    start, end = errors.predictions.spans[errors.model, row].tolist()
    return [Hedge(((start, end),))] if end else ()
