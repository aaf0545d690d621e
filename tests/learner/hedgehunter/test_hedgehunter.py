import io
from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone

from learner.errors import InputError
from learner.hedgehunter import features
from learner.hedgehunter.domains import UNION, cross_domain, hold_out
from learner.hedgehunter.estimator import HedgeHunter
from learner.hedgehunter.growth import best_round, grow
from learner.hedgehunter.model import CueStage
from learner.hedgehunter.training import fit_hedgehunter, fit_sentence_stage
from learner.hedges import Example, Hedge
from learner.model import load_model
from tests.made_up import GENES, PLACES, corpus

HEDGED = "The Zip protein is likely to bind its target in the tail."
PLAIN = "We saw the Zip protein bind its target in the tail."


@pytest.fixture(scope="module")
def model():
    return fit_hedgehunter(corpus())


def test_a_word_has_the_form_lemma_and_tag_of_three_words_each_side_within_its_sentence():
    names = {}
    cells = features.windows(
        ["Genes may act", "Stop"], lambda name: names.setdefault(name, len(names))
    )
    named = {(list(names)[cell // 7], cell % 7 - 3) for cell in cells[1]}
    assert {("word=Genes", -1), ("lemma=gene", -1), ("pos=VM0", 0), ("word=act", 1)} <= named
    assert {offset for name, offset in named if name == features.EDGE} == {-3, -2, 2, 3}


def test_only_the_first_four_cues_are_named_but_all_are_counted():
    hedges = [Hedge(((start, start + 1),)) for start in range(0, 10, 2)]
    names = features.sentence_features("a b c d e", hedges)
    assert "cues>=5" in names
    assert [name for name in names if name.startswith("cue=")] == [f"cue={cue}" for cue in "abcd"]


def test_it_finds_a_cue_of_several_words_in_a_new_sentence(model):
    hedged, plain, empty = model.detect([HEDGED, PLAIN, ""])
    assert [hedge.words(HEDGED) for hedge in hedged.hedges] == ["is likely to"]
    assert (hedged.hedged, plain.hedged, plain.hedges, empty.hedges) == (True, False, (), ())


def test_stage_two_reads_predicted_cues_and_never_the_gold():
    finds_nothing = CueStage({}, np.zeros((1, 7)), bias=-1)
    stage = fit_sentence_stage(corpus(), finds_nothing, c=1)
    assert not [name for name in stage.weights if name.startswith("cue")]


def test_the_bag_of_words_drops_words_rarer_than_the_mean(model):
    assert "word=protein" in model.sentences.weights
    assert "word=abx" not in model.sentences.weights


def test_reasons_add_up_to_the_score(model):
    reasons = model.explain(HEDGED)
    total = model.sentences.bias + sum(reason.weight for reason in reasons)
    assert total == pytest.approx(model.log_odds([HEDGED])[0])
    assert HEDGED[slice(*max(reasons, key=lambda reason: reason.weight).span)] == "is likely to"


def test_top_features_are_the_heaviest_first(model):
    weights = [weight for _, weight in model.cues.top_features(5)]
    assert weights == sorted(weights, reverse=True)
    assert weights[0] == model.cues.weights.max()
    assert model.sentences.top_features(1)[0].feature == "cues>=1"


def test_a_saved_model_gives_the_same_results(model):
    file = io.BytesIO()
    model.save(file)
    assert load_model(file).detect([HEDGED, PLAIN]) == model.detect([HEDGED, PLAIN])


def test_the_estimator_clones_fits_and_predicts():
    examples = corpus()
    estimator = clone(HedgeHunter(c=2)).fit(
        [example.text for example in examples],
        ["spec" if example.hedged else "nspec" for example in examples],
        [example.hedges for example in examples],
    )
    assert estimator.predict([HEDGED, PLAIN]).tolist() == ["spec", "nspec"]


def test_labels_without_cues_point_to_another_method():
    with pytest.raises(InputError, match="ngrams"):
        HedgeHunter().fit([HEDGED, PLAIN], [1, 0])


def test_whole_papers_are_held_out_with_their_copies():
    examples = corpus()
    examples += [replace(example, paper=example.paper + " again") for example in examples]
    training, held_out = hold_out(examples, seed=0)
    assert len(held_out) == 60
    assert not {example.text for example in training} & {example.text for example in held_out}


def test_every_domain_and_their_union_is_tested_on_every_domain():
    unmarked = [replace(example, hedges=None) for example in corpus("adult", ["could"])]
    table = {
        (row.trained_on, row.tested_on): row
        for row in cross_domain({"larva": corpus(), "adult": unmarked})
    }
    assert len(table) == 6
    assert table[UNION, "larva"].scores.words.f1 == 1
    assert table["adult", "adult"].scores.words is None
    assert table["adult", "adult"].borrowed_cues
    assert not table["larva", "adult"].borrowed_cues


def pool_with(companion):
    return [
        sentence
        for gene in GENES
        for place in PLACES
        for sentence in (
            f"The {gene} protein may bind its target in the {place} {companion}.",
            f"We saw the {gene} protein bind its target in the {place}.",
        )
    ]


def test_growth_learns_a_cue_from_the_company_it_keeps():
    start, grown = grow(corpus(), corpus("adult"), pool_with("perhaps"), rounds=1, cues_a_round=1)
    text = "We saw the Zip protein bind its target in the tail perhaps."
    assert (grown.new_cues, grown.added, grown.drifted) == (["perhaps"], 40, False)
    assert not start.model.detect([text])[0].hedges
    assert grown.model.detect([text])[0].hedges[0].words(text) == "perhaps"


def test_growth_never_takes_a_name_for_a_cue():
    assert len(list(grow(corpus(), corpus("adult"), pool_with("Ret"), rounds=1))) == 1


def test_drift_ends_the_loop_and_its_round_is_not_kept():
    plain = [Example(f"We saw {gene} bind in the gut today.", False, ()) for gene in GENES]
    watched = corpus("adult")[:20] + plain
    rounds = list(grow(corpus(), watched, pool_with("today"), rounds=5))
    assert [done.drifted for done in rounds] == [False, True]
    assert best_round(rounds).number == 0
