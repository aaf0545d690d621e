"""Figure 1: both learners with both classifiers, scored as they learn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from learner.medlock.features import Features, Progress
from learner.medlock.learning import Learning
from learner.medlock.seeds import Seeds
from learner.medlock.settings import CLASSIFIERS, LEARNERS, Settings


class Checkpoint(NamedTuple):
    learner: str
    classifier: str
    iteration: int
    log_odds: np.ndarray
    """Of each test sentence."""


def four_curves(
    features: Features,
    seeds: Seeds,
    settings: Settings,
    test_texts: Sequence[str],
    struck: Sequence[int] | np.ndarray = (),
    progress: Progress = lambda done: None,
) -> Iterator[Checkpoint]:
    test = features.encode(test_texts)
    for done, learner in enumerate(LEARNERS):
        learning = Learning(features, seeds, replace(settings, learner=learner), struck)
        for iteration in learning.run():
            progress((done + iteration.number / max(learning.total, 1)) / len(LEARNERS))
            if iteration.number in learning.checkpoints:
                for classifier in CLASSIFIERS:
                    log_odds = learning.scorer(classifier=classifier).log_odds(test)
                    yield Checkpoint(learner, classifier, iteration.number, log_odds)
