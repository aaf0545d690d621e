from dataclasses import replace

import numpy as np
import pytest

from learner import metrics
from learner.errors import InputError
from learner.evaluation import evaluate
from learner.hedges import Example
from learner.medlock.baseline import LightBaseline
from tests.made_up import corpus


def baseline(seen=()):
    model = LightBaseline()
    model.remember(example.text for example in seen)
    return model


def test_figures_match_a_hand_count_and_lie_within_their_intervals():
    # Light's substrings hold "may" and "likely" but not "might".
    figures = evaluate(baseline(), corpus()).figures
    assert (figures.precision.value, figures.recall.value) == pytest.approx((1, 2 / 3))
    assert figures.f1.value == pytest.approx(0.8)
    assert figures.break_even_point.value == pytest.approx((80 + 40 * 40 / 160) / 120)
    for value, (low, high) in figures[:4]:
        assert low <= value <= high


def test_a_weighted_break_even_point_equals_repeating_the_sentences():
    random = np.random.default_rng(0)
    gold, scores, times = (
        random.random(50) < 0.4,
        random.integers(9, size=50),
        random.integers(3, size=50),
    )
    [weighted] = metrics.resampled_break_even_points(gold, scores, [times])
    assert weighted == pytest.approx(
        metrics.break_even_point(gold.repeat(times), scores.repeat(times))
    )


def test_a_paper_met_in_training_is_left_out_whole_and_named():
    examples = corpus()
    shouted = [replace(example, text=example.text.upper()) for example in examples[:5]]
    result = evaluate(baseline(seen=shouted), examples)
    assert (result.sentences, result.overlap.papers) == (210, ["larval-Abx"])
    assert "larval-Abx" in result.notes[0]


def test_one_shared_sentence_is_left_out_without_its_paper():
    result = evaluate(baseline(seen=corpus()[:1]), corpus())
    assert (result.sentences, result.overlap.papers) == (239, [])
    assert "1 single sentence" in result.notes[0]


def test_a_long_table_loses_only_the_rows_that_match():
    rows = [replace(each, paper="table") for number in range(10) for each in corpus(f"t{number}")]
    result = evaluate(baseline(seen=rows[:480]), rows)
    assert (result.sentences, result.overlap.papers) == (1920, [])


def test_a_model_is_never_scored_on_its_training_text_alone():
    with pytest.raises(InputError, match="was trained on 8 papers"):
        evaluate(baseline(seen=corpus()), corpus())


def test_unlabelled_sentences_are_not_counted_as_not_hedged():
    assert evaluate(baseline(), [*corpus(), Example("It may be.")]).figures.precision.value == 1
    with pytest.raises(InputError, match="No sentence has a label"):
        evaluate(baseline(), [Example("It may be.")])


def test_a_comparison_across_schemes_says_so():
    assert "across schemes" in evaluate(baseline(), corpus()).notes[0]
    assert evaluate(baseline(), corpus(), scheme="meaning").notes == []


def test_gold_of_one_class_comes_with_a_warning():
    assert "both kinds" in evaluate(baseline(), [Example("It is.", False)]).notes[0]
