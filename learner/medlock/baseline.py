"""The baseline of Light, Qiu and Srinivasan (2004): hedged if it holds one of 14 substrings."""

import re
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from learner.hedges import Reason
from learner.model import Model, State

LIGHT_SUBSTRINGS = (
    "suggest",
    "potential",
    "likely",
    "may",
    "at least",
    "in part",
    "possibl",
    "further investigation",
    "unlikely",
    "putative",
    "insights",
    "point toward",
    "promise",
    "propose",
)
ANY_SUBSTRING = re.compile("|".join(LIGHT_SUBSTRINGS), re.IGNORECASE)


class LightBaseline(Model):
    """It has two scores, 1 and -1, so it does not rank."""

    kind = "light"
    scheme = "meaning"

    def log_odds(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([1.0 if ANY_SUBSTRING.search(text) else -1.0 for text in texts])

    def explain(self, text: str) -> list[Reason]:
        return [Reason(match.span(), 1.0) for match in ANY_SUBSTRING.finditer(text)]

    def state(self) -> State:
        return {}, {}

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        return cls()
