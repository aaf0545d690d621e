"""Patterns put to a curator, since one pattern sweeps more hedges than an hour's reading.

Equation 7 alone would offer the words that keep a cue company ("Taken", "together"), so the
list of English cues comes first, and the seeds supply what that list lacks.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from learner.cues.grammar import stem
from learner.cues.lexicon import GAP
from learner.cues.prior import KNOWN_CUES
from learner.medlock.cleaning import Cleaning
from learner.medlock.patterns import pattern_spans
from learner.medlock.sample import Sample
from learner.model import probability
from learner.text import words

PREVIEWED = 5
"""How many sentences of a sweep a curator is shown."""

MAX_CUE_LENGTH = 100
MIN_STEM_LETTERS = 4
MIN_GAIN_BY_FORMS = 1.05
MIN_PROPOSED_SWEEP = 2
MAX_TRIED = 40

# A word is proposed if this many of the hedges read hold it, and this many times their share.
MIN_STRAYS = 3
MIN_ENRICHMENT = 10

DOUBTFUL_SEEDS = 300
DOUBTFUL_PHRASES = 6


class Offer(NamedTuple):
    pattern: str
    sweep: np.ndarray
    """The places of the seeds that it would remove."""


def offers_for(cleaning: Cleaning, place: int, limit: int = 2) -> list[Offer]:
    """Patterns that would sweep the kind of a stray that was just removed, its cue first."""
    sample = cleaning.sample
    hedged = bool(sample.drawn_as(True)[place])
    text = sample.texts[place]
    if hedged:
        patterns: Iterable[str] = _cue_phrases(cleaning, text)
    else:
        weights, column_of = cleaning.model.scorer.weights, sample.column_of
        ranked = sorted(words(text), key=lambda word: -weights[column_of.get(word, 0)])
        known = (cue for cue in known_cues() if pattern_spans(_forms(cue)[1], text))
        patterns = (cue_pattern(sample, cue) for cue in chain(known, ranked))
    return list(islice(_offers(cleaning, patterns, hedged, least=1), limit))


def proposals(cleaning: Cleaning, hedged: bool, limit: int = 3) -> list[Offer]:
    """Patterns that look worth taking, the most promising first."""
    if hedged:
        patterns: Iterable[str] = _doubtful_phrases(cleaning)
    else:
        patterns = chain(_known_cues_left(cleaning), _words_of_strays(cleaning))
    return list(islice(_offers(cleaning, patterns, hedged, MIN_PROPOSED_SWEEP), limit))


def cue_pattern(sample: Sample, cue: str) -> str:
    """The cue in whole words, and with its first word in any form if the seeds have others."""
    exact, inflected = _forms(cue)
    has_others = len(sample.matching(inflected)) > MIN_GAIN_BY_FORMS * len(sample.matching(exact))
    return inflected if has_others else exact


@cache
def known_cues() -> dict[str, float]:
    """English cues with the chance that a use of each hedges, the surest first.

    Sweeping one that seldom hedges, such as "or", would teach the learner that it always does.
    """
    return {
        cue.phrase.replace(GAP, " "): float(probability(np.array(cue.lean)))
        for cue in sorted(KNOWN_CUES, key=lambda cue: -cue.lean)
        if cue.lean >= 0
    }


@lru_cache(maxsize=1_000)
def _forms(cue: str) -> tuple[str, str]:
    first, *rest = cue.lower()[:MAX_CUE_LENGTH].split()
    root = stem(first)
    any_form = f"{root}*" if len(root) >= MIN_STEM_LETTERS and first.startswith(root) else first
    return f'"{" ".join([first, *rest])}"', f'"{" ".join([any_form, *rest])}"'


def _offers(
    cleaning: Cleaning, patterns: Iterable[str], hedged: bool, least: int
) -> Iterator[Offer]:
    settled = {choice.pattern for choice in cleaning.choices if choice.hedged == hedged}
    fresh = (pattern for pattern in patterns if pattern not in settled)
    for pattern in islice(fresh, MAX_TRIED):
        settled.add(pattern)
        sweep = cleaning.would_sweep(pattern, hedged)
        if len(sweep) >= least:
            yield Offer(pattern, sweep)


def _known_cues_left(cleaning: Cleaning) -> Iterator[str]:
    """By the hedges that each can be expected to sweep. Other forms may be other words."""
    expected = {
        cue: chance * len(cleaning.would_sweep(_forms(cue)[0], hedged=False))
        for cue, chance in known_cues().items()
    }
    for cue in sorted(filter(expected.get, expected), key=lambda cue: -expected[cue]):
        yield cue_pattern(cleaning.sample, cue)


def _words_of_strays(cleaning: Cleaning) -> Iterator[str]:
    """Words far commoner in the hedges that curators have found than in the seeds that are left."""
    sample, counts = cleaning.sample, cleaning.model.counts
    strays = np.flatnonzero(sample.drawn_as(False) & cleaning.hedged)
    columns, in_strays = np.unique(sample.sentences.take(strays).columns, return_counts=True)
    expected = len(strays) * (counts.frequencies[0, columns] + 1) / counts.sizes[0]
    telling = (in_strays >= MIN_STRAYS) & (in_strays >= MIN_ENRICHMENT * expected)
    for column in columns[telling][np.argsort(-in_strays[telling], kind="stable")]:
        yield cue_pattern(sample, sample.vocabulary[column])


def _doubtful_phrases(cleaning: Cleaning) -> list[str]:
    """Uses of a cue word that gather among the spec seeds least like the others."""
    sample = cleaning.sample
    counts: Counter[str] = Counter()
    for place in cleaning.likeliest_strays(True, DOUBTFUL_SEEDS):
        counts.update(_cue_phrases(cleaning, sample.texts[place]))
    for choice in cleaning.choices:
        counts.pop(choice.pattern, None)
    common = dict(counts.most_common(DOUBTFUL_PHRASES))
    return sorted(common, key=lambda phrase: len(sample.matching(phrase)) / common[phrase])


def _cue_phrases(cleaning: Cleaning, text: str) -> list[str]:
    """A cue word with either neighbour: "more likely" is seldom a hedge."""
    cues = cleaning.sample.cue_words
    pairs = pairwise(words(text.lower()))
    phrases = [f'"{left} {right}"' for left, right in pairs if left in cues or right in cues]
    return [phrase for phrase in phrases if len(phrase) <= MAX_CUE_LENGTH]
