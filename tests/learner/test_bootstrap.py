import numpy as np
import pytest

from learner.bootstrap import interval, ratio, resampling_units


def test_twenty_papers_are_resampled_whole():
    units = resampling_units([f"paper {number // 3:02}" for number in range(60)])
    assert units.description == "20 papers"
    assert units.numbers[:7].tolist() == [0, 0, 0, 1, 1, 1, 2]


def test_fewer_papers_are_resampled_in_blocks_of_neighbours():
    units = resampling_units(np.repeat(np.arange(19), 100))
    assert units.description == "45 blocks of 43 consecutive sentences"
    assert units.numbers[42:44].tolist() == [0, 1]


def test_a_few_sentences_are_resampled_singly():
    assert resampling_units(["paper"] * 12).description == "12 single sentences"


def test_each_resample_draws_as_many_units_as_there_are():
    units = resampling_units(range(3000))
    totals = units.resample(units.sums(np.ones((3000, 1))))
    assert totals.shape == (1000, 1)
    assert set(totals[:, 0]) == {3000}


def test_the_interval_of_a_proportion_is_the_textbook_one():
    units = resampling_units(range(400))
    heads = units.sums(np.arange(400) % 2)
    margin = 1.96 * (0.25 / 400) ** 0.5
    expected = (0.5 - margin, 0.5 + margin)
    assert interval(units.resample(heads) / 400) == pytest.approx(expected, abs=0.007)


def test_a_figure_that_is_mostly_undefined_has_no_interval():
    assert interval(ratio(np.ones(3), np.array([0, 0, 1]))) is None


def test_no_sentences_give_no_interval():
    units = resampling_units([])
    totals = units.resample(units.sums(np.ones(0)))
    assert interval(ratio(totals, totals)) is None
