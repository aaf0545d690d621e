"""Patterns put to a curator, since one pattern sweeps more hedges than an hour's reading."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import snowballstemmer

from learner.medlock.cleaning import Cleaning
from learner.medlock.patterns import MAX_PATTERN_LENGTH
from learner.text import words

PREVIEWED = 5
MIN_STEM_LETTERS = 4
MIN_PROPOSED_SWEEP = 3
MAX_TRIED = 40
LEAST_HEDGE_LIKE = 300


class Offer(NamedTuple):
    pattern: str
    sweep: np.ndarray
    """The places of the seeds that it would remove."""


def offers_for(cleaning: Cleaning, place: int, limit: int = 4) -> list[Offer]:
    """Patterns that would sweep the kind of a stray that was just removed."""
    hedged = bool(cleaning.sample.drawn_as(True)[place])
    text = cleaning.sample.texts[place]
    if hedged:
        patterns: Iterable[str] = _cue_phrases(cleaning, text)
    else:
        weights, column_of = cleaning.model.scorer.weights, cleaning.sample.column_of
        ranked = sorted(words(text), key=lambda word: -weights[column_of[word]])
        patterns = map(word_pattern, ranked)
    return list(islice(_offers(cleaning, patterns, hedged, least=1), limit))


def proposals(cleaning: Cleaning, hedged: bool, limit: int = 3) -> list[Offer]:
    """Patterns that the seeds themselves point to, the most promising first."""
    patterns = _doubtful_phrases(cleaning) if hedged else _hedge_like_words(cleaning)
    return list(islice(_offers(cleaning, patterns, hedged, MIN_PROPOSED_SWEEP), limit))


def word_pattern(word: str) -> str:
    """The start that a word's forms share, or the whole word if that start is too short."""
    lowered = word.lower()
    stem = snowballstemmer.stemmer("english").stemWord(lowered)
    while not lowered.startswith(stem):
        stem = stem[:-1]
    return stem if len(stem) >= MIN_STEM_LETTERS else f'"{lowered}"'


def _offers(
    cleaning: Cleaning, patterns: Iterable[str], hedged: bool, least: int
) -> Iterator[Offer]:
    settled = {choice.pattern for choice in cleaning.choices if choice.hedged == hedged}
    fresh = (pattern for pattern in patterns if pattern not in settled)
    for pattern in islice(fresh, MAX_TRIED):
        settled.add(pattern)
        if len(pattern) <= MAX_PATTERN_LENGTH:
            sweep = cleaning.would_sweep(pattern, hedged)
            if len(sweep) >= least:
                yield Offer(pattern, sweep)


def _hedge_like_words(cleaning: Cleaning) -> Iterator[str]:
    """Words that are still among the nspec seeds, by equation 7."""
    model = cleaning.model
    left = np.flatnonzero(model.counts.frequencies[0] >= MIN_PROPOSED_SWEEP)
    for column in left[np.argsort(-model.scorer.weights[left], kind="stable")]:
        yield word_pattern(model.vocabulary[column])


def _doubtful_phrases(cleaning: Cleaning) -> list[str]:
    """Uses of a cue word that gather among the spec seeds least like the others."""
    doubtful = cleaning.likeliest_strays(True, LEAST_HEDGE_LIKE)
    texts = cleaning.sample.texts
    counts = Counter(
        phrase for place in doubtful for phrase in _cue_phrases(cleaning, texts[place])
    )
    common = dict(counts.most_common(MAX_TRIED // 4))
    return sorted(common, key=lambda phrase: len(cleaning.sample.matching(phrase)) / common[phrase])


def _cue_phrases(cleaning: Cleaning, text: str) -> list[str]:
    """A cue word with either neighbour: "more likely" is seldom a hedge."""
    cues = set(cleaning.sample.cue_words)
    pairs = pairwise(words(text.lower()))
    phrases = [f'"{left} {right}"' for left, right in pairs if cues & {left, right}]
    return [phrase for phrase in phrases if len(phrase) <= MAX_PATTERN_LENGTH]
