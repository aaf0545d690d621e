"""The two ways to choose an iteration's sentences from the pool."""

from typing import Protocol

import numpy as np

from learner.medlock.equations import (
    Counts,
    log_likelihood_ratios,
    strongest_words,
    word_weights,
)
from learner.medlock.features import Features, sparse
from learner.medlock.seeds import Seeds
from learner.medlock.settings import Settings
from learner.medlock.svm import fit_svm, unit_vectors

COMMITTEE_SIZE = 5
MEMBER_SHARE = 0.5

# Bounds are summed in single precision, and must hold despite that.
SLACK = 1e-3


class Learner(Protocol):
    def choose(self, training: Seeds, counts: Counts, size: int) -> Seeds:
        """Takes the most and the least hedge-like sentences out of the pool.

        Of sentences that tie, the earlier is taken.
        """


class ProbabilisticLearner:
    """Orders the pool by equation 3, without scoring most of it.

    Only the two ends of the order matter. Cheap bounds on every score rule out nearly all the
    sentences, and the rest are scored exactly, so the choice is that of a full sort.
    """

    def __init__(self, features: Features, pool: np.ndarray, settings: Settings) -> None:
        self.settings = settings
        self.pool = pool
        self.sentences = features.sentences.take(pool)
        self.by_word = sparse(self.sentences, len(features.vocabulary), np.float32).tocsc()
        self.taken = np.empty(0, dtype=np.intp)
        self.last_top = self.taken
        self.strongest = np.empty((0, 0), dtype=np.intp)
        """Each sentence's m strongest words when it was last scored, a column a sentence."""

    def choose(self, training: Seeds, counts: Counts, size: int) -> Seeds:
        weights = word_weights(counts, self.settings.alpha)
        if not self.strongest.size:
            self.strongest = strongest_words(self.sentences, weights, self.settings.m).T.copy()
        self.last_top = self._take_least(-self._upper_bounds(weights), -1, weights, size)
        bottom = self._take_least(self._lower_bounds(weights), 1, weights, size)
        return Seeds(self.pool[self.last_top], self.pool[bottom])

    def _upper_bounds(self, weights: np.ndarray) -> np.ndarray:
        """For any level, m words weigh at most m levels and all that stands above the level.

        The bound is tight near a sentence's m-th weight, so the last batch's is a good level.
        """
        weakest = weights[self.strongest[-1, self.last_top]]
        level = max(float(np.median(weakest)), 0.0) if len(weakest) else 0.0
        above = np.flatnonzero(weights > level)
        excess = self.by_word[:, above] @ (weights[above] - level).astype(np.float32)
        return self.settings.m * level + excess

    def _lower_bounds(self, weights: np.ndarray) -> np.ndarray:
        """The words that were strongest weigh no more than those that now are."""
        single = weights.astype(np.float32)
        bounds = np.zeros(len(self.pool), dtype=np.float32)
        for columns in self.strongest:
            bounds += single.take(columns)
        return bounds

    def _take_least(
        self, bounds: np.ndarray, sign: int, weights: np.ndarray, size: int
    ) -> np.ndarray:
        """The sentences least in signed score, given a lower bound on each."""
        bounds[self.taken] = np.inf
        tried = min(2 * size, len(self.pool) - len(self.taken))
        promising = np.flatnonzero(bounds <= np.partition(bounds, tried - 1)[tried - 1])
        cutoff = np.sort(sign * self._score(promising, weights))[size - 1]

        rivals = np.flatnonzero(bounds <= cutoff + SLACK)
        chosen = rivals[least(sign * self._score(rivals, weights), size)]
        self.taken = np.append(self.taken, chosen)
        return chosen

    def _score(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        strongest = strongest_words(self.sentences.take(rows), weights, self.settings.m)
        self.strongest[:, rows] = strongest.T
        return log_likelihood_ratios(strongest, weights)


class CommitteeLearner:
    """Section 10.4: the summed confidence of five SVMs, each trained on a random subset."""

    def __init__(self, features: Features, pool: np.ndarray, settings: Settings) -> None:
        self.features = features
        self.pool = pool
        self.vectors = unit_vectors(features, pool)
        self.taken = np.zeros(len(pool), dtype=bool)
        self.random = np.random.default_rng(settings.seed)

    def choose(self, training: Seeds, counts: Counts, size: int) -> Seeds:
        # The members are linear, so their sum is one vector. Their biases change no order.
        weights = sum(self._member(training) for _ in range(COMMITTEE_SIZE))
        confidence = self.vectors @ weights
        return Seeds(self._take_least(-confidence, size), self._take_least(confidence, size))

    def _member(self, training: Seeds) -> np.ndarray:
        subset = Seeds(self._subset(training.spec), self._subset(training.nspec))
        return fit_svm(self.features, subset).weights

    def _subset(self, rows: np.ndarray) -> np.ndarray:
        return self.random.choice(rows, int(np.ceil(MEMBER_SHARE * len(rows))), replace=False)

    def _take_least(self, scores: np.ndarray, size: int) -> np.ndarray:
        chosen = least(np.where(self.taken, np.inf, scores), size)
        self.taken[chosen] = True
        return self.pool[chosen]


def least(scores: np.ndarray, size: int) -> np.ndarray:
    """Where the least scores are, least first, and the earlier first among equals."""
    within = np.flatnonzero(scores <= np.partition(scores, size - 1)[size - 1])
    return within[np.argsort(scores[within], kind="stable")[:size]]
