"""Agreement for each pair and overall, with intervals, and why a figure is undefined."""

from dataclasses import dataclass
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from learner.agreement.comparisons import Comparisons, Tally, annotator_pairs
from learner.agreement.measures import (
    CUE_MEASURES,
    SCOPE_MEASURES,
    Measure,
    coincidences,
    group_measures,
    pair_measures,
)
from learner.agreement.ratings import MISSING, Ratings
from learner.bootstrap import Interval, Units, interval, resampling_units

# A crowd has too many pairs, with too little in common, to resample each of them.
MAX_RESAMPLED_ANNOTATORS = 30
MAX_RESAMPLED_COUNTS = 50_000

Values = dict[Measure, np.ndarray]


class Figure(NamedTuple):
    value: float | None
    interval: Interval | None = None
    reason: str = ""
    """Why there is no value."""

    def __str__(self) -> str:
        if self.value is None:
            return f"undefined: {self.reason}"
        if self.interval is None:
            return f"{self.value:.3f}"
        return f"{self.value:.3f} [{self.interval.low:.3f}, {self.interval.high:.3f}]"


@dataclass(slots=True)
class Agreement:
    annotators: list[str]
    n: int
    """The items that at least two of them labelled."""
    figures: dict[Measure, Figure]
    resampled: str = ""
    confusion: list[list[int]] | None = None
    """For a pair: the first's labels down, the second's across."""

    def to_json(self) -> dict[str, Any]:
        figures = self.figures.items()
        return {
            "annotators": self.annotators,
            "n": self.n,
            **{measure.value: figure.value for measure, figure in figures},
            "intervals": {
                measure.value: list(figure.interval)
                for measure, figure in figures
                if figure.interval
            },
            "undefined": {
                measure.value: figure.reason for measure, figure in figures if figure.reason
            },
            "resampled": self.resampled,
            "confusion": self.confusion,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Agreement":
        bounds = {name: Interval(*ends) for name, ends in data["intervals"].items()}
        figures = {
            measure: Figure(data[measure], bounds.get(measure), data["undefined"].get(measure, ""))
            for measure in Measure
            if measure in data
        }
        return cls(data["annotators"], data["n"], figures, data["resampled"], data["confusion"])


class Study:
    """The figures of one set of ratings."""

    def __init__(self, ratings: Ratings) -> None:
        self.ratings = ratings
        self.pairs = annotator_pairs(ratings)
        self.comparisons = Comparisons.of(ratings)
        self.by_pair = self.comparisons.tally(self.comparisons.pair, len(self.pairs))
        self.is_crowd = (
            len(ratings.annotators) > MAX_RESAMPLED_ANNOTATORS
            or self.by_pair.counts.size > MAX_RESAMPLED_COUNTS
        )
        self.measures = [
            measure
            for measure in Measure
            if ratings.marks is not None or measure not in CUE_MEASURES + SCOPE_MEASURES
        ]

    def each_pair(self) -> list[Agreement]:
        """A pair's figures and intervals rest on its own labels alone, whoever else joins."""
        values = self._pair_values(self.by_pair)
        rows = np.column_stack([values[measure] for measure in self.measures]).tolist()
        tables = self.comparisons.confusion_tables(len(self.pairs)).tolist()
        sizes = self.by_pair.n.astype(int).tolist()

        results = []
        for pair, people in enumerate(self.pairs):
            resampled, description = self._resample_pair(pair)
            figures = {
                measure: self._figure(measure, value, resampled, sizes[pair])
                for measure, value in zip(self.measures, rows[pair], strict=True)
            }
            names = [self.ratings.annotators[person] for person in people]
            results.append(Agreement(names, sizes[pair], figures, description, tables[pair]))
        return results

    def overall(self) -> Agreement:
        """Measures made for two annotators are pooled over the pairs."""
        shared = np.flatnonzero((self.ratings.codes != MISSING).sum(axis=0) > 1)
        votes = self.ratings.votes()[shared]
        counts = np.column_stack([coincidences(votes), votes])
        values = self._pooled_values(self.by_pair) | _group_values(counts.sum(axis=0))

        units = resampling_units(self.ratings.papers[shared], self.ratings.noun)
        resampled: Values = {}
        if units.count > 1:
            resampled = _group_values(units.resample(units.sums(counts)))
            resampled |= self._resample_pooled(shared, units)

        figures = {
            measure: self._figure(measure, float(values[measure]), resampled, len(shared))
            for measure in self.measures
        }
        if len(set(votes.sum(axis=1).tolist())) > 1:
            reason = f"the {self.ratings.noun} have different numbers of labels, so use alpha"
            figures[Measure.FLEISS_KAPPA] = Figure(None, reason=reason)
        description = units.description if resampled else ""
        return Agreement(list(self.ratings.annotators), len(shared), figures, description)

    def by_group(self, groups: np.ndarray, size: int) -> Values:
        """The pooled measures within each of `size` groups, given the group of each item."""
        return self._pooled_values(self._tally_by_group(groups, size))

    def _tally_by_group(self, groups: np.ndarray, size: int) -> Tally:
        cells = groups[self.comparisons.item] * len(self.pairs) + self.comparisons.pair
        counts = self.comparisons.tally(cells, size * len(self.pairs)).counts
        return Tally(counts.reshape(size, len(self.pairs), counts.shape[-1]))

    def _resample_pooled(self, shared: np.ndarray, units: Units) -> Values:
        if self.is_crowd:
            return {}
        unit_of_item = np.zeros(len(self.ratings.papers), dtype=np.int64)
        unit_of_item[shared] = units.numbers
        by_unit = self._tally_by_group(unit_of_item, units.count).counts
        totals = units.resample(by_unit.reshape(units.count, -1))
        return self._pooled_values(Tally(totals.reshape(-1, *by_unit.shape[1:])))

    def _resample_pair(self, pair: int) -> tuple[Values, str]:
        if self.is_crowd:
            return {}, ""
        own = self.comparisons.of_pair(pair)
        units = resampling_units(self.ratings.papers[own.item], self.ratings.noun)
        if units.count < 2:
            return {}, ""
        totals = units.resample(own.tally(units.numbers, units.count).counts)
        return self._pair_values(Tally(totals)), units.description

    def _pair_values(self, tally: Tally) -> Values:
        quotients = pair_measures(tally, self.ratings.hedged)
        values = {measure: quotient.value() for measure, quotient in quotients.items()}
        return values | group_measures(2 * tally.agreed.sum(axis=-1), tally.first + tally.second)

    def _pooled_values(self, tally: Tally) -> Values:
        quotients = pair_measures(tally, self.ratings.hedged)
        return {measure: quotient.pooled() for measure, quotient in quotients.items()}

    def _figure(self, measure: Measure, value: float, resampled: Values, n: int) -> Figure:
        if isnan(value):
            return Figure(None, reason=self._why_undefined(measure, n))
        return Figure(value, interval(resampled[measure]) if measure in resampled else None)

    def _why_undefined(self, measure: Measure, n: int) -> str:
        if n == 0:
            return f"no {self.ratings.noun} in common"
        if measure in CUE_MEASURES:
            return "it needs two people who marked cues"
        if measure in SCOPE_MEASURES:
            return "it needs two people who marked scopes"
        if measure != Measure.F1_REL:
            return "only one label was used, so chance alone would agree on everything"
        if self.ratings.hedged is None:
            return "it needs two labels, one of which means hedged"
        return "nothing was labelled hedged"


def _group_values(counts: np.ndarray) -> Values:
    return group_measures(counts[..., 0], counts[..., 1:])
