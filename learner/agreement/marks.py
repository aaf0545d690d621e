"""Matching two people's cues and scopes in one sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learner.hedges import Hedge
from learner.text import Span

Mark = tuple[Span, ...]


class Matches(NamedTuple):
    """How many marks each person made, and how many of the one's pair off with the other's."""

    first: int
    second: int
    exact: int
    overlapping: int


def match_marks(first: set[Mark], second: set[Mark]) -> Matches:
    """A mark pairs off once at most, so one long mark does not match all the other's."""
    unmatched = sorted(second, key=_end)
    for mark in sorted(first, key=_end):
        partner = next((other for other in unmatched if _overlap(mark, other)), None)
        if partner:
            unmatched.remove(partner)
    exact = len(first & second)
    return Matches(len(first), len(second), exact, max(exact, len(second) - len(unmatched)))


def count_matches(
    markings: Sequence[tuple[Hedge, ...]], first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    """For each two indexes into `markings`, a row of the cues' Matches and then the scopes'."""
    cues = [{hedge.cue for hedge in hedges} for hedges in markings]
    scopes: list[set[Mark]] = [
        {(hedge.scope,) for hedge in hedges if hedge.scope} for hedges in markings
    ]
    return np.hstack([_count(marks, first, second) for marks in (cues, scopes)])


def _count(marks: Sequence[set[Mark]], first: np.ndarray, second: np.ndarray) -> np.ndarray:
    sizes = np.array([len(made) for made in marks], dtype=np.int32)
    same = np.where(first == second, sizes[first], 0)
    counts = np.column_stack([sizes[first], sizes[second], same, same])

    # Only marks that differ need a closer look, and each such meeting only one.
    differ = (first != second) & (sizes[first] > 0) & (sizes[second] > 0)
    keys = first[differ].astype(np.int64) * len(marks) + second[differ]
    meetings, positions = np.unique(keys, return_inverse=True)
    matches = [
        match_marks(marks[key // len(marks)], marks[key % len(marks)]) for key in meetings.tolist()
    ]
    counts[differ] = np.array(matches).reshape(-1, len(Matches._fields))[positions]
    return counts


def _overlap(first: Mark, second: Mark) -> bool:
    return any(
        start < other_end and other_start < end
        for start, end in first
        for other_start, other_end in second
    )


def _end(mark: Mark) -> tuple[int, Mark]:
    return mark[-1][1], mark
