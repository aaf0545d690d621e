import pytest

from learner.errors import InputError
from learner.medlock.patterns import (
    Searchable,
    pattern_spans,
    read_cue_words,
    read_patterns,
    tidy_pattern,
)
from tests.learner.medlock.corpus import made_up, sample_of

TEXTS = [
    "May it bind?",
    "The mayor (p < 0.05) indicated\xa0that",
    "that NF-κB\nmay-be indicates  that",
    "",
]


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("MAY", [0, 1, 2]),
        ('"may"', [0, 2]),
        (" “ May ” ", [0, 2]),
        ("may*", [0, 1, 2]),
        ('"indicat*  that"', [1, 2]),
        ("(p < 0.05)", [1]),
        ("bind?", [0]),
        ("nf-ΚB", [2]),
        ('"κb"', [2]),
        (r"/^that|\?$/", [0, 2]),
        (r"/that\sthat/", []),
    ],
)
def test_a_pattern_matches_as_people_type_it_and_never_across_sentences(typed, rows):
    assert Searchable.of(TEXTS).matching(tidy_pattern(typed)).tolist() == rows


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "empty"),
        ('""', "empty"),
        ("*", "empty"),
        ("/(may/", "missing \\)"),
        (r"/(a)\1/", "not a regular expression"),
        ("/may|/", "every sentence"),
        ("/[a-m].{400}x/", "simpler"),
        ("a" * 201, "at most 200"),
    ],
)
def test_a_faulty_pattern_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        tidy_pattern(typed)


def test_a_pattern_that_would_make_a_backtracking_engine_hang_just_fails_to_match():
    assert not len(Searchable.of(["a" * 100_000 + "!"]).matching("/(a+)+$/"))


def test_spans_are_in_code_points():
    assert pattern_spans('"may"', "The 𝛽 chain may fold.") == [(12, 15)]


def test_lists_are_read_as_people_write_them():
    assert read_cue_words('Suggest, "likely";\r\nsuggest') == ("suggest", "likely")
    assert read_patterns("May\r\n\r\n may \r\nat  least") == ["may", "at least"]


@pytest.mark.parametrize(
    "pattern", ["may", '"may"', '"gene1*"', "e1*", '"is may"', "y gene", "/1.$/"]
)
def test_searching_by_word_finds_what_searching_the_texts_does(pattern):
    sample = sample_of([text.replace(" cell1", "-Mayor") for text in made_up(300)[0]])
    found = sample.matching(pattern).tolist()
    assert found == sample.texts.matching(pattern).tolist() != []
