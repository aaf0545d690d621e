"""When to stop, which the paper leaves open. Neither rule may see the test set."""

from collections.abc import Sequence

import numpy as np

from learner.errors import InputError
from learner.hedges import Example
from learner.medlock.learning import Learning
from learner.medlock.patterns import Searchable
from learner.medlock.settings import DEFAULT_PATTERNS
from learner.metrics import break_even_point

LEAST_CUE_SHARE = 0.5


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
    """The last iteration in which most of the spec batch held a common cue. It needs no labels.

    After that the pool's plain hedges are used up, and the learner drifts to their topics.
    """
    sound = np.flatnonzero(cue_shares(learning) >= LEAST_CUE_SHARE)
    return int(sound[-1]) if len(sound) else 0


def cue_shares(learning: Learning) -> np.ndarray:
    """For each iteration, the share of its spec sentences that a default pattern matches."""
    features = learning.features
    vocabulary = Searchable.of(features.vocabulary)
    is_cue = np.zeros(len(features.vocabulary), dtype=np.int32)
    for pattern in DEFAULT_PATTERNS:
        is_cue[vocabulary.matching(pattern)] = 1
    batches = (features.sentences.take(iteration.spec) for iteration in learning.iterations)
    return np.array([np.mean(batch.sums(is_cue) > 0) for batch in batches])
