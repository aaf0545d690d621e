"""When to stop, which the paper leaves open. Neither rule may see the test set."""

from collections.abc import Sequence

import numpy as np

from learner.errors import InputError
from learner.hedges import Example
from learner.medlock.learning import Learning
from learner.metrics import break_even_point


def stop_by_validation(learning: Learning, validation: Sequence[Example]) -> int:
    """The checkpoint with the best break-even point on labelled papers kept out of the pool."""
    labelled = [example for example in validation if example.hedged is not None]
    gold = np.array([example.hedged for example in labelled])
    if len(set(gold)) < 2:
        raise InputError("Validation papers need both hedged and not hedged sentences: label more.")
    sentences = learning.features.encode(example.text for example in labelled)
    return max(
        learning.checkpoints,
        key=lambda number: break_even_point(gold, learning.scorer(number).log_odds(sentences)),
    )


def stop_by_signal(learning: Learning) -> int:
    return learning.total
