"""How a corpus uses its common words."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from learner.cues.regression import word_counts
from learner.cues.tokens import Tokens

MAX_WORDS = 4000
MIN_COUNT = 3
DIMENSIONS = 100
PASSAGE = 10


@dataclass(frozen=True)
class CommonWords:
    entries: np.ndarray
    """Each word's place in the vocabulary."""
    vectors: np.ndarray
    """Unit vectors that are close for words with the same neighbours: "may" and "might"."""
    spread: np.ndarray
    """Near 1 for a word that is used anywhere, and less for one that comes with a topic."""


def common_words(tokens: Tokens) -> CommonWords:
    counts = np.bincount(tokens.ids, minlength=len(tokens.vocabulary))
    frequent = np.argsort(-counts, kind="stable")[: (counts >= MIN_COUNT).sum()]
    plain = [
        entry
        for entry in frequent
        if tokens.vocabulary[entry].isalpha() and tokens.vocabulary[entry].islower()
    ]
    entries = np.array(plain[:MAX_WORDS], dtype=np.int64)
    if not len(entries):
        return CommonWords(entries, np.zeros((0, 1), dtype=np.float32), np.zeros(0))
    return CommonWords(entries, _vectors(tokens, entries), _spread(tokens, entries))


def _vectors(tokens: Tokens, entries: np.ndarray) -> np.ndarray:
    """Positive pointwise mutual information with the words either side, reduced by SVD."""
    positions = np.flatnonzero(np.isin(tokens.ids, entries))
    blocks = []
    for trait, step in (("word", -1), ("word", 1), ("kind", -1), ("kind", 1)):
        _, column = np.unique(tokens.traits[trait], return_inverse=True)
        pairs = tokens.ids[positions], column[tokens.ids[positions + step]]
        counts = sparse.csr_array((np.ones(len(positions)), pairs))[entries].tocoo()
        word, neighbour = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
        expected = word[counts.row] * neighbour[counts.col] / neighbour.sum()
        counts.data = np.maximum(np.log(counts.data / expected), 0) * np.sqrt(counts.data)
        blocks.append(counts)
    table = normalize(sparse.hstack(blocks, format="csr"))
    table = table[:, np.unique(table.indices)]
    left, strengths, _ = randomized_svd(table, DIMENSIONS, n_iter=2, random_state=0)
    return normalize(left * strengths).astype(np.float32)


def _spread(tokens: Tokens, entries: np.ndarray) -> np.ndarray:
    """The passages that hold a word, over as many as would if it fell at random."""
    edges = np.append(tokens.edges[:-1:PASSAGE], tokens.edges[-1])
    passages = Tokens(tokens.vocabulary, tokens.traits, tokens.ids, edges)
    counts = word_counts(passages, np.arange(len(tokens.vocabulary)))[:, entries]
    by_chance = -len(passages) * np.expm1(-counts.sum(axis=0) / len(passages))
    return (counts.sign().sum(axis=0) + 3 * 0.85) / (by_chance + 3)
