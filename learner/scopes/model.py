"""The scope of a cue: one linear ranker chooses where it starts, and one where it ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from learner.model import State
from learner.scopes.features import Side, sides
from learner.scopes.rules import rule_scope
from learner.scopes.tokens import Tokens, tokenise
from learner.text import Span


@dataclass(eq=False)
class ScopeModel:
    """Without weights it goes by rule."""

    weights: np.ndarray | None = None
    verbs: frozenset[str] = frozenset()

    def find(self, text: str, cues: Iterable[Sequence[Span]]) -> list[Span]:
        """One scope for each cue, which always holds the whole cue."""
        tokens = tokenise(text, self.verbs)
        return [self._scope(tokens, extent(cue)) for cue in cues]

    def state(self) -> State:
        if self.weights is None:
            return {}, {}
        return {"scope_verbs": sorted(self.verbs)}, {"scope_weights": self.weights}

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        return cls(arrays.get("scope_weights"), frozenset(values.get("scope_verbs", ())))

    def _scope(self, tokens: Tokens, cue: Span) -> Span:
        if not tokens.words:
            return cue
        first, last = tokens.covering(cue)
        if self.weights is None:
            start, end = rule_scope(tokens, first, last)
        else:
            start, end = (_best(side, self.weights) for side in sides(tokens, first, last))
        return min(tokens.starts[start], cue[0]), max(tokens.ends[end], cue[1])


def extent(cue: Sequence[Span]) -> Span:
    return min(start for start, _ in cue), max(end for _, end in cue)


def _best(side: Side, weights: np.ndarray) -> int:
    return side.places[weights.take(side.slots).sum(axis=1, dtype=np.int32).argmax()]
