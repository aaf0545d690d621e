"""One turn of the teaching loop: decisions in, a model and the next sentences out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from learner.cues.lexicon import Cue, typed_cue
from learner.cues.model import CueModel
from learner.cues.training import train
from learner.hedges import Example
from learner.model import long_fingerprints
from learner.teaching.index import SentenceIndex
from learner.teaching.offers import Offer, choose_offers

ADDED_LEAN = 4.0
MARKED_LEAN = 0.5
VARIANCE = 1.0
TRAINED_VARIANCE = 0.3
"""A few decisions should not undo what a model has learned from thousands."""


@dataclass(frozen=True)
class CueCount:
    number: int
    """Its place in `model.cues`, as `Lesson.hedge_cues` gives it."""
    phrase: str
    uses: int
    hedges: int
    """How many of its uses the model takes for hedges."""


@dataclass(frozen=True)
class Lesson:
    model: CueModel
    log_odds: np.ndarray
    """One for each row of the index."""
    hedge_rows: np.ndarray
    hedge_cues: np.ndarray
    """The row and the cue number of every hedge found, in reading order."""
    cues: list[CueCount]
    """The cue list, most hedges first."""
    offers: list[Offer]


def teach(
    index: SentenceIndex,
    decisions: Mapping[int, Example],
    start: CueModel,
    added: Iterable[str] = (),
    banned: Sequence[str] = (),
    offers: int = 100,
    seed: int = 0,
) -> Lesson:
    """Learn from every decision so far, by row, and rank the corpus again.

    A decision whose `hedged` is None teaches nothing, but its sentence is not offered again.
    """
    model = learn(decisions.values(), start, added, banned)
    reading = model.read(index.tokens)
    hedges = reading.uses[reading.hedging]
    use_counts = np.bincount(reading.uses.cue, minlength=len(model.cues)).tolist()
    hedge_counts = np.bincount(hedges.cue, minlength=len(model.cues)).tolist()
    cues = [
        CueCount(number, cue.phrase, use_counts[number], hedge_counts[number])
        for number, cue in enumerate(model.cues)
    ]
    cues.sort(key=lambda cue: (-cue.hedges, -cue.uses, cue.phrase))
    decided = {row: example for row, example in decisions.items() if 0 <= row < len(index)}
    listed = [*model.cues, *map(typed_cue, banned)]
    chosen = choose_offers(index, listed, reading, decided, offers, seed)
    return Lesson(model, reading.log_odds, hedges.row, hedges.cue, cues, chosen)


def learn(
    decisions: Iterable[Example],
    start: CueModel,
    added: Iterable[str] = (),
    banned: Iterable[str] = (),
) -> CueModel:
    """Always from the start, so that an undone decision leaves no trace."""
    examples = [example for example in decisions if example.hedged is not None]
    wanted = [_added(phrase, start) for phrase in added]
    forbidden = [typed_cue(phrase) for phrase in banned]
    variance = TRAINED_VARIANCE if start.weights.any() else VARIANCE
    model = train(examples, start, wanted, forbidden, variance, MARKED_LEAN)
    model.credit, model.scheme = start.credit, start.scheme
    model.seen = np.union1d(start.seen, long_fingerprints(example.text for example in examples))
    return model


def _added(phrase: str, start: CueModel) -> Cue:
    """A cue that a person vouches for counts as a hedge until their decisions say otherwise."""
    cue = typed_cue(phrase)
    cue = next((known for known in start.cues if known.parts == cue.parts), cue)
    return replace(cue, lean=max(cue.lean, 0) + ADDED_LEAN)
