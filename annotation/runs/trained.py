from dataclasses import dataclass, field

import numpy as np

from annotation.runs.inputs import Inputs
from annotation.runs.reports import Report
from learner.model import Model


@dataclass(frozen=True)
class Trained:
    """What a method hands back, before any of it is stored."""

    model: Model
    inputs: Inputs | None
    report: Report
    additions: dict[str, np.ndarray] = field(default_factory=dict)
    """For each class, a row of sentence ids an iteration."""
    from_seeds: Model | None = None
    """The model before any learning, which is what the paper's Table 2 ranks by."""
