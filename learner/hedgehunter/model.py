"""A trained HedgeHunter: two logistic regressions, the second reading the first's cues."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from learner.hedgehunter import features
from learner.hedges import Detection, Hedge, Reason
from learner.model import Model, State, probability
from learner.text import Span, word_spans

SENTENCES_A_BATCH = 2_000
UNKNOWN = 0
"""The row of stage 1's weights, all zero, for attributes that training never met."""


class Weighted(NamedTuple):
    feature: str
    weight: float


@dataclass
class CueStage:
    """Labels each word as part of a cue or not, independently of the other labels."""

    attributes: dict[str, int]
    weights: np.ndarray
    bias: float

    def find(self, texts: Sequence[str]) -> list[tuple[Hedge, ...]]:
        found = []
        for start in range(0, len(texts), SENTENCES_A_BATCH):
            found += self._find_in_batch(texts[start : start + SENTENCES_A_BATCH])
        return found

    def top_features(self, count: int) -> list[Weighted]:
        names = {row: name for name, row in self.attributes.items()}
        top = []
        for cell in np.argsort(-self.weights, axis=None, kind="stable")[:count].tolist():
            row, column = divmod(cell, len(features.OFFSETS))
            if self.weights[row, column] > 0:
                offset = features.OFFSETS[column]
                place = f" at {offset:+}" if offset else ""
                top.append(Weighted(names[row] + place, float(self.weights[row, column])))
        return top

    def _find_in_batch(self, texts: Sequence[str]) -> list[tuple[Hedge, ...]]:
        cells = features.windows(texts, lambda name: self.attributes.get(name, UNKNOWN))
        is_cue = (self.weights.ravel()[cells].sum(axis=1) + self.bias > 0).tolist()
        found = []
        end = 0
        for text in texts:
            start, end = end, end + len(features.attributes(text)) // features.ATTRIBUTES_A_WORD
            marks = is_cue[start:end]
            found.append(features.join_cue_words(text, marks) if any(marks) else ())
        return found


@dataclass
class SentenceStage:
    weights: dict[str, float]
    bias: float

    def log_odds(self, text: str, hedges: Sequence[Hedge]) -> float:
        names = features.sentence_features(text, hedges)
        return self.bias + sum(self.weights.get(name, 0.0) for name in names)

    def top_features(self, count: int) -> list[Weighted]:
        ranked = sorted(self.weights.items(), key=lambda item: -item[1])
        return [Weighted(name, weight) for name, weight in ranked[:count] if weight > 0]


class HedgeHunterModel(Model):
    kind = "hedgehunter"

    def __init__(self, cues: CueStage, sentences: SentenceStage) -> None:
        self.cues = cues
        self.sentences = sentences

    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        return self._log_odds(texts, self.cues.find(texts))

    def detect(self, texts: Sequence[str], scopes: bool = True) -> list[Detection]:
        """HedgeHunter finds no scopes, and its sentence label may differ from its cues."""
        found = self.cues.find(texts)
        scores = probability(self._log_odds(texts, found)).tolist()
        return [
            Detection(text, score, score > self.threshold, hedges)
            for text, score, hedges in zip(texts, scores, found, strict=True)
        ]

    def explain(self, text: str) -> list[Reason]:
        [hedges] = self.cues.find([text])
        places: dict[str, Span] = {}
        for count, hedge in zip(features.count_features(hedges), hedges, strict=True):
            places[count] = hedge.cue[0]
        for hedge in hedges[: features.NAMED_CUES]:
            places.setdefault(features.cue_feature(text, hedge), hedge.cue[0])
        cues = [hedge.cue[0] for hedge in hedges]
        for start, end in word_spans(text):
            # A word inside a cue adds its weight to the cue's.
            place = next((cue for cue in cues if cue[0] <= start < cue[1]), (start, end))
            places.setdefault(features.word_feature(text[start:end]), place)

        weights = dict.fromkeys(sorted(places.values()), 0.0)
        for name, span in places.items():
            weights[span] += self.sentences.weights.get(name, 0.0)
        return [Reason(span, weight) for span, weight in weights.items() if weight]

    def state(self) -> State:
        values = {
            "attributes": self.cues.attributes,
            "cue_bias": self.cues.bias,
            "sentence_weights": self.sentences.weights,
            "sentence_bias": self.sentences.bias,
        }
        return values, {"cue_weights": self.cues.weights}

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        weights = arrays["cue_weights"].reshape(len(values["attributes"]) + 1, -1)
        return cls(
            CueStage(values["attributes"], weights, float(values["cue_bias"])),
            SentenceStage(values["sentence_weights"], float(values["sentence_bias"])),
        )

    def _log_odds(self, texts: Sequence[str], found: Sequence[Sequence[Hedge]]) -> np.ndarray:
        return np.fromiter(map(self.sentences.log_odds, texts, found), dtype=np.float64)
