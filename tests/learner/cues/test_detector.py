import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from benchmarks.starter import bioscope, fitted
from learner.cues.detector import CueDetector
from learner.cues.prior import bracketed
from learner.errors import InputError
from learner.metrics import label_scores
from learner.model import load_model

GENES = ["Dpp", "Wg", "Hh", "Notch", "Delta", "Egfr", "Toll", "Hippo"]


def examples(*patterns):
    return [bracketed(pattern.format(gene)) for gene in GENES for pattern in patterns]


def test_it_learns_a_cue_and_its_other_use():
    taught = examples("{} is [rumoured] to bind.", "The rumoured {} was cloned.", "{} binds.")
    detector = fitted(CueDetector(known_cues=False), taught)
    hedge, plain = detector.detect(["Yki is rumoured to move.", "The rumoured Yki was lost."])
    assert [each.words(hedge.text) for each in hedge.hedges] == ["rumoured"]
    assert not plain.hedged


def test_known_cues_are_found_though_training_lacks_them():
    taught = examples("{} [may] bind.", "{} binds.")
    text = ["Yki perhaps moves."]
    assert fitted(CueDetector(), taught).predict(text)[0]
    assert not fitted(CueDetector(known_cues=False), taught).predict(text)[0]


def test_one_long_mark_does_not_stretch_a_cue():
    taught = [*examples("{} [may] be bound.", "{} binds."), bracketed("Yki [may be] bound.")]
    (found,) = fitted(CueDetector(), taught).detect(["Sd may be bound."])
    assert found.hedges[0].words(found.text) == "may"


def test_sentence_labels_alone_reveal_a_cue():
    taught = examples("{} [reputedly] binds DNA.", "{} binds DNA.")
    labels = ["spec" if each.hedged else "nspec" for each in taught]
    detector = CueDetector().fit([each.text for each in taught], labels)
    (found,) = detector.detect(["Yki reputedly moves."])
    assert found.hedges[0].words(found.text) == "reputedly"
    assert detector.predict(["Yki moves."]).tolist() == ["nspec"]


def test_it_works_in_cross_validation():
    taught = examples("{} [may] bind.", "{} binds.")
    texts, labels = [each.text for each in taught], [each.hedged for each in taught]
    assert cross_val_score(CueDetector(), texts, labels, cv=2, scoring="f1").tolist() == [1, 1]


def test_a_saved_model_is_the_same_model(tmp_path):
    model = fitted(CueDetector(), examples("{} [could] bind.", "{} could not bind.")).model_
    model.save(tmp_path / "model")
    texts = ["Yki could bind.", "Yki could not bind."]
    assert load_model(tmp_path / "model").detect(texts) == model.detect(texts)


def test_one_class_is_refused():
    with pytest.raises(InputError, match="both hedged and not hedged"):
        CueDetector().fit(["It may.", "It might."], [1, 1])


def test_it_is_accurate_and_calibrated_on_unseen_abstracts(data):
    abstracts = bioscope("abstracts")
    detector = fitted(CueDetector(), abstracts[:2000])
    gold = np.array([each.hedged for each in abstracts[-3000:]])
    scores = detector.predict_proba([each.text for each in abstracts[-3000:]])[:, 1]
    assert label_scores(gold, scores > 0.5).f1 > 0.88
    assert scores.mean() == pytest.approx(gold.mean(), abs=0.02)
