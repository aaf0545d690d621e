import pytest

import hedgeapp
from learner.errors import InputError
from learner.teaching.starts import from_nothing

TEXT = "Dpp may bind Tkv. It binds Put."


def test_a_string_is_split_into_sentences():
    found = hedgeapp.detect(TEXT)
    assert [(each.text, each.label) for each in found] == [
        ("Dpp may bind Tkv.", "spec"),
        ("It binds Put.", "nspec"),
    ]


def test_the_items_of_a_list_are_not_split():
    assert [each.text for each in hedgeapp.detect(iter([TEXT, ""]))] == [TEXT, ""]


def test_a_missing_value_is_named():
    with pytest.raises(TypeError, match="Item 1 is float"):
        hedgeapp.detect([TEXT, float("nan")])


def test_a_file_gives_what_its_text_gives(tmp_path):
    (tmp_path / "paper.txt").write_text(TEXT)
    assert hedgeapp.detect_file(tmp_path / "paper.txt") == hedgeapp.detect(TEXT)


def test_a_saved_model_takes_the_starters_place(tmp_path):
    from_nothing().save(tmp_path / "model")
    model = hedgeapp.load(tmp_path / "model")
    assert not hedgeapp.detect(TEXT, model)[0].hedged
    assert hedgeapp.explain("It is likely.", model) == [((6, 12), 3.0)]


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        hedgeapp.load(tmp_path / "absent")
