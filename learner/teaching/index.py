"""A corpus made ready for teaching: read once, then ranked again after every few decisions."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

import numpy as np

from learner.cues.tokens import Tokens, tokenise
from learner.teaching.words import CommonWords, common_words

SAMPLE = 50_000


@dataclass(frozen=True)
class SentenceIndex:
    """A sentence's row is its place among the texts that the index was built from."""

    tokens: Tokens
    words: CommonWords

    def __len__(self) -> int:
        return len(self.tokens)

    @classmethod
    def build(cls, texts: Iterable[str]) -> Self:
        tokens = tokenise(texts)
        return cls(tokens, common_words(tokens.take(sample_rows(len(tokens)))))

    def save(self, file: Path | IO[bytes]) -> None:
        vocabulary = "\n".join(self.tokens.vocabulary).encode(errors="replace")
        arrays = {
            **vars(self.tokens),
            **vars(self.words),
            "vocabulary": np.frombuffer(vocabulary, dtype=np.uint8),
        }
        if isinstance(file, Path):
            # Given a path, numpy would add its own suffix.
            with file.open("wb") as stream:
                np.savez(stream, **arrays)
        else:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> Self:
        with np.load(file) as saved:
            vocabulary = saved["vocabulary"].tobytes().decode().split("\n")
            tokens = Tokens(vocabulary, saved["traits"], saved["ids"], saved["edges"])
            return cls(tokens, CommonWords(saved["entries"], saved["vectors"], saved["spread"]))


def sample_rows(size: int, limit: int = SAMPLE) -> np.ndarray:
    """Every row of a small corpus, or runs of neighbours from all over a large one."""
    run = 20
    rows = np.arange(size)
    return rows[rows // run % -(-max(size, 1) // limit) == 0]
