"""The words that a weakly supervised model ranks highest (equation 7, and Table 2)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from annotation.storage import stored_arrays
from learner.medlock.equations import Counts
from learner.medlock.model import MedlockModel, RankedCue, Scorer
from learner.medlock.presence import pack_strings, unpack_strings

TABLE_ROWS = 15


class Column(NamedTuple):
    alpha: float
    cues: list[RankedCue]


def table_2_arrays(model: MedlockModel) -> dict[str, np.ndarray]:
    """The counts of the few words that can reach Table 2, so that any alpha is quick to rank.

    Of the words with one nspec count, those with the highest spec counts always rank first.
    """
    nspec, spec = model.counts.frequencies
    order = np.lexsort((-spec, nspec))
    place = np.arange(len(order)) - np.searchsorted(nspec[order], nspec[order])
    kept = np.sort(order[place < TABLE_ROWS])
    return {
        "words": pack_strings([model.vocabulary[column] for column in kept]),
        "sizes": model.counts.sizes,
        "frequencies": model.counts.frequencies[:, kept],
    }


def table_2(folder: str, alphas: Iterable[float]) -> list[Column]:
    arrays = stored_arrays(folder)
    words = unpack_strings(arrays["words"])
    unused = Scorer(np.zeros(len(words)), bias=0, m=None)
    model = MedlockModel(words, unused, Counts(arrays["sizes"], arrays["frequencies"]))
    return [Column(alpha, model.ranked_cues(alpha, TABLE_ROWS)) for alpha in alphas]
