"""The two ways to choose an iteration's sentences from the pool."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from learner.medlock.bounds import least, least_by_bounds, lower_bounds, upper_bounds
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


class Learner(Protocol):
    def choose(self, training: Seeds, counts: Counts, size: int) -> Seeds:
        """Takes the most and the least hedge-like sentences out of the pool.

        Of sentences that tie, the earlier is taken.
        """


class ProbabilisticLearner:
    """Takes the two ends of the pool's order by equation 3."""

    def __init__(self, features: Features, pool: np.ndarray, settings: Settings) -> None:
        self.settings = settings
        self.pool = pool
        self.sentences = features.sentences.take(pool)
        self.by_word = sparse(self.sentences, len(features.vocabulary), np.float32).tocsc()
        self.taken = np.empty(0, dtype=np.intp)
        self.weights = np.empty(0)
        self.level = 0.0
        self.strongest = np.empty((0, 0), dtype=np.intp)
        """Each sentence's m strongest words when it was last scored, a column a sentence."""

    def choose(self, training: Seeds, counts: Counts, size: int) -> Seeds:
        m = self.settings.m
        self.weights = word_weights(counts, self.settings.alpha)
        if not self.strongest.size:
            self.strongest = strongest_words(self.sentences, self.weights, m).T.copy()

        at_most = upper_bounds(self.by_word, self.weights, m, self.level)
        top = self._take_least(-at_most, lambda rows: -self._score(rows), size)
        at_least = lower_bounds(self.strongest, self.weights)
        bottom = self._take_least(at_least, self._score, size)

        # The next batch will be much like this one, so its bounds will be tight at this level.
        self.level = max(float(np.median(self.weights[self.strongest[-1, top]])), 0.0)
        return Seeds(self.pool[top], self.pool[bottom])

    def _take_least(
        self, bounds: np.ndarray, score: Callable[[np.ndarray], np.ndarray], size: int
    ) -> np.ndarray:
        bounds[self.taken] = np.inf
        chosen = least_by_bounds(bounds, score, size)
        self.taken = np.append(self.taken, chosen)
        return chosen

    def _score(self, rows: np.ndarray) -> np.ndarray:
        strongest = strongest_words(self.sentences.take(rows), self.weights, self.settings.m)
        self.strongest[:, rows] = strongest.T
        return log_likelihood_ratios(strongest, self.weights)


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
