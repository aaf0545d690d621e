"""HedgeHunter as a scikit-learn classifier."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from learner.errors import InputError
from learner.estimator import HedgeClassifier
from learner.hedgehunter.domains import hold_out
from learner.hedgehunter.growth import Round, best_round, grow
from learner.hedgehunter.training import fit_hedgehunter
from learner.hedges import Example, Hedge


class HedgeHunter(HedgeClassifier):
    """Clausen's two stages. With `rounds`, it also learns from unlabelled sentences."""

    def __init__(
        self,
        c: float = 1.0,
        rounds: int = 0,
        cues_a_round: int = 5,
        pool_size: int = 20_000,
        seed: int = 0,
    ) -> None:
        self.c = c
        self.rounds = rounds
        self.cues_a_round = cues_a_round
        self.pool_size = pool_size
        self.seed = seed

    def fit(
        self,
        texts: Iterable[str],
        labels: Sequence[Any] | np.ndarray,
        hedges: Sequence[tuple[Hedge, ...] | None] | None = None,
        unlabelled: Sequence[str] = (),
    ) -> Self:
        """`hedges` holds each sentence's cues, or None where nobody marked them."""
        hedged = self._hedged(labels).tolist()
        marks = [None] * len(hedged) if hedges is None else hedges
        examples = [Example(*row) for row in zip(texts, hedged, marks, strict=True)]
        if self.rounds:
            self.rounds_ = list(self.grow(examples, unlabelled))
            self.model_ = best_round(self.rounds_).model
        else:
            self.model_ = fit_hedgehunter(examples, self.c)
        return self

    def grow(self, examples: Sequence[Example], unlabelled: Sequence[str]) -> Iterable[Round]:
        """The semi-supervised rounds, watched on a held-out tenth of the examples."""
        if not unlabelled:
            raise InputError(
                "Semi-supervised rounds need unlabelled sentences: add some, or set rounds to 0."
            )
        training, watched = hold_out(examples, self.seed)
        pool = self._sample(unlabelled)
        return grow(training, watched, pool, self.rounds, self.cues_a_round, self.c)

    def _sample(self, unlabelled: Sequence[str]) -> list[str]:
        drawn = np.random.default_rng(self.seed).permutation(len(unlabelled))[: self.pool_size]
        return [unlabelled[row] for row in np.sort(drawn)]
