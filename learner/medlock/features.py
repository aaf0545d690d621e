"""The words of every sentence in a corpus, found once and used by all its runs."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import IO, Self

import numpy as np
from scipy.sparse import csr_array

from learner.errors import InputError
from learner.medlock.presence import Presence, number_words, pack_strings, unpack_strings
from learner.medlock.settings import Settings
from learner.medlock.verbs import main_verbs
from learner.text import fingerprint, words

Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise, to cancel."""

MIN_POOL_SIZE = 10
REPORT_EVERY = 10_000


@dataclass(frozen=True)
class Features:
    """Row i is the corpus's i-th sentence."""

    vocabulary: list[str]
    sentences: Presence
    word_counts: np.ndarray
    has_verb: np.ndarray
    fingerprints: np.ndarray

    @classmethod
    def build(cls, texts: Sequence[str], progress: Progress = lambda done: None) -> Self:
        vocabulary, counted = _count_words(texts, progress)
        sentences = Presence(counted.indptr.astype(np.int64), counted.indices.astype(np.int32))
        return cls(
            vocabulary,
            sentences,
            word_counts=counted.sum(axis=1).astype(np.int32),
            has_verb=main_verbs(vocabulary, sentences),
            fingerprints=np.fromiter(map(fingerprint, texts), dtype=np.int64),
        )

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def column_of(self) -> dict[str, int]:
        return number_words(self.vocabulary)

    def encode(self, texts: Iterable[str]) -> Presence:
        """Other sentences, such as a test set, in this vocabulary. They add nothing to it."""
        return Presence.encode(texts, self.column_of)

    def pool(self, settings: Settings) -> np.ndarray:
        """The rows that pass the filter, each text once, sampled down to the pool's size."""
        passes = self.word_counts >= settings.min_words
        if settings.main_verb:
            passes &= self.has_verb
        rows = np.flatnonzero(passes)
        _, firsts = np.unique(self.fingerprints[rows], return_index=True)
        shuffled = np.random.default_rng(settings.seed).permutation(np.sort(rows[firsts]))
        pool = np.sort(shuffled[: settings.pool_size])
        if len(pool) < MIN_POOL_SIZE:
            verb = " and a main verb" if settings.main_verb else ""
            raise InputError(
                f"The pool has {len(pool)} of the {len(self):,} sentences and needs at least "
                f"{MIN_POOL_SIZE} different ones, each with {settings.min_words} or more "
                f"words{verb}. Add more papers, or loosen the pool's size and filter."
            )
        return pool

    def without_copies(self, rows: np.ndarray, of: np.ndarray) -> np.ndarray:
        return rows[~np.isin(self.fingerprints[rows], self.fingerprints[of])]

    def save(self, file: Path | IO[bytes]) -> None:
        np.savez(
            file,
            vocabulary=pack_strings(self.vocabulary),
            starts=self.sentences.starts,
            columns=self.sentences.columns,
            word_counts=self.word_counts,
            has_verb=self.has_verb,
            fingerprints=self.fingerprints,
        )

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> Self:
        with np.load(file) as arrays:
            return cls(
                unpack_strings(arrays["vocabulary"]),
                Presence(arrays["starts"], arrays["columns"]),
                arrays["word_counts"],
                arrays["has_verb"],
                arrays["fingerprints"],
            )


def sparse(sentences: Presence, width: int, dtype: type = np.float64) -> csr_array:
    ones: np.ndarray = np.ones(len(sentences.columns), dtype=dtype)
    # With 64-bit starts scipy would widen the columns too, which liblinear refuses.
    starts = sentences.starts.astype(np.int32)
    return csr_array((ones, sentences.columns, starts), shape=(len(sentences), width))


def _count_words(texts: Sequence[str], progress: Progress) -> tuple[list[str], csr_array]:
    """Splitting at spaces is far cheaper than finding words, which each chunk then needs once."""

    def chunks_of_each_text() -> Iterable[list[str]]:
        for row, text in enumerate(texts):
            if row % REPORT_EVERY == 0:
                progress(row / len(texts))
            yield text.split()

    chunks, text_chunks = _number(chunks_of_each_text())
    vocabulary, chunk_words = _number(map(words, chunks))
    return vocabulary, text_chunks @ chunk_words


def _number(groups: Iterable[list[str]]) -> tuple[list[str], csr_array]:
    """The distinct strings, after the empty one, and how often each group holds each."""
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
    starts, columns = array("q", [0]), array("i")
    for group in groups:
        columns.extend(map(numbers.__getitem__, group))
        starts.append(len(columns))
    held = Presence(np.asarray(starts), np.asarray(columns))
    return list(numbers), sparse(held, len(numbers), np.int32)
