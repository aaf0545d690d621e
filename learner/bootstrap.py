"""95% bootstrap intervals for figures that are functions of counts.

Sentences of one paper are alike, so whole papers are drawn, or else runs of neighbours. A
resample is a weight for each such unit, which makes all its totals one matrix product.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
MIN_UNITS = 20
WEIGHTS_A_BATCH = 1_000_000


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Units:
    """What is drawn with replacement. `numbers` holds each sentence's unit."""

    numbers: np.ndarray
    count: int
    description: str
    """Such as "24 papers" or "36 blocks of 35 consecutive sentences"."""

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Values, one or a row of them a sentence, added up by unit."""
        totals = np.zeros((self.count, *np.shape(values)[1:]))
        np.add.at(totals, self.numbers, np.asarray(values, dtype=np.float64))
        return totals

    def weights(self, resamples: int = RESAMPLES, seed: int = 0) -> Iterator[np.ndarray]:
        """How often each unit is drawn, a row a resample, in batches that keep memory flat."""
        rows_a_batch = max(1, WEIGHTS_A_BATCH // max(1, self.count))
        for start in range(0, resamples, rows_a_batch):
            yield _draw(self.count, min(rows_a_batch, resamples - start), (seed, start))

    def resample(self, counts: np.ndarray, resamples: int = RESAMPLES, seed: int = 0) -> np.ndarray:
        """From a row of counts a unit to a row of totals a resample."""
        return np.concatenate([weights @ counts for weights in self.weights(resamples, seed)])


def resampling_units(papers: Sequence[Hashable] | np.ndarray, noun: str = "sentences") -> Units:
    """Papers if there are enough, else blocks. `papers` names each sentence's, in reading order."""
    names, numbers = np.unique(np.asarray(papers), return_inverse=True)
    if len(names) >= MIN_UNITS:
        return Units(numbers, len(names), f"{len(names):,} papers")

    size = len(numbers)
    length = max(1, min(isqrt(size), size // MIN_UNITS))
    count = -(-size // length)
    kind = f"single {noun}" if length == 1 else f"blocks of {length:,} consecutive {noun}"
    return Units(np.arange(size) // length, count, f"{count:,} {kind}")


def interval(values: np.ndarray) -> Interval | None:
    """The middle 95% of a figure's resampled values, or None if most are undefined (NaN)."""
    defined = np.sort(values[~np.isnan(values)])
    if len(defined) * 2 <= len(values):
        return None
    tail = int(len(defined) * 0.025)
    return Interval(float(defined[tail]), float(defined[-1 - tail]))


def ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """Division that gives NaN, and no warning, where the denominator is zero."""
    return numerator / np.where(denominator == 0, np.nan, denominator)


@lru_cache(maxsize=4)
def _draw(count: int, rows: int, seed: tuple[int, int]) -> np.ndarray:
    """Kept, since every pair of annotators or models on the same papers asks for the same."""
    drawn = np.random.default_rng(seed).integers(count, size=(rows, count))
    drawn += np.arange(rows)[:, None] * count
    times = np.bincount(drawn.ravel(), minlength=drawn.size)
    weights = times.reshape(drawn.shape).astype(np.float64)
    weights.flags.writeable = False
    return weights
