"""The measures of agreement, as formulas over counts."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from learner.agreement.comparisons import Tally
from learner.bootstrap import ratio


class Measure(StrEnum):
    COHEN_KAPPA = "cohen_kappa"
    F1_REL = "f1_rel"
    RAW_AGREEMENT = "raw_agreement"
    FLEISS_KAPPA = "fleiss_kappa"
    KRIPPENDORFF_ALPHA = "krippendorff_alpha"
    CUE_F1_EXACT = "cue_f1_exact"
    CUE_F1_OVERLAPPING = "cue_f1_overlapping"
    SCOPE_F1_EXACT = "scope_f1_exact"
    SCOPE_F1_OVERLAPPING = "scope_f1_overlapping"

    @property
    def heading(self) -> str:
        return HEADINGS[self]


HEADINGS = {
    Measure.COHEN_KAPPA: "Cohen's kappa",
    Measure.F1_REL: "F1-rel",
    Measure.RAW_AGREEMENT: "Raw agreement",
    Measure.FLEISS_KAPPA: "Fleiss' kappa",
    Measure.KRIPPENDORFF_ALPHA: "Krippendorff's alpha",
    Measure.CUE_F1_EXACT: "Cue F1, exact",
    Measure.CUE_F1_OVERLAPPING: "Cue F1, overlapping",
    Measure.SCOPE_F1_EXACT: "Scope F1, exact",
    Measure.SCOPE_F1_OVERLAPPING: "Scope F1, overlapping",
}
CUE_MEASURES = (Measure.CUE_F1_EXACT, Measure.CUE_F1_OVERLAPPING)
SCOPE_MEASURES = (Measure.SCOPE_F1_EXACT, Measure.SCOPE_F1_OVERLAPPING)


class Quotient(NamedTuple):
    """A figure not yet divided out, so that several pairs' can be pooled."""

    numerator: np.ndarray
    denominator: np.ndarray

    def value(self) -> np.ndarray:
        return ratio(self.numerator, self.denominator)

    def pooled(self) -> np.ndarray:
        """Over the last axis, which is the pairs."""
        return ratio(self.numerator.sum(axis=-1), self.denominator.sum(axis=-1))


def cohen_kappa(tally: Tally) -> Quotient:
    """Cohen (1960). Pooled over pairs it is Conger's (1980) kappa for several annotators."""
    by_chance = (tally.first * tally.second).sum(axis=-1) / np.maximum(tally.n, 1)
    return Quotient(tally.agreed.sum(axis=-1) - by_chance, tally.n - by_chance)


def f1_rel(tally: Tally, hedged: int | None) -> Quotient:
    """The F1 of one person's hedged labels against the other's (Hripcsak and Rothschild, 2005)."""
    if hedged is None:
        return Quotient(np.zeros_like(tally.n), np.zeros_like(tally.n))
    either = tally.first[..., hedged] + tally.second[..., hedged]
    return Quotient(2 * tally.agreed[..., hedged], either)


def mark_f1(matches: np.ndarray) -> tuple[Quotient, Quotient]:
    """Exact and overlapping. Marking is optional, so one who marks nothing is not compared."""
    first, second, exact, overlapping = matches
    marks = np.where(first * second > 0, first + second, 0)
    return Quotient(2 * exact, marks), Quotient(2 * overlapping, marks)


def pair_measures(tally: Tally, hedged: int | None) -> dict[Measure, Quotient]:
    return {
        Measure.COHEN_KAPPA: cohen_kappa(tally),
        Measure.F1_REL: f1_rel(tally, hedged),
        Measure.RAW_AGREEMENT: Quotient(tally.agreed.sum(axis=-1), tally.n),
        **dict(zip(CUE_MEASURES, mark_f1(tally.cues), strict=True)),
        **dict(zip(SCOPE_MEASURES, mark_f1(tally.scopes), strict=True)),
    }


def coincidences(votes: np.ndarray) -> np.ndarray:
    """Each item's share of the diagonal of Krippendorff's coincidence matrix."""
    return (votes * (votes - 1)).sum(axis=-1) / (votes.sum(axis=-1) - 1)


def group_measures(coinciding: np.ndarray, totals: np.ndarray) -> dict[Measure, np.ndarray]:
    """Fleiss (1971) and nominal alpha, from `coincidences` and the total of each label.

    They differ only in that chance draws two labels with replacement, or without.
    """
    n = totals.sum(axis=-1)
    disagreeing = n - coinciding
    unlike_pairs = n**2 - (totals**2).sum(axis=-1)
    return {
        Measure.FLEISS_KAPPA: 1 - ratio(disagreeing * n, unlike_pairs),
        Measure.KRIPPENDORFF_ALPHA: 1 - ratio(disagreeing * (n - 1), unlike_pairs),
    }
