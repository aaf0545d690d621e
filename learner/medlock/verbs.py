"""The pool filter's test for a main verb."""

import numpy as np

from learner.medlock.presence import Presence
from learner.tagging import finite_verb_shares

# These are always the subject of a finite verb, however rare that verb is.
SUBJECTS = ("we", "We", "they", "They", "he", "she", "It")
SURE = 0.999
LEAST_CHANCE = 0.2


def main_verbs(vocabulary: list[str], sentences: Presence) -> np.ndarray:
    """Which sentences hold a finite verb, going by how often each of their words is one.

    Tagging a pool in context would take a hundred times as long as learning from it.
    """
    share_of = finite_verb_shares() | dict.fromkeys(SUBJECTS, SURE)
    shares = np.minimum([share_of.get(word, 0.0) for word in vocabulary], SURE)
    log_chance_of_none = sentences.sums(np.log1p(-shares))
    return log_chance_of_none <= np.log1p(-LEAST_CHANCE)
