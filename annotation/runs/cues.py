"""The words that a weakly supervised model ranks highest (equation 7, and Table 2)."""

from collections.abc import Iterable

from annotation.runs.reports import Cue, CueColumn
from learner.medlock.model import MedlockModel

TABLE_ROWS = 15


def ranked_cues(model: MedlockModel, alpha: float, top: int) -> list[Cue]:
    return [
        Cue(word=word, probability=probability, spec_count=spec, nspec_count=nspec)
        for word, probability, spec, nspec in model.ranked_cues(alpha, top)
    ]


def cue_columns(model: MedlockModel, alphas: Iterable[float]) -> list[CueColumn]:
    return [CueColumn(alpha=alpha, cues=ranked_cues(model, alpha, TABLE_ROWS)) for alpha in alphas]
