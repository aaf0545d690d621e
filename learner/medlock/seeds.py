"""Section 10.3: the sentences that learning starts from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learner.errors import InputError
from learner.medlock.features import Features

# A small pool must keep most of its sentences to learn from.
MAX_SAMPLED_SHARE = 1 / 3


@dataclass(frozen=True)
class Seeds:
    """Rows of a corpus's features, in the two classes."""

    spec: np.ndarray
    nspec: np.ndarray
    hedged_share: float | None = None
    """How much of the pool is hedged, going by what was removed from the random sample."""

    @cached_property
    def rows(self) -> np.ndarray:
        return np.concatenate([self.spec, self.nspec])

    def without(self, features: Features, rows: np.ndarray) -> "Seeds":
        spec = features.without_copies(self.spec, rows)
        return Seeds(spec, features.without_copies(self.nspec, rows), self.hedged_share)

    def with_labels(self, features: Features, labelled: "Seeds") -> "Seeds":
        """People's labels join the seeds, and displace any seed with the same text."""
        rest = self.without(features, labelled.rows)
        worded = labelled.without(features, np.flatnonzero(features.word_counts == 0))
        spec, nspec = np.union1d(rest.spec, worded.spec), np.union1d(rest.nspec, worded.nspec)
        return Seeds(spec, nspec, self.hedged_share)


def draw_seeds(
    features: Features, pool: np.ndarray, cue_words: Iterable[str], sample_size: int, seed: int
) -> Seeds:
    """The sentences with a cue word, and a sample of the rest, in random order, not yet cleaned."""
    if sample_size < 0:
        raise InputError("The size of the sample cannot be negative.")
    cues = set(cue_words)
    is_cue = np.array([word.lower() in cues for word in features.vocabulary], dtype=np.int32)
    has_cue = features.sentences.sums(is_cue)[pool] > 0

    random = np.random.default_rng([seed, 1])
    rest = random.permutation(pool[~has_cue])
    size = min(sample_size, int(np.ceil(MAX_SAMPLED_SHARE * len(rest))))
    return Seeds(random.permutation(pool[has_cue]), rest[:size])
