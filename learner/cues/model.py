"""The trained detector. It finds each use of a cue, and weighs the words around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from learner.cues.features import SLOTS, features, word_slots
from learner.cues.lexicon import Cue, Lexicon, Uses
from learner.cues.tokens import Tokens, token_spans, tokenise
from learner.hedges import Detection, Hedge, Reason
from learner.model import Model, State, probability
from learner.scopes.model import ScopeModel

NO_CUE_LOG_ODDS = -5.0
"""About one sentence in 150 that has no known cue is hedged all the same."""
BATCH = 20_000
SMALLEST_REASON = 0.05


@dataclass(frozen=True)
class Reading:
    """What a model makes of some sentences."""

    log_odds: np.ndarray
    uses: Uses
    use_log_odds: np.ndarray
    hedging: np.ndarray
    """Which uses are marked as hedges."""


class CueModel(Model):
    kind = "cues"
    threshold = 0.4
    """F1 is highest where the threshold is near half of it, not at even odds."""

    def __init__(
        self, lexicon: Lexicon, weights: np.ndarray | None = None, scopes: ScopeModel | None = None
    ) -> None:
        self.lexicon = lexicon
        self.weights = np.zeros(SLOTS, dtype=np.float32) if weights is None else weights
        self.scopes = scopes or ScopeModel()

    @property
    def cues(self) -> list[Cue]:
        return self.lexicon.cues

    def read(self, tokens: Tokens) -> Reading:
        """A sentence is hedged unless every use in it, and its other words, fail to hedge."""
        uses = self.lexicon.find(tokens)
        use_log_odds = self.weigh(tokens, uses)
        word_log_odds = self.weigh_words(tokens)
        # Minus the log of the probability that nothing hedges.
        doubt = np.logaddexp(0, word_log_odds)
        doubt += np.bincount(uses.row, np.logaddexp(0, use_log_odds), len(tokens))
        log_odds = doubt + np.log(-np.expm1(-np.maximum(doubt, 1e-30)))

        # Where weak cues add up to a hedged sentence, the best of them is marked.
        best = word_log_odds.copy()
        np.maximum.at(best, uses.row, use_log_odds)
        hedged = probability(log_odds[uses.row]) > self.threshold
        sure = probability(use_log_odds) > self.threshold
        hedging = sure | (hedged & (use_log_odds == best[uses.row]))
        return Reading(log_odds, uses, use_log_odds, hedging)

    def weigh(self, tokens: Tokens, uses: Uses) -> np.ndarray:
        """The log-odds that each use is a hedge."""
        log_odds = self.lexicon.leans[uses.cue].astype(np.float64)
        for feature in features(tokens, uses, self.lexicon):
            log_odds += self.weights[feature.slots]
        return log_odds

    def weigh_words(self, tokens: Tokens) -> np.ndarray:
        """The log-odds that each sentence is hedged by something other than a known cue."""
        weights = self.weights[word_slots(tokens)]
        if not weights.any():
            return np.full(len(tokens), NO_CUE_LOG_ODDS)
        return tokens.totals(weights).astype(np.float64) + NO_CUE_LOG_ODDS

    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        return np.concatenate([self.read(tokenise(batch)).log_odds for batch in _batches(texts)])

    def detect(self, texts: Sequence[str], scopes: bool = True) -> list[Detection]:
        return [found for batch in _batches(texts) for found in self._detect(batch, scopes)]

    def explain(self, text: str) -> list[Reason]:
        """Each cue's own weight and that of the words around it, strongest first."""
        tokens = tokenise([text])
        uses = self.lexicon.find(tokens)
        weights = self.weights[word_slots(tokens)][tokens.ids].astype(np.float64)
        weights[uses.first] += self.lexicon.leans[uses.cue]
        for feature in features(tokens, uses, self.lexicon):
            # The edge of a sentence is no word, so the cue beside it takes the credit.
            is_edge = tokens.ids[feature.source] == tokens.ids[0]
            source = np.where(is_edge, uses.first, feature.source)
            np.add.at(weights, source, self.weights[feature.slots])

        spans = token_spans(text)
        for cue, first, last in zip(uses.cue, uses.first - 1, uses.last - 1, strict=True):
            start, end = self.lexicon.pieces(cue, first, last)[0]
            spans[start : end + 1] = [(spans[start][0], spans[end][1])] * (end - start + 1)
        totals: Counter = Counter()
        for span, weight in zip(spans, weights[1:-1].tolist(), strict=True):
            totals[span] += weight
        reasons = [Reason(*total) for total in totals.items() if abs(total[1]) >= SMALLEST_REASON]
        return sorted(reasons, key=lambda reason: -abs(reason.weight))

    def state(self) -> State:
        used = np.flatnonzero(self.weights)
        values, arrays = self.scopes.state()
        values["cues"] = [[cue.phrase, cue.group, cue.lean] for cue in self.cues]
        arrays |= {"slots": used.astype(np.int32), "weights": self.weights[used]}
        return values, arrays

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        lexicon = Lexicon(Cue(*cue) for cue in values["cues"])
        model = cls(lexicon, scopes=ScopeModel.from_state(values, arrays))
        model.weights[arrays["slots"]] = arrays["weights"]
        return model

    def _detect(self, texts: Sequence[str], scopes: bool) -> list[Detection]:
        tokens = tokenise(texts)
        reading = self.read(tokens)
        scores = probability(reading.log_odds).tolist()
        detections = [
            Detection(text, score, score > self.threshold)
            for text, score in zip(texts, scores, strict=True)
        ]
        for row, cues in self.lexicon.spans(texts, tokens, reading.uses[reading.hedging]).items():
            if scopes:
                found = self.scopes.find(texts[row], cues)
                detections[row].hedges = tuple(map(Hedge, cues, found))
            else:
                detections[row].hedges = tuple(map(Hedge, cues))
        return detections


def _batches(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[start : start + BATCH] for start in range(0, len(texts) or 1, BATCH)]
