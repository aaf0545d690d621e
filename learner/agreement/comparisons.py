"""Every meeting of two people's labels on one item, and the tallies made of them."""

from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from learner.agreement.marks import Matches, count_matches
from learner.agreement.ratings import MAX_CELLS, MISSING, Ratings
from learner.errors import InputError

MARK_COLUMNS = 2 * len(Matches._fields)


@dataclass(frozen=True)
class Tally:
    """Counts along the last axis. Those before it are pairs, papers or resamples."""

    counts: np.ndarray

    @property
    def agreed(self) -> np.ndarray:
        """By label, the items to which both gave it."""
        return self._by_label(0)

    @property
    def first(self) -> np.ndarray:
        return self._by_label(1)

    @property
    def second(self) -> np.ndarray:
        return self._by_label(2)

    @property
    def n(self) -> np.ndarray:
        return self.first.sum(axis=-1)

    @property
    def cues(self) -> np.ndarray:
        """The fields of Matches, along the first axis."""
        return np.moveaxis(self.counts[..., -MARK_COLUMNS : -MARK_COLUMNS // 2], -1, 0)

    @property
    def scopes(self) -> np.ndarray:
        return np.moveaxis(self.counts[..., -MARK_COLUMNS // 2 :], -1, 0)

    def _by_label(self, part: int) -> np.ndarray:
        labels = (self.counts.shape[-1] - MARK_COLUMNS) // 3
        return self.counts[..., part * labels : (part + 1) * labels]


@dataclass(frozen=True)
class Comparisons:
    """An entry for each pair of annotators and item that both labelled, by pair and then item."""

    labels: int
    pair: np.ndarray
    item: np.ndarray
    first: np.ndarray
    second: np.ndarray
    marked: np.ndarray
    """The entries in which either marked a cue."""
    matches: np.ndarray
    """A row for each of those."""

    @classmethod
    def of(cls, ratings: Ratings) -> Self:
        labelled = ratings.codes != MISSING
        votes = labelled.sum(axis=0)
        if (votes * (votes - 1) // 2).sum() > MAX_CELLS:
            raise InputError(f"over {MAX_CELLS:,} pairs of labels to compare, which is the limit")

        # Each annotator against all later ones, which is the order of `annotator_pairs`.
        marks = np.zeros_like(ratings.codes) if ratings.marks is None else ratings.marks
        found = []
        pairs_before = 0
        for person, own in enumerate(labelled):
            items = np.flatnonzero(own)
            shared = labelled[person + 1 :, items]
            pairs = np.arange(pairs_before, pairs_before + len(shared))[:, None]
            grids = [pairs, items]
            for said in (ratings.codes, marks):
                grids += [said[person, items], said[person + 1 :, items]]
            found.append([grid[shared] for grid in np.broadcast_arrays(*grids)])
            pairs_before += len(shared)
        columns = map(np.concatenate, zip(*found, strict=True))
        pair, item, first, second, first_marks, second_marks = columns

        marked = np.flatnonzero(first_marks | second_marks)
        matches = count_matches(ratings.markings, first_marks[marked], second_marks[marked])
        by_column = np.asfortranarray(matches, dtype=np.float64)
        return cls(len(ratings.labels), pair, item, first, second, marked, by_column)

    def of_pair(self, pair: int) -> Self:
        start, end = np.searchsorted(self.pair, [pair, pair + 1])
        entries = slice(start, end)
        rows = slice(*np.searchsorted(self.marked, [start, end]))
        return type(self)(
            self.labels,
            self.pair[entries],
            self.item[entries],
            self.first[entries],
            self.second[entries],
            self.marked[rows] - start,
            self.matches[rows],
        )

    def tally(self, groups: np.ndarray, size: int) -> Tally:
        """A row of counts for each of `size` groups, given the group of each entry."""
        offsets = groups * self.labels
        first, second = offsets + self.first, offsets + self.second
        firsts, seconds, differing = (
            np.bincount(cells, minlength=size * self.labels).reshape(size, self.labels)
            for cells in (first, second, first[self.first != self.second])
        )
        by_label = [firsts - differing, firsts, seconds]
        marked_groups = groups[self.marked]
        by_mark = [np.bincount(marked_groups, column, size) for column in self.matches.T]
        return Tally(np.column_stack([*by_label, *by_mark]).astype(np.float64))

    def confusion_tables(self, pairs: int) -> np.ndarray:
        """For each pair, the first's labels down and the second's across."""
        cells = (self.pair * self.labels + self.first) * self.labels + self.second
        counts = np.bincount(cells, minlength=pairs * self.labels**2)
        return counts.reshape(pairs, self.labels, self.labels)


def annotator_pairs(ratings: Ratings) -> list[tuple[int, int]]:
    return list(combinations(range(len(ratings.annotators)), 2))
