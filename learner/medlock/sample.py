"""The drawn seeds with their texts, apart from their corpus, so that cleaning is quick."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO, Self

import numpy as np
from scipy.sparse import csc_array

from learner.medlock.features import Features, sparse
from learner.medlock.patterns import Searchable, needed_piece, read_cue_words, within_a_word
from learner.medlock.presence import UNKNOWN, Presence, number_words, pack_strings, unpack_strings
from learner.medlock.seeds import Seeds, draw_seeds
from learner.medlock.settings import CUE_WORDS, SAMPLE_SIZE, Settings

REMEMBERED_PATTERNS = 2_000


@dataclass(frozen=True)
class Sample:
    """A seed's place is its position here: the spec seeds first, each class in random order."""

    drawn: Seeds
    pool_size: int
    cue_words: tuple[str, ...]
    texts: Searchable
    vocabulary: list[str]
    sentences: Presence

    @classmethod
    def draw(
        cls,
        features: Features,
        texts_of: Callable[[np.ndarray], Iterable[str]],
        settings: Settings,
        cue_words: str | Iterable[str] = CUE_WORDS,
        size: int = SAMPLE_SIZE,
    ) -> Self:
        """`texts_of` gives the sentences at some rows of the features."""
        pool = features.pool(settings)
        cues = read_cue_words(cue_words)
        drawn = draw_seeds(features, pool, cues, size, settings.seed)
        taken = features.sentences.take(drawn.rows)
        is_used = np.zeros(len(features.vocabulary), dtype=bool)
        is_used[UNKNOWN] = is_used[taken.columns] = True
        used = np.flatnonzero(is_used)
        vocabulary = [features.vocabulary[column] for column in used]
        sentences = Presence(taken.starts, np.cumsum(is_used, dtype=np.int32)[taken.columns] - 1)
        return cls(
            drawn, len(pool), cues, Searchable.of(texts_of(drawn.rows)), vocabulary, sentences
        )

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def column_of(self) -> dict[str, int]:
        return number_words(self.vocabulary)

    @cached_property
    def place_of(self) -> dict[int, int]:
        return {row: place for place, row in enumerate(self.drawn.rows.tolist())}

    @cached_property
    def by_word(self) -> csc_array:
        return sparse(self.sentences, len(self.vocabulary), np.float32).tocsc()

    @cached_property
    def matching(self) -> Callable[[str], np.ndarray]:
        """The places of the seeds that a pattern matches."""
        vocabulary = Searchable(pack_strings([*self.vocabulary, ""]).tobytes())

        @lru_cache(REMEMBERED_PATTERNS)
        def matching(pattern: str) -> np.ndarray:
            if within_a_word(pattern):
                holders = self.by_word[:, vocabulary.matching(pattern)].indices
                return np.flatnonzero(np.bincount(holders))
            if piece := needed_piece(pattern):
                places = matching(piece)
                return places[self.texts.take(places).matching(pattern)]
            return self.texts.matching(pattern)

        return matching

    def drawn_as(self, hedged: bool) -> np.ndarray:
        return (np.arange(len(self)) < len(self.drawn.spec)) == hedged

    def save(self, file: Path | IO[bytes]) -> None:
        np.savez(
            file,
            spec=self.drawn.spec,
            nspec=self.drawn.nspec,
            pool_size=self.pool_size,
            cue_words=pack_strings(self.cue_words),
            texts=np.frombuffer(self.texts.joined, dtype=np.uint8),
            vocabulary=pack_strings(self.vocabulary),
            starts=self.sentences.starts,
            columns=self.sentences.columns,
        )

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> Self:
        with np.load(file) as arrays:
            return cls(
                Seeds(arrays["spec"], arrays["nspec"]),
                int(arrays["pool_size"]),
                tuple(unpack_strings(arrays["cue_words"])),
                Searchable(arrays["texts"].tobytes()),
                unpack_strings(arrays["vocabulary"]),
                Presence(arrays["starts"], arrays["columns"]),
            )
