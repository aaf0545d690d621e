"""Sentences as the sets of words they hold: case kept, not stemmed. Needs numpy alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Self

import numpy as np

from learner.text import words

UNKNOWN = 0
"""The column of every word outside a vocabulary, whose first entry is the empty string."""


@dataclass(frozen=True)
class Presence:
    """A binary matrix in compressed rows: row i holds `columns[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    columns: np.ndarray

    @classmethod
    def encode(cls, texts: Iterable[str], column_of: Mapping[str, int]) -> Self:
        starts = [0]
        columns: list[int] = []
        for text in texts:
            columns += map(column_of.get, dict.fromkeys(words(text)), repeat(UNKNOWN))
            starts.append(len(columns))
        return cls(np.array(starts), np.array(columns, dtype=np.int32))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def take(self, rows: np.ndarray) -> "Presence":
        firsts = self.starts[rows]
        lengths = self.starts[rows + 1] - firsts
        starts = np.append(0, np.cumsum(lengths))
        places = np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])
        return Presence(starts, self.columns[places])

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the total of its words' values."""
        totals = np.zeros(len(self))
        filled = self.lengths > 0
        totals[filled] = np.add.reduceat(values[self.columns], self.starts[:-1][filled])
        return totals


def number_words(vocabulary: Sequence[str]) -> dict[str, int]:
    return {word: column for column, word in enumerate(vocabulary)}


def pack_strings(strings: Sequence[str]) -> np.ndarray:
    """Strings that hold no line break, as one array of bytes."""
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)


def unpack_strings(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")
