import io
import itertools

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from learner.errors import InputError
from learner.model import load_model
from learner.ngrams.estimator import NgramClassifier

CLAIMS = [
    f"the {thing} was {quality}"
    for thing, quality in itertools.product(
        ["bridge", "novel", "treaty", "album", "tower"], ["large", "late", "costly", "dull"]
    )
]
TEXTS = [f"{who} that {claim}." for claim in CLAIMS for who in ("Some say", "Okafor wrote")]
LABELS = ["spec", "nspec"] * len(CLAIMS)


@pytest.fixture(scope="module")
def classifier():
    return NgramClassifier().fit(TEXTS, LABELS)


def test_it_learns_from_sentence_labels_alone(classifier):
    unseen = ["Some say that the river was cold.", "Okafor wrote that the river was cold."]
    assert classifier.predict(unseen).tolist() == ["spec", "nspec"]


def test_it_explains_by_the_telling_words(classifier):
    text = "Some say that the river was cold."
    (start, end), weight = classifier.model_.explain(text)[0]
    assert text[start:end] in ("Some", "say")
    assert weight > 0


def test_a_score_does_not_depend_on_the_neighbouring_sentences(classifier):
    texts = ["Some", "", "say that it is.", "Some say"]
    alone = [classifier.decision_function([text])[0] for text in texts]
    assert classifier.decision_function(texts) == pytest.approx(alone)
    assert len(classifier.decision_function([])) == 0


def test_a_saved_model_scores_the_same(classifier):
    file = io.BytesIO()
    classifier.model_.save(file)
    again = load_model(file)
    assert np.array_equal(again.log_odds(TEXTS), classifier.decision_function(TEXTS))
    assert again.threshold == classifier.model_.threshold


def test_it_works_in_cross_val_score():
    assert cross_val_score(NgramClassifier(), TEXTS, LABELS, cv=2).min() == 1


def test_too_few_labels_are_refused_with_the_number_needed():
    with pytest.raises(InputError, match="5 hedged sentences"):
        NgramClassifier().fit(TEXTS[:6], LABELS[:6])
