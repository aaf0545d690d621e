"""Section 10.3's cleaning loop, for either class of seeds.

A class is named by `hedged`. A stray is a sentence among the seeds of the other class.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from learner.medlock.bounds import least, least_by_bounds, upper_bounds
from learner.medlock.equations import Counts, prior_log_odds, word_weights
from learner.medlock.model import MedlockModel, Scorer
from learner.medlock.sample import Sample
from learner.medlock.seeds import Seeds
from learner.medlock.settings import Settings

CONFIDENCE = 0.95
# A rule of thumb: an audit of 100 with three strays or fewer passes.
CLEAN_ENOUGH = 0.09
# They span the usual weights of a sentence's fifth word. Any others give the same order, slower.
LEVELS = (0.5, 1.0, 1.5)


class Verdict(NamedTuple):
    """A curator has read the seed at this place. None leaves it out of both classes."""

    place: int
    hedged: bool | None
    audit: bool = False


class PatternChoice(NamedTuple):
    """A curator has taken or refused a pattern for one class of seeds."""

    pattern: str
    hedged: bool = False
    taken: bool = True


Decision = Verdict | PatternChoice


@dataclass(frozen=True)
class Audit:
    """Strays met in a random sample of the `unread` seeds, and what that says of the rest."""

    read: int
    strays: int
    unread: int
    outdated: bool
    """More cleaning has been done since, so fewer strays may be left."""

    @property
    def share(self) -> float:
        return self.strays / self.read

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's exact interval on the share."""
        tail, right = (1 - CONFIDENCE) / 2, self.read - self.strays
        low = betaincinv(self.strays, right + 1, tail) if self.strays else 0
        high = betaincinv(self.strays + 1, right, 1 - tail) if right else 1
        return float(low), float(high)

    @property
    def is_clean(self) -> bool:
        return self.interval[1] <= CLEAN_ENOUGH or not self.unread

    @property
    def is_dirty(self) -> bool:
        return self.interval[0] > CLEAN_ENOUGH / 2

    @property
    def strays_left(self) -> tuple[int, ...]:
        """The low end, the estimate and the high end."""
        low, high = self.interval
        return tuple(round(share * self.unread) for share in (low, self.share, high))


class Cleaning:
    """The seeds after some decisions, oldest first. To undo one, leave it out."""

    def __init__(self, sample: Sample, decisions: Sequence[Decision]) -> None:
        self.sample = sample
        self.decisions = decisions
        self.choices = [each for each in decisions if isinstance(each, PatternChoice)]
        self.read = np.zeros(len(sample), dtype=bool)
        self.hedged = sample.drawn_as(True)
        """Each seed's class: a stray that was read has moved to its own."""
        self.swept = np.zeros(len(sample), dtype=bool)
        """Those in neither class. A pattern never sweeps a seed that has been read."""
        for decision in decisions:
            if isinstance(decision, Verdict):
                self.read[decision.place] = True
                self.swept[decision.place] = decision.hedged is None
                if decision.hedged is not None:
                    self.hedged[decision.place] = decision.hedged

        for hedged in (False, True):
            open_to_sweeps = (self.hedged == hedged) & ~self.read
            for pattern in self.patterns(hedged):
                matched = sample.matching(pattern)
                self.swept[matched[open_to_sweeps[matched]]] = True
        self._unread = {
            hedged: (self.hedged == hedged) & ~self.swept & ~self.read for hedged in (False, True)
        }

    def patterns(self, hedged: bool) -> list[str]:
        return [each.pattern for each in self.choices if each.taken and each.hedged == hedged]

    def members(self, hedged: bool) -> np.ndarray:
        return np.flatnonzero((self.hedged == hedged) & ~self.swept)

    def unread(self, hedged: bool) -> np.ndarray:
        """In random order, so an audit reads them from the start."""
        return np.flatnonzero(self._unread[hedged])

    def would_sweep(self, pattern: str, hedged: bool) -> np.ndarray:
        matched = self.sample.matching(pattern)
        return matched[self._unread[hedged][matched]]

    def swept_by(self, pattern: str, hedged: bool) -> np.ndarray:
        matched = self.sample.matching(pattern)
        return matched[self.swept[matched] & ~self.read[matched] & (self.hedged[matched] == hedged)]

    @cached_property
    def model(self) -> MedlockModel:
        """Equation 3, estimated from the seeds as they stand."""
        classes = np.array([~self.hedged, self.hedged]) & ~self.swept
        frequencies = [self.sample.by_word.T @ members.astype(np.float32) for members in classes]
        # A class may be swept empty, and must still be shown.
        counts = Counts(np.maximum(classes.sum(axis=1), 1), np.array(frequencies, dtype=np.int32))
        scorer = Scorer(word_weights(counts, Settings.alpha), prior_log_odds(counts), Settings.m)
        model = MedlockModel(self.sample.vocabulary, scorer, counts)
        model.column_of = self.sample.column_of
        return model

    def likeliest_strays(self, hedged: bool, limit: int) -> np.ndarray:
        """The unread seeds of a class that are least like it, the least first."""
        unread = self.unread(hedged)
        size = min(limit, len(unread))
        if not size:
            return unread
        if hedged:
            return unread[least(self._scores(unread), size)]
        weights = self.model.scorer.weights
        at_most = np.min(
            [upper_bounds(self.sample.by_word, weights, Settings.m, level) for level in LEVELS], 0
        )
        bounds = -(at_most[unread] + self.model.scorer.bias)
        return unread[least_by_bounds(bounds, lambda rows: -self._scores(unread[rows]), size)]

    def audit(self, hedged: bool) -> Audit | None:
        """The latest unbroken run of audit verdicts. Earlier ones sampled other seeds."""
        verdicts: list[Verdict] = []
        outdated = False
        for decision in reversed(self._changes_to(hedged)):
            if isinstance(decision, Verdict) and decision.audit:
                verdicts.append(decision)
            elif verdicts:
                break
            else:
                outdated = True
        if not verdicts:
            return None
        strays = sum(verdict.hedged != hedged for verdict in verdicts)
        return Audit(len(verdicts), strays, len(self.unread(hedged)), outdated)

    def seeds(self) -> Seeds:
        rows = self.sample.drawn.rows
        return Seeds(rows[self.members(True)], rows[self.members(False)], self._hedged_share())

    def _hedged_share(self) -> float | None:
        """None if nothing was removed from the random sample, for then it says nothing."""
        removed = (self.hedged | self.swept)[self.sample.drawn_as(False)]
        if not removed.any():
            return None
        with_cue = len(self.sample.drawn.spec) / self.sample.pool_size
        return with_cue + (1 - with_cue) * float(removed.mean())

    def _scores(self, places: np.ndarray) -> np.ndarray:
        return self.model.scorer.log_odds(self.sample.sentences.take(places))

    def _changes_to(self, hedged: bool) -> list[Decision]:
        in_class = self.sample.drawn_as(hedged)
        return [
            each
            for each in self.decisions
            if (
                in_class[each.place] and each.hedged is not None
                if isinstance(each, Verdict)
                else each.taken and each.hedged == hedged
            )
        ]
