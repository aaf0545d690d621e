"""How well labels, rankings, cues and scopes match the gold. Hedged is the positive class."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from learner.hedges import Hedge
from learner.text import Span, word_spans

Marks = Sequence[Sequence[Hedge]]
"""The hedges of each sentence."""


@dataclass(frozen=True, slots=True)
class Scores:
    """Counts and their ratios. A ratio of nothing is 0. Adding two pools their counts."""

    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0

    @property
    def precision(self) -> float:
        return self.true_positives / max(self.true_positives + self.false_positives, 1)

    @property
    def recall(self) -> float:
        return self.true_positives / max(self.true_positives + self.false_negatives, 1)

    @property
    def f1(self) -> float:
        errors = self.false_positives + self.false_negatives
        return 2 * self.true_positives / max(2 * self.true_positives + errors, 1)

    def __add__(self, other: Self) -> "Scores":
        return Scores(
            self.true_positives + other.true_positives,
            self.false_positives + other.false_positives,
            self.false_negatives + other.false_negatives,
        )


class Curve(NamedTuple):
    """One point for each distinct score, highest first, taking the sentences at or above it."""

    thresholds: np.ndarray
    precision: np.ndarray
    recall: np.ndarray


class SignTest(NamedTuple):
    wins: int
    """Sentences that only the first classifier got right."""
    losses: int
    p_value: float


def label_scores(gold: ArrayLike, predicted: ArrayLike) -> Scores:
    hedged, found = np.asarray(gold, dtype=bool), np.asarray(predicted, dtype=bool)
    return Scores(
        int(np.sum(hedged & found)), int(np.sum(~hedged & found)), int(np.sum(hedged & ~found))
    )


def precision_recall_curve(gold: ArrayLike, scores: ArrayLike) -> Curve:
    thresholds, taken, hits = _tied_groups(gold, scores)
    return Curve(thresholds, hits / taken, hits / max(np.count_nonzero(gold), 1))


def break_even_point(gold: ArrayLike, scores: ArrayLike) -> float:
    """Precision, which then equals recall, on taking as many sentences as are hedged.

    A cut through tied scores takes its share of that group's hedges, so the order of the
    sentences never matters.
    """
    _, taken, hits = _tied_groups(gold, scores)
    return _break_even(taken, hits) if np.any(gold) else 0.0


def resampled_break_even_points(
    gold: np.ndarray, scores: np.ndarray, resamples: Iterable[np.ndarray]
) -> np.ndarray:
    """A point for each weighting of the sentences, or NaN where it holds no hedge."""
    _, group = np.unique(-scores, return_inverse=True)
    points = []
    for weights in resamples:
        taken = np.bincount(group, weights).cumsum()
        hits = np.bincount(group, weights * gold).cumsum()
        points.append(_break_even(taken, hits) if hits[-1] else np.nan)
    return np.array(points)


def break_even_labels(gold: ArrayLike, scores: ArrayLike) -> np.ndarray:
    """The labels given by the threshold that comes nearest the break-even point."""
    thresholds, taken, _ = _tied_groups(gold, scores)
    nearest = np.argmin(np.abs(taken - np.count_nonzero(gold)))
    return np.asarray(scores, dtype=np.float64) >= thresholds[nearest]


def sign_test(gold: ArrayLike, first: ArrayLike, second: ArrayLike) -> SignTest:
    """The exact two-sided binomial test, on the sentences where two sets of labels differ."""
    hedged = np.asarray(gold, dtype=bool)
    first_right = np.asarray(first, dtype=bool) == hedged
    second_right = np.asarray(second, dtype=bool) == hedged
    wins = int(np.sum(first_right & ~second_right))
    losses = int(np.sum(~first_right & second_right))

    n = wins + losses
    k = np.arange(1, min(wins, losses) + 1)
    log_binomials = np.append(0, np.cumsum(np.log((n - k + 1) / k)))
    tail = np.exp(log_binomials - n * np.log(2)).sum()
    return SignTest(wins, losses, min(1.0, float(2 * tail)))


def cue_scores(gold: Marks, predicted: Marks) -> Scores:
    """A cue is right only if every part of it starts and ends where the gold's does."""
    return _set_scores(_cues(gold), _cues(predicted))


def scope_scores(gold: Marks, predicted: Marks) -> Scores:
    """A scope is right only if it and its cue are both exact, as in CoNLL-2010."""
    return _set_scores(_scopes(gold), _scopes(predicted))


def word_scores(texts: Sequence[str], gold: Marks, predicted: Marks) -> Scores:
    """Each word counts once, as part of a cue or not (Clausen 2010, Table 1)."""
    return _set_scores(_cue_words(texts, gold), _cue_words(texts, predicted))


def in_cue(spans: Iterable[Span], hedges: Iterable[Hedge]) -> list[bool]:
    """Which of a sentence's words overlap a cue."""
    parts = [part for hedge in hedges for part in hedge.cue]
    return [any(start < right and left < end for left, right in parts) for start, end in spans]


def _tied_groups(gold: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct score, highest first, with the sentences and the hedges at or above it."""
    negated, group = np.unique(-np.asarray(scores, dtype=np.float64), return_inverse=True)
    hits = np.bincount(group, weights=np.asarray(gold, dtype=np.float64))
    return -negated, np.cumsum(np.bincount(group)), np.cumsum(hits)


def _break_even(taken: np.ndarray, hits: np.ndarray) -> float:
    hedged = hits[-1]
    return float(np.interp(hedged, np.append(0, taken), np.append(0, hits)) / hedged)


def _set_scores(gold: set[Hashable], predicted: set[Hashable]) -> Scores:
    return Scores(len(gold & predicted), len(predicted - gold), len(gold - predicted))


def _cues(marks: Marks) -> set[Hashable]:
    return {(row, hedge.cue) for row, hedges in enumerate(marks) for hedge in hedges}


def _scopes(marks: Marks) -> set[Hashable]:
    return {(row, hedge) for row, hedges in enumerate(marks) for hedge in hedges if hedge.scope}


def _cue_words(texts: Sequence[str], marks: Marks) -> set[Hashable]:
    found: set[Hashable] = set()
    for row, (text, hedges) in enumerate(zip(texts, marks, strict=True)):
        if hedges:
            marked = np.flatnonzero(in_cue(word_spans(text), hedges))
            found.update((row, word) for word in marked.tolist())
    return found
