import csv
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, confusion_matrix, f1_score

from learner.agreement.figures import Agreement, Study
from learner.agreement.marks import match_marks
from learner.agreement.measures import Measure
from learner.agreement.ratings import MISSING, Ratings, blank_codes
from learner.errors import InputError
from learner.hedges import Hedge


def study(rows, labels=2, papers=None, **more):
    codes = np.array(rows, dtype=np.int16)
    return Study(
        Ratings(
            [f"person {number}" for number in range(len(codes))],
            [str(label) for label in range(labels)],
            codes,
            np.zeros(codes.shape[1]) if papers is None else np.array(papers),
            hedged=0 if labels == 2 else None,
            **more,
        )
    )


def values(agreement):
    return {measure: figure.value for measure, figure in agreement.figures.items()}


def test_a_pair_matches_the_table_worked_by_hand():
    first = [0] * 25 + [1] * 25
    second = [0] * 20 + [1] * 5 + [0] * 10 + [1] * 15
    [pair] = study([first, second]).each_pair()

    assert (pair.n, pair.confusion) == (50, [[20, 5], [10, 15]])
    assert values(pair) == pytest.approx(
        {
            "raw_agreement": 0.7,
            "cohen_kappa": (0.7 - 0.5) / (1 - 0.5),
            "f1_rel": 40 / 55,
            "fleiss_kappa": (0.7 - 0.505) / (1 - 0.505),
            "krippendorff_alpha": 1 - 99 * 15 / (55 * 45),
        }
    )


def test_three_people_match_the_table_worked_by_hand():
    overall = study([[0, 0, 1, 1], [0, 0, 0, 1], [0, 1, 1, 1]]).overall()

    # Of 12 comparisons 8 agree. By chance the three pairs would agree on 2, 2 and 1.5.
    assert values(overall) == pytest.approx(
        {
            "raw_agreement": 8 / 12,
            "cohen_kappa": (8 - 5.5) / (12 - 5.5),
            "f1_rel": 2 * 4 / 12,
            "fleiss_kappa": (8 / 12 - 0.5) / (1 - 0.5),
            "krippendorff_alpha": 1 - 11 * 2 / (6 * 6),
        }
    )


def test_alpha_takes_missing_labels_and_fleiss_says_why_it_cannot():
    rows = [[0, 0, 1, 0], [0, 1, 1, MISSING], [0, MISSING, MISSING, MISSING]]
    overall = study(rows).overall()

    assert overall.n == 3
    assert values(overall)["krippendorff_alpha"] == pytest.approx(1 - 6 * 1 / (4 * 3))
    assert "different numbers of labels" in overall.figures[Measure.FLEISS_KAPPA].reason


