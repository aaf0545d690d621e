"""Sentences as arrays of numbers, so that a million are read as fast as numpy can."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from itertools import count

import numpy as np

from learner.cues.grammar import SENSE_OF, family, stem, word_class
from learner.text import WORD, Span

TOKEN = re.compile(rf"{WORD.pattern}|\S")
EDGE = ""
"""The token that stands before and after every sentence."""

TRAITS = np.dtype([(name, np.uint64) for name in ("word", "stem", "family", "kind", "sense")])


@dataclass(frozen=True)
class Tokens:
    vocabulary: list[str]
    traits: np.ndarray
    """For each vocabulary entry, the keys of its lower-case form, stem, family, class and sense."""
    ids: np.ndarray
    """Every token of every sentence, as its place in the vocabulary."""
    edges: np.ndarray
    """Sentence `n` lies between positions `edges[n]` and `edges[n + 1]` of `ids`."""

    def __len__(self) -> int:
        return len(self.edges) - 1

    def trait(self, name: str, positions: np.ndarray) -> np.ndarray:
        return self.traits[name][self.ids[positions]]

    def rows(self, positions: np.ndarray) -> np.ndarray:
        """The sentence that each position is in."""
        return np.searchsorted(self.edges, positions, side="right") - 1

    def totals(self, values: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        """Each sentence's sum, given a value for each vocabulary entry."""
        if not len(self):
            return np.zeros(0, dtype=values.dtype)
        return combine.reduceat(values[self.ids[:-1]], self.edges[:-1])

    def take(self, rows: np.ndarray) -> "Tokens":
        lengths = self.edges[rows + 1] - self.edges[rows]
        edges = np.concatenate([[0], np.cumsum(lengths)])
        positions = np.arange(edges[-1]) + np.repeat(self.edges[rows] - edges[:-1], lengths)
        return replace(self, ids=self.ids[np.append(positions, 0)], edges=edges)


def tokenise(texts: Iterable[str]) -> Tokens:
    numbering: dict[str, int] = defaultdict(count().__next__)
    edge = numbering[EDGE]
    numbers = array("i", [edge])
    for text in texts:
        numbers.extend(map(numbering.__getitem__, TOKEN.findall(text)))
        numbers.append(edge)
    ids = np.frombuffer(numbers, dtype=np.int32)
    traits = np.frombuffer(b"".join(map(_traits, numbering)), dtype=TRAITS)
    return Tokens(list(numbering), traits, ids, np.flatnonzero(ids == edge))


def token_spans(text: str) -> list[Span]:
    return [match.span() for match in TOKEN.finditer(text)]


def key(name: str) -> int:
    """A number for a string that is the same in every process."""
    return int.from_bytes(_digest(name), "little")


def keys(names: Iterable[str]) -> np.ndarray:
    return np.array([key(name) for name in names], dtype=np.uint64)


@lru_cache(maxsize=10_000)
def _digest(name: str) -> bytes:
    return blake2b(name.encode(errors="replace"), digest_size=8).digest()


@lru_cache(maxsize=200_000)
def _traits(token: str) -> bytes:
    word = token.lower()
    root, kind = stem(word), word_class(token)
    return b"".join(map(_digest, (word, root, family(root), kind, SENSE_OF.get(root, kind))))
