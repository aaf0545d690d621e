"""A trained classifier of either kind: a weight for each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from learner.errors import InputError
from learner.hedges import Reason
from learner.medlock.equations import Counts, cue_probabilities, posterior_log_odds
from learner.medlock.presence import UNKNOWN, Presence, number_words, pack_strings, unpack_strings
from learner.medlock.settings import MAX_ALPHA, MAX_M
from learner.model import Model, State
from learner.text import WORD

TABLE_2_ALPHAS = (0, 1, 5, 100, 500)
SENTENCES_AT_ONCE = 10_000


@dataclass(frozen=True)
class Scorer:
    weights: np.ndarray
    bias: float
    m: int | None
    """How many words count in equation 3. The SVM has None, and counts them all."""

    def log_odds(self, sentences: Presence) -> np.ndarray:
        if self.m is None:
            norms = np.sqrt(np.maximum(sentences.lengths, 1))
            return self.bias + sentences.sums(self.weights) / norms
        return posterior_log_odds(sentences, self.weights, self.bias, self.m)


class RankedCue(NamedTuple):
    word: str
    probability: float
    spec_count: int
    nspec_count: int


class MedlockModel(Model):
    """`detect` is equation 8, with `threshold` as sigma."""

    kind = "medlock"
    scheme = "meaning"

    def __init__(self, vocabulary: list[str], scorer: Scorer, counts: Counts) -> None:
        self.vocabulary = vocabulary
        self.scorer = scorer
        self.counts = counts

    @cached_property
    def column_of(self) -> dict[str, int]:
        return number_words(self.vocabulary)

    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        scores = np.empty(len(texts))
        for start in range(0, len(texts), SENTENCES_AT_ONCE):
            part = slice(start, start + SENTENCES_AT_ONCE)
            scores[part] = self.scorer.log_odds(Presence.encode(texts[part], self.column_of))
        return scores

    def explain(self, text: str) -> list[Reason]:
        """The words that count, strongest first. With the bias they sum to the log-odds."""
        reasons: dict[str, Reason] = {}
        for match in WORD.finditer(text):
            weight = self.scorer.weights[self.column_of.get(match[0], UNKNOWN)]
            reasons.setdefault(match[0], Reason(match.span(), float(weight)))
        ranked = sorted(reasons.values(), key=lambda reason: -reason.weight)[: self.scorer.m]
        norm = len(reasons) ** 0.5 if self.scorer.m is None else 1
        return [Reason(span, weight / norm) for span, weight in ranked if weight]

    def ranked_cues(self, alpha: float, top: int = 15) -> list[RankedCue]:
        """A column of Table 2. Of words that tie, the more frequent comes first."""
        if not 0 <= alpha <= MAX_ALPHA:
            raise InputError(f"Alpha must be from 0 to {MAX_ALPHA:,}.")
        seen = np.flatnonzero(self.counts.frequencies.any(axis=0))
        counts = Counts(self.counts.sizes, self.counts.frequencies[:, seen])
        nspec, spec = counts.frequencies
        probabilities = cue_probabilities(counts, alpha)
        return [
            RankedCue(
                self.vocabulary[seen[k]], float(probabilities[k]), int(spec[k]), int(nspec[k])
            )
            for k in np.lexsort((-spec, -probabilities))[:top]
        ]

    def state(self) -> State:
        arrays = {
            "vocabulary": pack_strings(self.vocabulary),
            "weights": self.scorer.weights,
            "sizes": self.counts.sizes,
            "frequencies": self.counts.frequencies,
        }
        return {"bias": self.scorer.bias, "m": self.scorer.m}, arrays

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        vocabulary = unpack_strings(arrays["vocabulary"])
        scorer = Scorer(arrays["weights"].astype(float), float(values["bias"]), values["m"])
        if scorer.weights.shape != (len(vocabulary),) or scorer.m not in (
            None,
            *range(1, MAX_M + 1),
        ):
            raise InputError("its words and weights do not fit together")
        return cls(vocabulary, scorer, Counts(arrays["sizes"], arrays["frequencies"]))