@pytest.mark.parametrize("survey", ["1", "2", "3"])
def test_alpha_matches_the_reference_on_real_ratings(data, survey):
    expected = json.loads((data / "agreement/expected.json").read_text())["surveys"][survey]
    with (data / "agreement/prieto_ratings.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["survey"] == survey]
    raters, items, labels = (
        np.unique([row[column] for row in rows], return_inverse=True)[1]
        for column in ("rater", "statement", "label")
    )
    codes = blank_codes(expected["raters"], expected["items"], len(expected["labels"]))
    codes[raters, items] = labels

    alpha = values(study(codes, len(expected["labels"])).overall())["krippendorff_alpha"]
    assert alpha == pytest.approx(expected["alpha"], abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_kappa_f1_and_confusion_match_scikit_learn_on_random_tables(seed):
    labels = 2 + seed % 3
    codes = np.random.default_rng(seed).integers(MISSING, labels, size=(4, 120))
    measured = study(codes, labels)

    for people, pair in zip(measured.pairs, measured.each_pair(), strict=True):
        both = codes[list(people)]
        first, second = both[:, (both != MISSING).all(axis=0)]
        assert values(pair)["cohen_kappa"] == pytest.approx(cohen_kappa_score(first, second))
        assert pair.confusion == confusion_matrix(first, second).tolist()
        if labels == 2:
            assert values(pair)["f1_rel"] == pytest.approx(f1_score(first, second, pos_label=0))


def test_people_with_nothing_in_common_have_a_reason_for_every_figure():
    measured = study([[0, MISSING], [MISSING, 1]])
    for agreement in (measured.overall(), *measured.each_pair()):
        assert agreement.n == 0
        assert set(map(str, agreement.figures.values())) == {"undefined: no sentences in common"}


def test_one_label_only_leaves_kappa_undefined_beside_raw_agreement():
    [pair] = study([[1, 1, 1], [1, 1, 1]]).each_pair()
    assert (pair.n, values(pair)["raw_agreement"]) == (3, 1)
    assert "only one label" in pair.figures[Measure.COHEN_KAPPA].reason
    assert pair.figures[Measure.F1_REL].reason == "nothing was labelled hedged"


def test_a_pair_resamples_only_the_papers_it_shares():
    codes = np.random.default_rng(0).integers(2, size=(3, 1000))
    codes[2, 40:] = MISSING
    measured = study(codes, papers=np.arange(1000) // 40)
    wide, narrow, _ = measured.each_pair()

    assert wide.resampled == measured.overall().resampled == "25 papers"
    assert narrow.resampled == "20 blocks of 2 consecutive sentences"
    kappa = narrow.figures[Measure.COHEN_KAPPA]
    assert kappa.interval.low < kappa.value < kappa.interval.high


def test_the_interval_of_kappa_covers_the_truth_about_95_times_in_100():
    random = np.random.default_rng(0)
    covered = 0
    for _ in range(200):
        first = random.integers(2, size=900)
        second = np.where(random.random(900) < 0.1, 1 - first, first)
        low, high = study([first, second]).each_pair()[0].figures[Measure.COHEN_KAPPA].interval
        covered += low <= 0.8 <= high
    assert 178 <= covered <= 197


def test_groups_are_measured_apart():
    by_group = study([[0, 1, 0, 1], [0, 1, 1, 0]]).by_group(np.array([0, 0, 1, 1]), 2)
    assert by_group[Measure.COHEN_KAPPA].tolist() == [1, -1]


def test_cue_and_scope_f1_match_marks_counted_by_hand():
    may = Hedge(((4, 7),), (4, 30))
    may_well = Hedge(((4, 12),), (4, 30))
    either_or = Hedge(((14, 20), (24, 26)), (14, 30))
    markings = [(), (may,), (may_well, either_or)]
    marks = np.array([[1, 1, 0, 0], [1, 2, 1, 0]])
    [pair] = study([[0, 0, 1, 1], [0, 0, 0, 1]], marks=marks, markings=markings).each_pair()

    assert values(pair)["cue_f1_exact"] == pytest.approx(2 * 1 / 6)
    assert values(pair)["cue_f1_overlapping"] == pytest.approx(2 * 2 / 6)
    assert values(pair)["scope_f1_exact"] == pytest.approx(2 * 2 / 6)
    assert values(pair)["scope_f1_overlapping"] == pytest.approx(2 * 2 / 6)


def test_someone_who_marked_no_cues_is_left_out_of_cue_agreement():
    marks = np.array([[1, 0], [1, 0], [0, 0]])
    measured = study([[0, 1]] * 3, marks=marks, markings=[(), (Hedge(((4, 7),)),)])
    assert [values(pair)["cue_f1_exact"] for pair in measured.each_pair()] == [1, None, None]
    assert values(measured.overall())["cue_f1_exact"] == 1


def test_a_long_mark_matches_one_short_mark_and_a_neighbour_none():
    assert match_marks({((0, 9),)}, {((0, 3),), ((5, 9),)}).overlapping == 1
    assert match_marks({((0, 3),)}, {((3, 6),)}).overlapping == 0


def test_a_study_past_the_limits_is_refused():
    with pytest.raises(InputError, match="201 different labels"):
        blank_codes(2, 500, 201)


tables = st.integers(1, 30).flatmap(
    lambda items: st.lists(
        st.lists(st.integers(MISSING, 1), min_size=items, max_size=items), min_size=2, max_size=4
    )
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(tables)
def test_figures_are_bounded_and_ignore_the_order_of_people_and_items(rows):
    overall = study(rows).overall()
    assert values(study(np.flip(rows)).overall()) == pytest.approx(values(overall))
    for figure in overall.figures.values():
        assert figure.reason if figure.value is None else figure.value <= 1
    assert Agreement.from_json(json.loads(json.dumps(overall.to_json()))) == overall


@settings(derandomize=True, deadline=None, max_examples=60)
@given(tables)
def test_two_people_overall_are_their_pair_and_kappa_never_exceeds_f1(rows):
    measured = study(rows[:2])
    [pair] = measured.each_pair()
    assert measured.overall().figures == pair.figures
    if values(pair)["cohen_kappa"] is not None:
        assert values(pair)["cohen_kappa"] <= values(pair)["f1_rel"] + 1e-12
