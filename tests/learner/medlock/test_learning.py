import math
import random

import numpy as np
import pytest

from learner.errors import InputError
from learner.medlock.cleaning import Cleaning, PatternChoice
from learner.medlock.curves import four_curves
from learner.medlock.equations import Counts, cue_probabilities, likelihoods, priors
from learner.medlock.features import Features
from learner.medlock.learning import Learning
from learner.medlock.seeds import Seeds
from learner.medlock.settings import Settings
from learner.medlock.stopping import cue_shares, stop_by_signal
from learner.metrics import break_even_point
from learner.text import words
from tests.learner.medlock.corpus import CUES, made_up, sample_of

TEXTS, HEDGED = made_up(1200)
FEATURES = Features.build(TEXTS)
SEEDS = Cleaning(sample_of(TEXTS, FEATURES), [PatternChoice(cue) for cue in CUES]).seeds()


def slow_log_odds(sentence, training, alpha, m):
    """Equations 3 to 7, as they are printed."""
    total = sum(map(len, training.values()))

    def prior(y):
        return len(training[y]) / total

    def likelihood(x, y):
        f = sum(x in sample for sample in training[y])
        return (alpha * prior(y) + f) / (alpha * prior(y) + len(training[y]))

    def cueness(x):
        joint = {y: likelihood(x, y) * prior(y) for y in training}
        return joint["spec"] / sum(joint.values())

    strongest = sorted(sentence, key=cueness, reverse=True)[:m]
    joint = {y: math.prod(likelihood(x, y) for x in strongest) * prior(y) for y in training}
    posterior = {y: joint[y] / sum(joint.values()) for y in training}
    return math.log(posterior["spec"] / posterior["nspec"])


@pytest.mark.parametrize(("alpha", "m"), [(5, 5), (0.3, 1), (100, 3), (5, 20)])
def test_the_learner_chooses_what_a_slow_transcription_of_the_equations_does(alpha, m):
    chance = random.Random(m)
    vocabulary = [f"w{number}" for number in range(60)]
    frequencies = [1 / rank for rank in range(1, 61)]
    texts = [
        " ".join(chance.choices(vocabulary, frequencies, k=chance.choice([1, 2, 4, 9, 45])))
        for _ in range(170)
    ]
    settings = Settings(alpha=alpha, m=m, batch=0.02, iterations=15, min_words=1, main_verb=False)
    learning = Learning(Features.build(texts), Seeds(np.arange(5), np.arange(5, 17)), settings)
    sets = [set(words(text)) for text in texts]
    training = {"spec": sets[:5], "nspec": sets[5:17]}
    pool, size = learning.unlabelled.tolist(), learning.batch_size

    assert learning.total == 15
    for iteration in learning.finish().iterations[1:]:
        scores = {row: slow_log_odds(sets[row], training, alpha, m) for row in pool}
        model = learning.model(iteration.number - 1)
        fast = model.log_odds([texts[row] for row in pool])
        assert fast == pytest.approx([*scores.values()], abs=1e-8)

        top = sorted(pool, key=lambda row: -round(scores[row], 8))[:size]
        rest = [row for row in pool if row not in top]
        bottom = sorted(rest, key=lambda row: round(scores[row], 8))[:size]
        assert (iteration.spec.tolist(), iteration.nspec.tolist()) == (top, bottom)
        training["spec"] += [sets[row] for row in top]
        training["nspec"] += [sets[row] for row in bottom]
        pool = [row for row in rest if row not in bottom]


def test_equations_4_6_and_7_give_the_numbers_worked_by_hand():
    # A word in 1 of 6 nspec sentences and in both spec sentences, with alpha 4.
    counts = Counts(np.array([6, 2]), np.array([[1], [2]]))
    assert priors(counts).tolist() == [0.75, 0.25]
    assert likelihoods(counts, 4).ravel() == pytest.approx([(3 + 1) / (3 + 6), (1 + 2) / (1 + 2)])
    assert cue_probabilities(counts, 4) == pytest.approx([0.25 / (0.25 + 0.75 * 4 / 9)])


def test_all_four_pairs_of_learner_and_classifier_find_hedges_that_have_no_seed_word():
    texts, hedged = made_up(300, seed=1)
    settings = Settings(batch=0.01, iterations=4)
    points = list(four_curves(FEATURES, SEEDS, settings, texts))
    last = [point for point in points if point.iteration == 4]
    assert len(points) == 4 * 5
    assert len({(point.learner, point.classifier) for point in last}) == 4
    assert min(break_even_point(hedged, point.log_odds) for point in last) > 0.8


def test_a_committee_repeats_itself_under_one_random_seed_only():
    def added(seed):
        settings = Settings(learner="committee", batch=0.02, iterations=3, seed=seed)
        return Learning(FEATURES, SEEDS, settings).finish().training().rows.tolist()

    assert added(1) == added(1) != added(2)


@pytest.mark.parametrize("learner", ["probabilistic", "committee"])
def test_a_run_ends_when_the_pool_is_used_up_and_takes_no_sentence_twice(learner):
    learning = Learning(FEATURES, SEEDS, Settings(learner=learner, batch=0.05)).finish()
    rows = learning.training().rows
    assert learning.iterations[-1].number == learning.total < 150
    assert len(set(rows)) == len(rows) > len(TEXTS) - 2 * learning.batch_size


def test_a_batch_is_at_least_one_sentence():
    assert Learning(FEATURES, SEEDS, Settings(batch=1e-9)).batch_size == 1


def test_a_struck_addition_is_not_added_again():
    settings = Settings(batch=0.01, iterations=5)
    struck = Learning(FEATURES, SEEDS, settings).finish().iterations[1].spec
    again = Learning(FEATURES, SEEDS, settings, struck).finish()
    assert not np.isin(struck, again.training().rows).any()


def test_the_signal_stops_where_the_sentences_with_common_cues_run_out():
    learning = Learning(FEATURES, SEEDS, Settings(batch=0.01)).finish()
    stop = stop_by_signal(learning)
    assert 0 < stop < learning.total
    assert cue_shares(learning)[stop] >= 0.5
    assert HEDGED[learning.training(stop).spec].mean() > 0.97
    assert HEDGED[learning.training().spec].mean() < 0.8


def test_a_run_with_one_class_says_which_is_missing():
    none = np.empty(0, dtype=int)
    with pytest.raises(InputError, match="no hedged seeds"):
        Learning(FEATURES, Seeds(none, SEEDS.nspec), Settings())
    with pytest.raises(InputError, match="no seeds that are not hedged"):
        Learning(FEATURES, Seeds(SEEDS.spec, none), Settings())


@pytest.mark.parametrize(
    "setting", [{"alpha": 0}, {"alpha": math.nan}, {"m": 0}, {"batch": 2}, {"learner": "svm"}]
)
def test_an_impossible_setting_is_refused_by_name(setting):
    with pytest.raises(InputError, match=f"(?i){next(iter(setting))} "):
        Settings(**setting)
