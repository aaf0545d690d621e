"""Made-up sentences whose hedges are known."""

import random

import numpy as np

from learner.medlock.features import Features
from learner.medlock.sample import Sample
from learner.medlock.settings import Settings

NOUNS = [f"{stem}{number}" for stem in ("gene", "cell", "disc") for number in range(25)]
CUES = ["may", "might", "perhaps", "putatively", "zorbly"]


def made_up(count, seed=0):
    """Texts and labels. Half of the hedges hold a seed word, with or without another cue."""
    chance = random.Random(seed)
    texts, labels = [], []
    for _ in range(count):
        words = ["It", "is", *chance.sample(NOUNS, chance.randint(8, 20))]
        hedged = chance.random() < 0.3
        if hedged:
            cues = [chance.choice(["suggest", "likely"]), chance.choice(CUES)]
            words[2:2] = chance.choice([cues, cues, cues[1:], cues[1:], cues[:1]])
        texts.append(" ".join(words) + ".")
        labels.append(hedged)
    return texts, np.array(labels)


def sample_of(texts, features=None):
    features = features or Features.build(texts)
    return Sample.draw(features, lambda rows: [texts[row] for row in rows], Settings())
