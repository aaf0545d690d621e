"""Features as slots in a table of weights, with no vocabulary to keep or look up."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np


@lru_cache(maxsize=100_000)
def code(fact: str) -> int:
    return crc32(fact.encode(errors="replace")) + 1


class Templates:
    """Combinations of named facts. A slot is the top bits of a weighted sum of their codes."""

    def __init__(
        self, name: str, facts: Sequence[str], templates: Sequence[tuple[str, ...]], bits: int
    ) -> None:
        shape = (max(map(len, templates)), len(templates))
        self.shift = 32 - bits
        self.facts = np.zeros(shape, dtype=np.intp)
        self.multipliers = np.zeros(shape, dtype=np.uint32)
        for column, template in enumerate(templates):
            for row, fact in enumerate(template):
                self.facts[row, column] = facts.index(fact)
                self.multipliers[row, column] = crc32(f"{name} {template} {fact}".encode()) | 1

    def slots(self, codes: np.ndarray) -> np.ndarray:
        """From a column for each fact's `code` to a column for each template's slot."""
        terms = codes.take(self.facts, axis=1) * self.multipliers
        return terms.sum(axis=1, dtype=np.uint32) >> self.shift
