"""Finding an end of equation 3's order without scoring most sentences.

Cheap bounds rule out nearly all of them and the rest are scored exactly, so the choice is always
that of a full sort.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csc_array

# Bounds are summed in single precision, and must hold despite that.
SLACK = 1e-3


def upper_bounds(by_word: csc_array, weights: np.ndarray, m: int, level: float) -> np.ndarray:
    """For any level from 0 up, m words weigh at most m levels and all that stands above it.

    The bound is tight where the level is near the weight of a sentence's m-th word.
    """
    above = np.flatnonzero(weights > level)
    return m * level + by_word[:, above] @ (weights[above] - level).astype(np.float32)


def lower_bounds(any_words: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Any m words of a sentence, given as its column, weigh no more than its strongest m."""
    single = weights.astype(np.float32)
    bounds = np.zeros(any_words.shape[1], dtype=np.float32)
    for columns in any_words:
        bounds += single.take(columns)
    return bounds


def least_by_bounds(
    bounds: np.ndarray, score: Callable[[np.ndarray], np.ndarray], size: int
) -> np.ndarray:
    """As `least`, given a lower bound on each score. An infinite bound bars a sentence."""
    tried = min(2 * size, int(np.count_nonzero(bounds < np.inf)))
    promising = _least_and_ties(bounds, tried)
    scores = score(promising)
    cutoff = np.sort(scores)[size - 1]

    may_rival = bounds <= cutoff + SLACK
    may_rival[promising] = False
    rivals = np.flatnonzero(may_rival)
    rows, scores = np.append(promising, rivals), np.append(scores, score(rivals))
    return rows[np.lexsort((rows, scores))[:size]]


def least(scores: np.ndarray, size: int) -> np.ndarray:
    """Where the least scores are, least first, and the earlier first among equals."""
    within = _least_and_ties(scores, size)
    return within[np.argsort(scores[within], kind="stable")[:size]]


def _least_and_ties(values: np.ndarray, size: int) -> np.ndarray:
    return np.flatnonzero(values <= np.partition(values, size - 1)[size - 1])
