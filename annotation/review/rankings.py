"""The model a project uses, and its scores for every sentence."""

from dataclasses import dataclass

import numpy as np

from annotation.models import Project, Ranking
from annotation.storage import stored_arrays, stored_model
from learner.cues.starter import load_starter
from learner.model import Model

STARTER_NAME = "Starter model"


@dataclass(frozen=True)
class Scores:
    """A ranking's arrays. There is one row a sentence, in order of id."""

    ids: np.ndarray
    papers: np.ndarray
    sections: np.ndarray
    """Each row's place in `section_names`."""
    section_names: np.ndarray
    log_odds: np.ndarray
    hedged: np.ndarray
    cue_rows: np.ndarray
    """One entry a cue found: its sentence's row, rising."""
    cues: np.ndarray
    """And its place in `cue_names`, which are lower case."""
    cue_names: np.ndarray

    def rows_with_cue(self, name: str) -> np.ndarray:
        places = np.flatnonzero(self.cue_names == name)
        return np.unique(self.cue_rows[np.isin(self.cues, places)])


def current_ranking(project: Project) -> Ranking | None:
    return project.rankings.order_by("id").last()


def scores_of(ranking: Ranking) -> Scores:
    arrays = stored_arrays(ranking.folder)
    return Scores(**{name: arrays[name] for name in Scores.__dataclass_fields__})


def model_of(ranking: Ranking | None) -> Model:
    """Until a project has a model of its own, it uses the starter."""
    return stored_model(ranking.model_file) if ranking and ranking.model_file else load_starter()
