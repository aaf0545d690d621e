"""The model that ships with the package. `python -m benchmarks.starter` trains it."""

from functools import cache
from pathlib import Path
from typing import cast

from learner.cues.model import CueModel
from learner.model import load_model

STARTER = Path(__file__).with_name("starter.model")
CREDIT = (
    "Trained on BioScope 1.0, by Veronika Vincze, György Szarvas, Richárd Farkas, György Móra "
    "and János Csirik (University of Szeged; BMC Bioinformatics 9, S11:S9, 2008). Its authors "
    "offer the corpus free of charge for academic purposes. The model holds none of its sentences."
)


@cache
def load_starter() -> CueModel:
    return cast(CueModel, load_model(STARTER))
