"""Equations 3 to 7 of the paper. Arrays over classes hold nspec, then spec."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from learner.medlock.presence import UNKNOWN, Presence

# Scores that are equal on paper must tie, whatever order their terms were added in.
DECIMALS = 9

WIDTH_STEP = 16
MAX_BLOCK_ROWS = 4_000


@dataclass
class Counts:
    """All that the equations need of the two training sets."""

    sizes: np.ndarray
    """|T_i|: the sentences in each class."""
    frequencies: np.ndarray
    """f(x_k, T_i): how many of them hold each word."""

    @classmethod
    def of(cls, nspec: Presence, spec: Presence, vocabulary_size: int) -> Self:
        frequencies = np.zeros((2, vocabulary_size), dtype=np.int32)
        counts = cls(np.zeros(2, dtype=np.int64), frequencies)
        counts.add(nspec, spec)
        return counts

    def add(self, nspec: Presence, spec: Presence) -> None:
        for i, sentences in enumerate([nspec, spec]):
            self.sizes[i] += len(sentences)
            np.add.at(self.frequencies[i], sentences.columns, np.int32(1))


def priors(counts: Counts) -> np.ndarray:
    """Equation 4: P(y_i)."""
    return counts.sizes / counts.sizes.sum()


def likelihoods(counts: Counts, alpha: float) -> np.ndarray:
    """Equation 6: P(x_k|y_i), with the smoothing scaled by the class prior."""
    smoothing = alpha * priors(counts)[:, None]
    return (smoothing + counts.frequencies) / (smoothing + counts.sizes[:, None])


def cue_probabilities(counts: Counts, alpha: float) -> np.ndarray:
    """Equation 7: P(spec|x_k)."""
    joint = likelihoods(counts, alpha) * priors(counts)[:, None]
    return joint[1] / joint.sum(axis=0)


def word_weights(counts: Counts, alpha: float) -> np.ndarray:
    """log P(x_k|spec) - log P(x_k|nspec), which orders words as equation 7 does.

    A word that neither training set holds weighs 0.
    """
    nspec, spec = likelihoods(counts, alpha)
    weights = np.log(spec / nspec)
    weights[UNKNOWN] = 0
    return weights


def prior_log_odds(counts: Counts) -> float:
    nspec, spec = priors(counts)
    return float(np.log(spec / nspec))


def log_likelihood_ratios(strongest: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Equation 5 for spec over equation 5 for nspec, on each sentence's strongest words."""
    return weights[strongest].sum(axis=1).round(DECIMALS)


def posterior_log_odds(
    sentences: Presence, weights: np.ndarray, prior: float, m: int
) -> np.ndarray:
    """Equation 3 as log-odds, since P(spec|x_j) itself saturates at 1."""
    return prior + log_likelihood_ratios(strongest_words(sentences, weights, m), weights)


def strongest_words(sentences: Presence, weights: np.ndarray, m: int) -> np.ndarray:
    """Section 8: each sentence's m most hedge-like words, strongest first.

    A shorter sentence is filled up with the unknown word, which weighs nothing.
    """
    strongest = np.full((len(sentences), m), UNKNOWN, dtype=np.intp)
    lengths = sentences.lengths
    # Sentences of about one length make a rectangle, which numpy sorts in one call.
    widths = -(-lengths // WIDTH_STEP) * WIDTH_STEP
    for width in np.unique(widths[widths > 0]):
        alike = np.flatnonzero(widths == width)
        offsets = np.arange(width)
        for first in range(0, len(alike), MAX_BLOCK_ROWS):
            rows = alike[first : first + MAX_BLOCK_ROWS]
            inside = offsets < lengths[rows, None]
            block = sentences.columns.take(sentences.starts[rows, None] + offsets, mode="clip")
            order = np.where(inside, -weights[block], np.inf).argsort(axis=1)[:, :m]
            strongest[rows, :width] = np.take_along_axis(np.where(inside, block, UNKNOWN), order, 1)
    return strongest
