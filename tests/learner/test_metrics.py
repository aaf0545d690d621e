import numpy as np
import pytest
from scipy.stats import binomtest

from learner import metrics
from learner.hedges import Hedge
from learner.metrics import Scores


def test_precision_recall_and_f1_match_a_hand_count():
    scores = metrics.label_scores([1, 1, 1, 1, 0, 0], [1, 1, 0, 0, 1, 0])
    assert scores == Scores(2, 1, 2)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((2 / 3, 1 / 2, 4 / 7))


def test_finding_nothing_scores_zero():
    scores = metrics.label_scores([0, 0], [0, 0])
    assert (scores.precision, scores.recall, scores.f1) == (0, 0, 0)
    assert metrics.break_even_point([0, 0], [1, 2]) == 0


def test_scores_add_by_pooling_their_counts():
    assert Scores(1, 2, 3) + Scores(10, 20, 30) == Scores(11, 22, 33)


def test_break_even_point_is_precision_among_as_many_sentences_as_are_hedged():
    assert metrics.break_even_point([1, 0, 1, 1, 0], [5, 4, 3, 2, 1]) == pytest.approx(2 / 3)


@pytest.mark.parametrize("gold", [[1, 1, 0, 0, 0], [1, 0, 0, 0, 1]])
def test_a_cut_through_a_tie_takes_its_share_whatever_the_order(gold):
    # The top sentence is a hit, and the second place holds a quarter of one.
    assert metrics.break_even_point(gold, [9, 1, 1, 1, 1]) == pytest.approx(1.25 / 2)


def test_break_even_labels_never_split_a_tie():
    labels = metrics.break_even_labels([1, 1, 0, 0, 0], [9, 1, 1, 1, 1])
    assert labels.tolist() == [True, False, False, False, False]


def test_the_curve_has_one_point_for_each_distinct_score():
    curve = metrics.precision_recall_curve([1, 0, 1, 0], [3, 2, 2, 1])
    assert curve.thresholds.tolist() == [3, 2, 1]
    assert curve.precision == pytest.approx([1, 2 / 3, 1 / 2])
    assert curve.recall == pytest.approx([1 / 2, 1, 1])


def test_the_sign_test_counts_only_disagreements():
    result = metrics.sign_test([1] * 8, [1, 1, 1, 1, 1, 0, 1, 0], [0, 0, 0, 0, 0, 1, 1, 0])
    assert result == pytest.approx((5, 1, 2 * (1 + 6) / 64))
    assert metrics.sign_test([1, 0], [1, 1], [1, 1]) == (0, 0, 1)


def test_the_sign_test_holds_on_thousands_of_disagreements():
    first = np.arange(5000) < 2600
    result = metrics.sign_test(np.ones(5000), first, ~first)
    assert result.p_value == pytest.approx(binomtest(2600, 5000).pvalue)


def test_cues_and_scopes_must_be_exact_while_words_earn_part_credit():
    texts = ["Data indicate that it may bind."]
    gold = [[Hedge(((5, 18),), (5, 30)), Hedge(((22, 25),), (22, 30))]]
    predicted = [[Hedge(((5, 13),), (5, 30)), Hedge(((22, 25),), (19, 30))]]
    assert metrics.cue_scores(gold, predicted) == Scores(1, 1, 1)
    assert metrics.scope_scores(gold, predicted) == Scores(0, 2, 2)
    assert metrics.word_scores(texts, gold, predicted) == Scores(2, 0, 1)
