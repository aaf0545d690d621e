import json
import re
from pathlib import Path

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


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    manual = (Path(hedgeapp.__file__).parents[1] / "docs" / "python.md").read_text()
    first, output, second = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    exec(first, {})
    assert capsys.readouterr().out == output

    records = [
        {"doc": paper, "text": f"{paper} {verb} Tkv.", "label": label}
        for paper in ("Dpp", "Gbb", "Scw")
        for verb, label in (("may bind", "spec"), ("binds", "nspec"))
    ]
    monkeypatch.chdir(tmp_path)
    Path("labelled.jsonl").write_text("\n".join(map(json.dumps, records)))
    exec(second, {})
    assert capsys.readouterr().out == "[1. 1. 1.]\n"
    assert hedgeapp.detect(TEXT, hedgeapp.load("mine.model"))[0].hedged
