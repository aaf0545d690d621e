"""Learns from sentence labels alone, for data in which nobody marked the cues."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from learner.errors import InputError
from learner.estimator import HedgeClassifier
from learner.metrics import precision_recall_curve
from learner.model import probability
from learner.ngrams.features import Ngrams, ngrams
from learner.ngrams.model import NgramModel, soft_maximum, table

FOLDS = 5
SPOT_PRIOR = -5.0
"""The log-odds that a token is a cue, before anything is learned."""


class NgramClassifier(HedgeClassifier):
    """The blend of the two views, and the threshold with the best F1, come from inner folds."""

    def __init__(self, spot_penalty: float = 3.0, bag_penalty: float = 100.0) -> None:
        self.spot_penalty = spot_penalty
        self.bag_penalty = bag_penalty

    def fit(
        self,
        texts: Iterable[str],
        y: Sequence[Any],
        progress: Callable[[int, int], None] | None = None,
    ) -> Self:
        texts = list(texts)
        hedged = self._hedged(y)
        if min(hedged.sum(), (~hedged).sum()) < FOLDS:
            raise InputError(f"ngrams needs {FOLDS} hedged sentences and {FOLDS} others, or more.")
        if min(self.spot_penalty, self.bag_penalty) <= 0:
            raise InputError("The penalties must be above 0.")
        data = _Matrices(ngrams(texts))

        # Unshuffled folds keep neighbours, and so most papers, on one side.
        views = np.zeros((len(texts), 2))
        for done, (train, test) in enumerate(StratifiedKFold(FOLDS).split(texts, hedged), 1):
            views[test] = data.views(*self._weights(data, hedged, train))[test]
            if progress:
                progress(done, FOLDS + 1)
        blend = LogisticRegression().fit(views, hedged)
        spot_share, bag_share = blend.coef_[0]

        spot, bag = self._weights(data, hedged, np.arange(len(texts)))
        self.model_ = NgramModel(
            table(data.slots, spot),
            table(data.slots, bag * bag_share),
            float(spot_share),
            float(blend.intercept_[0]),
        )
        self.model_.threshold = _best_threshold(hedged, blend.predict_proba(views)[:, 1])
        self.model_.remember(texts)
        return self

    def _weights(
        self, data: "_Matrices", hedged: np.ndarray, rows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        chosen = np.isin(data.sentences, rows)
        _, sentences = np.unique(data.sentences[chosen], return_inverse=True)
        return (
            _fit_spots(data.tokens[chosen], sentences, hedged[rows], self.spot_penalty),
            _fit_bag(data.bags[rows], hedged[rows], self.bag_penalty),
        )


class _Matrices:
    """The n-grams that occur more than once, by token and by sentence."""

    def __init__(self, found: Ngrams) -> None:
        self.sentences = found.sentences
        self.slots = np.flatnonzero(np.bincount(found.slots.ravel()) > 1)
        token_rows = np.repeat(np.arange(len(found.slots)), found.slots.shape[1])
        self.tokens = _ones(token_rows, found.slots.ravel())[:, self.slots]
        self.bags = _ones(*found.distinct())[:, self.slots]

    def views(self, spot: np.ndarray, bag: np.ndarray) -> np.ndarray:
        return np.column_stack([soft_maximum(self.tokens @ spot, self.sentences), self.bags @ bag])


def _ones(rows: np.ndarray, columns: np.ndarray) -> sparse.csr_matrix:
    return sparse.csr_matrix((np.ones(len(rows)), (rows, columns)))


def _fit_spots(
    tokens: sparse.csr_matrix, sentences: np.ndarray, hedged: np.ndarray, penalty: float
) -> np.ndarray:
    """Multiple-instance logistic regression: a sentence's label is shared out among its tokens."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = tokens @ weights + SPOT_PRIOR
        odds = soft_maximum(scores, sentences)
        shares = np.exp(scores.clip(-50, 50) - odds[sentences])
        errors = (probability(odds) - hedged)[sentences] * shares
        misfit = np.logaddexp(0, np.where(hedged, -odds, odds)).sum()
        gradient = tokens.T @ errors + penalty * weights
        return misfit + penalty * (weights @ weights) / 2, gradient

    start = np.zeros(tokens.shape[1])
    options = {"maxiter": 60, "maxcor": 5}
    return minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x


def _fit_bag(bags: sparse.csr_matrix, hedged: np.ndarray, penalty: float) -> np.ndarray:
    """Logistic regression on n-grams scaled by their naive Bayes ratios (Wang & Manning 2012)."""
    in_hedged = 1 + bags.T @ hedged.astype(float)
    in_others = 1 + bags.T @ (~hedged).astype(float)
    ratios = np.log(in_hedged / in_hedged.sum()) - np.log(in_others / in_others.sum())
    regression = LogisticRegression(C=1 / penalty, solver="liblinear", class_weight="balanced")
    return regression.fit(bags @ sparse.diags(ratios), hedged).coef_[0] * ratios


def _best_threshold(hedged: np.ndarray, scores: np.ndarray) -> float:
    """The middle of the thresholds that come near the best F1, since the peak itself is noise."""
    thresholds, precision, recall = precision_recall_curve(hedged, scores)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-9)
    between = (thresholds + np.append(thresholds[1:], 0)) / 2
    return float(np.median(between[f1 >= f1.max() - 0.005]))
