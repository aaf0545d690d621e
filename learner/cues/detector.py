"""The cue detector as a scikit-learn estimator."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from learner.cues.lexicon import Lexicon
from learner.cues.model import CueModel
from learner.cues.prior import KNOWN_CUES, contrasts
from learner.cues.training import train
from learner.estimator import HedgeClassifier
from learner.hedges import Example, Hedge
from learner.scopes.training import fit_scopes

RARE_CUE_LEAN = -2.0


class CueDetector(HedgeClassifier):
    """Finds cues and tells their hedging uses from the others.

    `variance` is the inverse of the regularisation's strength. With `known_cues`, training
    starts from a list of English cues and examples of their uses; without, from nothing.
    """

    model_: CueModel

    def __init__(self, variance: float = 1.0, known_cues: bool = True) -> None:
        self.variance = variance
        self.known_cues = known_cues

    def fit(
        self,
        texts: Iterable[str],
        y: Sequence[Any],
        hedges: Sequence[tuple[Hedge, ...] | None] | None = None,
        papers: Sequence[str] | None = None,
    ) -> Self:
        """`hedges` holds each sentence's marked cues, or None where nobody marked any."""
        hedged = self._hedged(y).tolist()
        hedges = [None] * len(hedged) if hedges is None else hedges
        papers = [""] * len(hedged) if papers is None else papers
        examples = [Example(*row) for row in zip(texts, hedged, hedges, papers, strict=True)]
        start = CueModel(Lexicon(KNOWN_CUES if self.known_cues else []))
        extra = contrasts() if self.known_cues else []
        self.model_ = train(examples + extra, start, variance=self.variance, new_lean=RARE_CUE_LEAN)
        self.model_.scopes = fit_scopes(examples)
        self.model_.remember(example.text for example in examples)
        return self
