"""Which words might be cues that the model lacks, judged by their use and by no list."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from learner.cues.grammar import family
from learner.cues.lexicon import Cue
from learner.cues.model import Reading
from learner.cues.tokens import keys
from learner.hedges import Example
from learner.model import probability
from learner.teaching.index import SentenceIndex, sample_rows

UNMARKED_DISCOUNT = 0.4
"""What is left of a word's odds each time that it is read and not marked."""
SUSPECT_BOOST = 4.0
"""What multiplies them each time that it is in a hedge that no known cue accounts for."""
RELIABLE = 0.4

# A word's log-odds of being a cue. These were set on BioScope's abstracts.
BIAS = -13.0
SIMILARITY = 5.0
COMPANY = 1.0
SPREAD = 5.0
FAMILY = 2.5
POWER = 0.5


def word_promise(
    index: SentenceIndex, cues: Sequence[Cue], reading: Reading, decisions: Mapping[int, Example]
) -> np.ndarray:
    """For each vocabulary entry, the gain to expect from finding out whether it is a cue."""
    tokens, words = index.tokens, index.words
    rows = sample_rows(len(tokens))
    everywhere = _counts(index, rows)
    in_hedges = _counts(index, rows, probability(reading.log_odds[rows]))
    usual = in_hedges.sum() / max(everywhere.sum(), 1)

    heads = _among(index, "stem", (cue.head for cue in cues))
    models = words.vectors[heads & (in_hedges > RELIABLE * everywhere)]
    log_odds = (
        BIAS
        + SIMILARITY * (words.vectors @ models.T).max(axis=1, initial=0)
        + COMPANY * np.log((in_hedges + 2) / (everywhere * usual + 2))
        + SPREAD * np.minimum(words.spread, 1)
        + FAMILY * _among(index, "family", (family(cue.head) for cue in cues))
        + _evidence(index, reading, decisions)
    )

    listed = _among(index, "stem", (cue.head for cue in cues if len(cue.stems) == 1))
    missed = (everywhere - in_hedges).clip(0) / max(len(rows), 1)
    promise = np.zeros(len(tokens.vocabulary), dtype=np.float32)
    promise[words.entries] = ~listed * probability(log_odds) * missed**POWER
    return promise


def _evidence(
    index: SentenceIndex, reading: Reading, decisions: Mapping[int, Example]
) -> np.ndarray:
    """What the sentences read so far add to each common word's log-odds."""
    rows = np.array(list(decisions), dtype=np.int64)
    hedged = np.array([bool(each.hedged) for each in decisions.values()], dtype=bool)
    unmarked = np.array([not each.hedges for each in decisions.values()], dtype=bool)
    explained = np.isin(rows, reading.uses.row[reading.hedging])
    change = np.where(
        hedged & unmarked, np.log(SUSPECT_BOOST) * ~explained, np.log(UNMARKED_DISCOUNT)
    )
    return _counts(index, rows, change)


def _counts(
    index: SentenceIndex, rows: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """How often each common word occurs in these sentences, each of which may have a weight."""
    chosen = index.tokens.take(rows)
    each_token = None if weights is None else np.repeat(weights, np.diff(chosen.edges))
    counts = np.bincount(chosen.ids[:-1], each_token, len(chosen.vocabulary))
    return counts[index.words.entries]


def _among(index: SentenceIndex, trait: str, names: Iterable[str]) -> np.ndarray:
    return np.isin(index.tokens.traits[trait][index.words.entries], keys(names))
