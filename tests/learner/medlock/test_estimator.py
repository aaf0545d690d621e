import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone

from learner.errors import InputError
from learner.hedges import Example
from learner.medlock.baseline import LightBaseline
from learner.medlock.estimator import MedlockClassifier
from learner.metrics import break_even_point, label_scores
from learner.model import load_model
from learner.text import fingerprint
from tests.learner.medlock.corpus import CUES, made_up

TEXTS, HEDGED = made_up(1200)
TEST_TEXTS, TEST_HEDGED = made_up(300, seed=1)


def estimator(**settings):
    return MedlockClassifier(**{"batch": 0.01, "iterations": 8, "patterns": CUES, **settings})


@pytest.mark.parametrize("classifier", ["probabilistic", "svm"])
def test_with_no_labels_it_learns_to_label_and_its_file_does_the_same(classifier, tmp_path):
    fitted = clone(estimator(classifier=classifier)).fit(TEXTS)
    assert label_scores(TEST_HEDGED, fitted.predict(TEST_TEXTS) == "spec").f1 > 0.9

    fitted.model_.save(tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.detect([*TEST_TEXTS, "", "?"]) == fitted.detect([*TEST_TEXTS, "", "?"])
    assert loaded.ranked_cues(5) == fitted.model_.ranked_cues(5)


@pytest.mark.parametrize("classifier", ["probabilistic", "svm"])
def test_the_words_that_explain_a_score_add_up_to_it(classifier):
    model = estimator(classifier=classifier).fit(TEXTS).model_
    text = "The 𝛽 gene1 is cell2 may gene3 disc4 may disc5 unheard."
    reasons = model.explain(text)
    assert text[slice(*reasons[0].span)] == "may"
    total = model.scorer.bias + sum(reason.weight for reason in reasons)
    assert total == pytest.approx(model.log_odds([text])[0])


def test_a_threshold_that_is_given_is_sigma():
    fitted = estimator(threshold=0.999).fit(TEXTS)
    above = fitted.predict_proba(TEST_TEXTS)[:, 1] > 0.999
    assert [found.hedged for found in fitted.detect(TEST_TEXTS)] == above.tolist()


def test_low_alpha_ranks_rare_words_and_high_alpha_frequent_ones():
    model = estimator().fit([*TEXTS, TEXTS[0] + " We suggest hapax."]).model_
    unsmoothed = {cue.word: cue.probability for cue in model.ranked_cues(0, top=12)}
    assert unsmoothed["hapax"] == 1
    assert {cue.word for cue in model.ranked_cues(5, top=7)} == {"suggest", "likely", *CUES}


def test_a_persons_label_outranks_a_cue_word_and_is_never_overridden():
    row = next(row for row, text in enumerate(TEXTS) if "suggest" in text)
    texts = [*TEXTS, TEXTS[row], "Too short."]
    labels = [None] * len(TEXTS) + ["nspec", "spec"]
    training = estimator(iterations=150).fit(texts, labels).learning_.training()
    assert row not in training.rows
    assert len(TEXTS) in training.nspec
    assert len(TEXTS) + 1 in training.spec


@pytest.mark.parametrize(("yes", "blank"), [(1, -1), (True, None), ("spec", None), ("spec", "")])
def test_labels_may_be_of_one_class_and_predictions_come_in_their_kind(yes, blank):
    labels = [yes if row == HEDGED.argmax() else blank for row in range(len(TEXTS))]
    (predicted,) = estimator().fit(TEXTS, labels).predict(["We suggest it may."]).tolist()
    assert (predicted, type(predicted)) == (yes, type(yes))


def test_validation_sentences_choose_the_stop_and_are_not_learned_from():
    validation = [Example(*pair) for pair in zip(TEST_TEXTS, TEST_HEDGED.tolist(), strict=True)]
    seen = []
    fitted = estimator(iterations=150).fit(
        TEXTS + TEST_TEXTS,
        validation=validation,
        on_iteration=lambda learning: seen.append(learning.iterations[-1].number),
    )
    learning = fitted.learning_
    assert seen == list(range(learning.total + 1))
    assert learning.training().rows.max() < len(TEXTS)
    assert not np.isin([*map(fingerprint, TEST_TEXTS)], fitted.model_.seen).any()
    at_the_end = break_even_point(TEST_HEDGED, learning.model().log_odds(TEST_TEXTS))
    assert break_even_point(TEST_HEDGED, fitted.decision_function(TEST_TEXTS)) > at_the_end


def test_validation_with_one_class_is_refused():
    with pytest.raises(InputError, match="both hedged and not hedged"):
        estimator().fit(TEXTS, validation=[Example("It may.", True)])


def test_cue_words_that_no_sentence_holds_are_refused():
    with pytest.raises(InputError, match="Choose cue words"):
        estimator(cue_words="vermutlich").fit(TEXTS)


def test_the_baseline_matches_substrings_in_any_case():
    found = LightBaseline().detect(["Possibly so.", "In particular, no.", "It might bind."])
    assert [each.hedged for each in found] == [True, True, False]


def test_a_model_needs_neither_scipy_nor_scikit_learn():
    code = "import sys, learner.medlock.model; assert not {'scipy', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
