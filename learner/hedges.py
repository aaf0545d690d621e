"""What people and models find in a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from learner.text import Span

SPEC = "spec"
NSPEC = "nspec"


class Hedge(NamedTuple):
    """A cue and, where known, its scope. A split cue ("either ... or") has several spans."""

    cue: tuple[Span, ...]
    scope: Span | None = None

    def words(self, text: str) -> str:
        return " ... ".join(text[start:end] for start, end in self.cue)


def hedges_from_json(data: Iterable[Any]) -> tuple[Hedge, ...]:
    """Hedges are tuples, so JSON holds each as `[[[4, 7]], [4, 16]]`."""
    return tuple(
        Hedge(tuple((start, end) for start, end in cue), (scope[0], scope[1]) if scope else None)
        for cue, scope in data
    )


class Reason(NamedTuple):
    """Words that moved a score: towards hedged if the weight is positive."""

    span: Span
    weight: float


@dataclass(slots=True)
class Detection:
    text: str
    score: float
    hedged: bool
    hedges: tuple[Hedge, ...] = ()

    @property
    def label(self) -> str:
        return SPEC if self.hedged else NSPEC


@dataclass(slots=True)
class Example:
    """A sentence to learn from or score against.

    `hedged` is None if nobody labelled it, and `hedges` is None if nobody marked its cues.
    """

    text: str
    hedged: bool | None = None
    hedges: tuple[Hedge, ...] | None = None
    paper: str = ""
