import json

import pytest

from hedgeapp.cli import dispatch
from learner.errors import InputError
from learner.model import load_model


@pytest.fixture
def labelled(tmp_path):
    records = []
    for gene in range(10, 25):
        records.append({"text": f"CG{gene} may bind it.", "label": "spec", "cues": [[5, 8]]})
        records.append({"text": f"CG{gene} binds it.", "label": "nspec"})
    path = tmp_path / "labelled.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def simulate(path, output, decisions):
    dispatch(["simulate", str(path), "--decisions", str(decisions), "-o", str(output)])
    return load_model(output)


def test_it_saves_what_it_learned_and_the_same_again(labelled, tmp_path, capsys):
    model = simulate(labelled, tmp_path / "first", 12)
    assert model.detect(["Yki may move."])[0].hedged
    assert "12 read" in capsys.readouterr().err
    simulate(labelled, tmp_path / "second", 12)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_it_starts_from_two_words(labelled, tmp_path):
    model = simulate(labelled, tmp_path / "model", 0)
    assert [cue.phrase for cue in model.cues] == ["suggest", "likely"]


def test_it_says_when_the_sentences_run_out(labelled, tmp_path, capsys):
    simulate(labelled, tmp_path / "model", 500)
    assert "Only 30 sentences" in capsys.readouterr().err


def test_it_refuses_a_file_with_no_labels(tmp_path):
    (tmp_path / "plain.txt").write_text("Dpp may bind Tkv.")
    with pytest.raises(InputError, match=r"plain\.txt: no sentence has a label"):
        simulate(tmp_path / "plain.txt", tmp_path / "model", 10)


def test_it_refuses_a_negative_budget(labelled, tmp_path):
    with pytest.raises(InputError, match="0 or more"):
        simulate(labelled, tmp_path / "model", -1)
