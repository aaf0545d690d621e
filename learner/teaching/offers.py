"""Which sentences to read next: those that settle the most about the most common words.

Every sentence read is a test of all its words at once, so the best ones hold several words that
might be cues, or a doubtful use of a known one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from learner.cues.lexicon import Cue
from learner.cues.model import CueModel, Reading
from learner.cues.regression import word_counts
from learner.cues.tokens import Tokens, key
from learner.model import probability
from learner.teaching.index import SentenceIndex, sample_rows

SHORTLIST = 1500
LONG_SENTENCE = 50
DOUBT_WEIGHT = 0.1
UNMARKED_DISCOUNT = 0.4
"""What is left of a word's promise each time that it is read and not marked."""
FREQUENCY_POWER = 0.5
PROMISE = dict(bias=-5.0, similar=5.0, company=1.0, spread=5.0, family=2.5)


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
    model: CueModel,
    reading: Reading,
    decided: np.ndarray,
    banned: Sequence[Cue],
    count: int,
    seed: int,
) -> list[Offer]:
    """Greedily: each offer lowers the worth of the words and the cue that it will test."""
    tokens = index.tokens
    promise = word_promise(index, [*model.cues, *banned], reading, decided)
    doubt, doubted = _doubt(tokens, reading, decided)
    # A table run into one line tests many words, but is no quicker to read for it.
    brevity = np.minimum(1, LONG_SENTENCE / np.diff(tokens.edges)) ** 2
    brevity *= np.random.default_rng(seed).uniform(0.8, 1, len(tokens))

    worth = (tokens.totals(promise) + doubt) * brevity
    worth[decided] = -1
    size = min(max(SHORTLIST, count), int((worth >= 0).sum()))
    if not size:
        return []
    rows = np.sort(np.argpartition(-worth, size - 1)[:size])
    present = word_counts(tokens.take(rows), np.arange(len(promise))).sign()
    doubt, doubted, brevity = doubt[rows], doubted[rows], brevity[rows]

    offers = []
    unoffered = np.ones(size, dtype=bool)
    for _ in range(min(count, size)):
        best = np.where(unoffered, (present @ promise + doubt) * brevity, -1).argmax()
        unoffered[best] = False
        words = present.indices[present.indptr[best] : present.indptr[best + 1]]
        likeliest = words[promise[words].argmax()]
        if doubt[best] > promise[likeliest]:
            why, about = Why.DOUBTFUL_USE, model.cues[doubted[best]].phrase
        else:
            why, about = Why.NEW_CUE, tokens.vocabulary[likeliest] if promise[likeliest] else ""
        offers.append(Offer(int(rows[best]), why, about))
        promise[words] *= UNMARKED_DISCOUNT / 2
        doubt[doubted == doubted[best]] /= 2
    return offers


def word_promise(
    index: SentenceIndex, cues: Sequence[Cue], reading: Reading, decided: np.ndarray
) -> np.ndarray:
    """For each vocabulary entry, the gain to expect from finding out whether it is a cue."""
    tokens, words = index.tokens, index.words
    traits = tokens.traits[words.entries]
    keys = lambda names: np.array([key(name) for name in names], dtype=np.uint64)
    is_head = np.isin(traits["stem"], keys(cue.head for cue in cues))
    is_cue = np.isin(traits["stem"], keys(cue.head for cue in cues if len(cue.stems) == 1))
    related = np.isin(traits["family"], keys(cue.head[:6] for cue in cues))

    rows = sample_rows(len(tokens))
    sample = tokens.take(rows)
    hedged = probability(reading.log_odds[rows])
    size = len(tokens.vocabulary)
    everywhere = np.bincount(sample.ids, minlength=size)[words.entries]
    in_hedges = np.bincount(sample.ids[:-1], np.repeat(hedged, np.diff(sample.edges)), size)
    in_hedges = in_hedges[words.entries]
    usual = in_hedges.sum() / max(everywhere.sum(), 1)
    company = np.log((in_hedges + 2) / (everywhere * usual + 2))

    reliable = is_head & (in_hedges > 0.4 * everywhere)
    similar = (words.vectors @ words.vectors[reliable].T).max(axis=1, initial=0)
    chance = probability(
        PROMISE["bias"]
        + PROMISE["similar"] * (similar - 0.7)
        + PROMISE["company"] * company
        + PROMISE["spread"] * (np.minimum(words.spread, 1) - 0.9)
        + PROMISE["family"] * related
    )
    read = np.bincount(tokens.take(decided).ids, minlength=size)[words.entries]
    missed = (everywhere - in_hedges).clip(0) / len(rows) * 10_000
    promise = np.zeros(size, dtype=np.float32)
    promise[words.entries] = ~is_cue * chance * UNMARKED_DISCOUNT**read * missed**FREQUENCY_POWER
    return promise


def _doubt(tokens: Tokens, reading: Reading, decided: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence, the worth of its most doubtful use, and that use's cue."""
    uses = reading.uses
    chance = probability(reading.use_log_odds)
    unsure = chance * (1 - chance)
    at_stake = np.bincount(uses.cue, unsure) / max(len(tokens), 1) * 10_000
    read = np.bincount(uses.cue, np.isin(uses.row, decided))
    worth = DOUBT_WEIGHT * 4 * unsure * (at_stake**FREQUENCY_POWER / (read + 1))[uses.cue]
    doubt = np.zeros(len(tokens))
    np.maximum.at(doubt, uses.row, worth)
    doubted = np.full(len(tokens), -1)
    chief = worth == doubt[uses.row]
    doubted[uses.row[chief]] = uses.cue[chief]
    return doubt, doubted
