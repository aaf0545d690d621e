"""Which sentences to read next: those that settle the most about the most common words.

Every sentence read is a test of all its words at once, so the best ones hold several words that
might be cues, or a doubtful use of a known one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from learner.cues.lexicon import Cue
from learner.cues.model import Reading
from learner.cues.regression import word_counts
from learner.hedges import Example
from learner.model import probability
from learner.teaching.index import SentenceIndex
from learner.teaching.promise import word_promise

SHORTLIST = 1500
LONG_SENTENCE = 50
DOUBT_WEIGHT = 0.4
"""The worth of settling a doubtful use, against that of finding a cue."""
OFFERED_WORD = 0.2
OFFERED_CUE = 0.5
"""What is left of the worth of a word, or a known cue, once a sentence with it is on offer."""


class Why(StrEnum):
    DOUBTFUL_USE = "doubtful use"
    NEW_CUE = "new cue"


@dataclass(frozen=True)
class Offer:
    row: int
    why: Why
    words: str
    """The known cue whose use is in doubt, or the word that might be a new one."""

    @property
    def reason(self) -> str:
        if self.why is Why.DOUBTFUL_USE:
            return f"The model is unsure whether “{self.words}” hedges here."
        if self.words:
            return f"It may hold a cue that the model does not know, such as “{self.words}”."
        return "It may hold a cue that the model does not know."


def choose_offers(
    index: SentenceIndex,
    cues: Sequence[Cue],
    reading: Reading,
    decisions: Mapping[int, Example],
    count: int,
    seed: int,
) -> list[Offer]:
    """Greedily: each offer lowers the worth of the words and the cue that it will test.

    `cues` are the model's, then any others that are not to be looked for.
    """
    tokens = index.tokens
    decided = list(decisions)
    size = min(max(SHORTLIST, count), len(tokens) - len(decided))
    if not size or not count:
        return []
    promise = word_promise(index, cues, reading, decisions)
    doubt, doubted = _doubt(reading, decided)
    # A table run into one line tests many words, but is no quicker to read for it.
    appeal = np.minimum(1, LONG_SENTENCE / np.diff(tokens.edges)) ** 2
    appeal *= np.random.default_rng(seed).uniform(0.8, 1, len(tokens))

    worth = (tokens.totals(promise) + doubt) * appeal
    worth[decided] = -1
    rows = np.sort(np.argpartition(-worth, size - 1)[:size])
    present = word_counts(tokens.take(rows), np.arange(len(promise))).sign()
    doubt, doubted, appeal = doubt[rows], doubted[rows], appeal[rows]

    offers = []
    unoffered = np.ones(size, dtype=bool)
    for _ in range(min(count, size)):
        best = np.where(unoffered, (present @ promise + doubt) * appeal, -1).argmax()
        unoffered[best] = False
        words = present.indices[present.indptr[best] : present.indptr[best + 1]]
        likeliest = words[promise[words].argmax()]
        if doubt[best] > promise[likeliest]:
            why, about = Why.DOUBTFUL_USE, cues[doubted[best]].phrase
        else:
            why, about = Why.NEW_CUE, tokens.vocabulary[likeliest]
        offers.append(Offer(int(rows[best]), why, about))
        promise[words] *= OFFERED_WORD
        doubt[doubted == doubted[best]] *= OFFERED_CUE
    return offers


def _doubt(reading: Reading, decided: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence, the worth of its most doubtful use, and that use's cue."""
    uses, sentences = reading.uses, len(reading.log_odds)
    chance = probability(reading.use_log_odds)
    unsure = chance * (1 - chance)
    at_stake = np.sqrt(np.bincount(uses.cue, unsure) / sentences)
    read = np.bincount(uses.cue, np.isin(uses.row, decided))
    worth = DOUBT_WEIGHT * unsure * (at_stake / (read + 1))[uses.cue]

    doubt = np.zeros(sentences)
    np.maximum.at(doubt, uses.row, worth)
    doubted = np.full(sentences, -1)
    chief = worth == doubt[uses.row]
    doubted[uses.row[chief]] = uses.cue[chief]
    return doubt, doubted
