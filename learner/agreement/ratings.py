"""Who gave which label to which item."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np

from learner.errors import InputError
from learner.hedges import Hedge

Name = TypeVar("Name")

MISSING = -1

MAX_LABELS = 200
MAX_ANNOTATORS = 1000
MAX_CELLS = 50_000_000


@dataclass(frozen=True)
class Ratings:
    annotators: Sequence[str]
    labels: Sequence[str]
    codes: np.ndarray
    """A row an annotator and a column an item, in reading order: a label's index, or MISSING."""
    papers: np.ndarray
    """The paper of each item."""
    hedged: int | None = None
    """The index of the label that means hedged, if the labels are that one and its opposite."""
    marks: np.ndarray | None = None
    """Shaped as `codes`: an index into `markings`, whose first entry is no hedge at all."""
    markings: Sequence[tuple[Hedge, ...]] = ((),)
    noun: str = "sentences"

    def leaving_out(self, items: np.ndarray) -> Self:
        codes = self.codes.copy()
        codes[:, items] = MISSING
        return replace(self, codes=codes)

    def votes(self) -> np.ndarray:
        """A row an item: how many annotators gave it each label."""
        counts = [(self.codes == code).sum(axis=0) for code in range(len(self.labels))]
        return np.stack(counts, axis=1)


def blank_codes(annotators: int, items: int, labels: int) -> np.ndarray:
    """The `codes` of a study nobody has begun, if one of that size can be measured."""
    if labels > MAX_LABELS:
        raise InputError(f"{labels:,} different labels; the limit is {MAX_LABELS}")
    if annotators > MAX_ANNOTATORS:
        raise InputError(f"{annotators:,} annotators; the limit is {MAX_ANNOTATORS:,}")
    confusion_cells = annotators * (annotators - 1) // 2 * labels**2
    if max(annotators * items, labels * items, confusion_cells) > MAX_CELLS:
        raise InputError(
            f"{annotators:,} annotators, {items:,} items and {labels:,} labels make tables of "
            f"over {MAX_CELLS:,} cells, which is the limit"
        )
    return np.full((annotators, items), MISSING, dtype=np.int16)


def numbered(names: Iterable[Name]) -> dict[Name, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}
