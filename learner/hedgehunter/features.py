"""The features of both stages (Clausen 2010, sections 2 and 3)."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from sys import intern

import numpy as np

from learner.hedges import Hedge
from learner.tagging import TOKEN, tag, token_spans
from learner.text import words

CONTEXT = 3
OFFSETS = range(-CONTEXT, CONTEXT + 1)
NAMED_CUES = 4

EDGE = "edge"
"""The attribute of a position before the first word or after the last."""
ATTRIBUTES_A_WORD = 3

# Tagging is most of the cost, and every refit reads the same sentences.
REMEMBERED_SENTENCES = 50_000


@lru_cache(REMEMBERED_SENTENCES)
def attributes(text: str) -> tuple[str, ...]:
    """The form, lemma and part of speech of each token in turn."""
    return tuple(
        intern(attribute)
        for word, lemma, pos in tag(TOKEN.findall(text))
        for attribute in (f"word={word}", f"lemma={lemma}", f"pos={pos}")
    )


def windows(texts: Sequence[str], number_of: Callable[[str], int]) -> np.ndarray:
    """Stage 1's features: for every token of the texts, the 21 cells of the weight table.

    The table has a row for each attribute and a column for each offset from the token.
    """
    margin = [number_of(EDGE)] * (CONTEXT * ATTRIBUTES_A_WORD)
    numbers = list(margin)
    targets: list[int] = []
    for text in texts:
        first = len(numbers) // ATTRIBUTES_A_WORD
        numbers += map(number_of, attributes(text))
        targets += range(first, len(numbers) // ATTRIBUTES_A_WORD)
        numbers += margin

    tokens = np.array(numbers, dtype=np.int32).reshape(-1, ATTRIBUTES_A_WORD)
    rows = np.array(targets, dtype=np.intp)
    return np.hstack(
        [tokens[rows + offset] * len(OFFSETS) + column for column, offset in enumerate(OFFSETS)]
    )


def join_cue_words(text: str, is_cue: Sequence[bool]) -> tuple[Hedge, ...]:
    """Neighbouring cue words make one cue, such as "indicate that"."""
    hedges = []
    for marked, run in groupby(zip(token_spans(text), is_cue, strict=True), lambda pair: pair[1]):
        if marked:
            spans = [span for span, _ in run]
            hedges.append(Hedge(((spans[0][0], spans[-1][1]),)))
    return tuple(hedges)


def cue_feature(text: str, hedge: Hedge) -> str:
    return f"cue={hedge.words(text).lower()}"


def word_feature(word: str) -> str:
    return f"word={word.lower()}"


def count_features(hedges: Sequence[Hedge]) -> list[str]:
    """The number of cues as steps, so that a count never seen in training still means more."""
    return [f"cues>={count}" for count in range(1, len(hedges) + 1)]


def sentence_features(text: str, hedges: Sequence[Hedge]) -> list[str]:
    """Stage 2's features: the number of cues, the first four cues, and the words."""
    named = [cue_feature(text, hedge) for hedge in hedges[:NAMED_CUES]]
    return list(dict.fromkeys([*count_features(hedges), *named, *map(word_feature, words(text))]))
