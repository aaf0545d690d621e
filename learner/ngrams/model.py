"""Two views of a sentence, added: its most hedge-like spots, and the sum of all its n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from learner.hedges import Reason
from learner.model import Model, State
from learner.ngrams.features import SLOT_BITS, Ngrams, ngrams
from learner.scopes.tokens import tokenise

BATCH = 2000
REASONS = 5


@dataclass(eq=False)
class NgramModel(Model):
    kind = "ngrams"

    spot_weights: np.ndarray
    bag_weights: np.ndarray
    spot_share: float
    bias: float

    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        batches = (ngrams(texts[start : start + BATCH]) for start in range(0, len(texts), BATCH))
        return np.concatenate([np.empty(0), *map(self._log_odds, batches)])

    def explain(self, text: str) -> list[Reason]:
        """Each word with what the sentence's score owes to the n-grams around it."""
        tokens = tokenise(text)
        if not tokens.words:
            return []
        slots = ngrams([text]).slots
        spots = self.spot_weights[slots].sum(axis=1)
        share = np.exp(spots - np.logaddexp.reduce(spots))
        weights = self.spot_share * share * spots + self.bag_weights[slots].sum(axis=1)
        return [
            Reason((tokens.starts[index], tokens.ends[index]), float(weights[index]))
            for index in np.argsort(-np.abs(weights))[:REASONS]
        ]

    def state(self) -> State:
        used = np.flatnonzero((self.spot_weights != 0) | (self.bag_weights != 0)).astype(np.int32)
        return (
            {"spot_share": self.spot_share, "bias": self.bias},
            {"slots": used, "spot": self.spot_weights[used], "bag": self.bag_weights[used]},
        )

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        spot, bag = (table(arrays["slots"], arrays[name]) for name in ("spot", "bag"))
        return cls(spot, bag, float(values["spot_share"]), float(values["bias"]))

    def _log_odds(self, found: Ngrams) -> np.ndarray:
        spots = soft_maximum(self.spot_weights[found.slots].sum(axis=1), found.sentences)
        sentences, slots = found.distinct()
        return self.spot_share * spots + np.bincount(sentences, self.bag_weights[slots]) + self.bias


def soft_maximum(scores: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """The log of each sentence's summed odds: one strong token is enough, as one cue is."""
    return np.log(np.bincount(sentences, np.exp(scores.astype(np.float64).clip(-50, 50))))


def table(slots: np.ndarray, weights: np.ndarray) -> np.ndarray:
    full = np.zeros(2**SLOT_BITS, dtype=np.float32)
    full[slots] = weights
    return full
