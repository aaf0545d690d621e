"""Features as slots in a table of weights, with no vocabulary to keep or look up."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np


@lru_cache(maxsize=100_000)
def code(fact: str) -> int:
    return crc32(fact.encode(errors="replace")) + 1


class Templates:
    """Combinations of named facts, all hashed at once by one matrix product."""

    def __init__(
        self, name: str, facts: Sequence[str], templates: Sequence[tuple[str, ...]], bits: int
    ) -> None:
        self.shift = 32 - bits
        self.multipliers = np.zeros((len(facts), len(templates)), dtype=np.uint32)
        for column, template in enumerate(templates):
            for fact in template:
                self.multipliers[facts.index(fact), column] = (
                    crc32(f"{name} {template} {fact}".encode()) | 1
                )

    def slots(self, codes: np.ndarray) -> np.ndarray:
        """From a column for each fact's `code` to a column for each template's slot."""
        return (codes @ self.multipliers) >> self.shift
