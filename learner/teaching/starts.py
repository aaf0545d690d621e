"""Where teaching begins: from nothing, or from any trained model."""

from collections.abc import Sequence

from learner.cues.lexicon import Cue, Lexicon
from learner.cues.model import CueModel
from learner.cues.training import train
from learner.hedges import Example
from learner.model import Model

SEED_WORDS = ("suggest", "likely")
SEED_LEAN = 3.0


def from_nothing() -> CueModel:
    """A model that knows only the two seed words of Medlock and Briscoe (2007)."""
    return CueModel(Lexicon(Cue(word, lean=SEED_LEAN) for word in SEED_WORDS))


def from_model(model: Model, texts: Sequence[str]) -> CueModel:
    """A cue model as it is. Any other is imitated, from its labels of some 20,000 `texts`."""
    if isinstance(model, CueModel):
        return model
    labels = [Example(found.text, found.hedged) for found in model.detect(texts, scopes=False)]
    imitation = train(labels, from_nothing(), variance=0.1)
    imitation.seen, imitation.credit, imitation.scheme = model.seen, model.credit, model.scheme
    return imitation
