import json
from dataclasses import replace
from pkgutil import resolve_name

import pytest

from hedgeapp.cli import dispatch
from learner.errors import InputError
from learner.methods import METHODS
from learner.model import load_model
from tests.made_up import corpus, write_records


@pytest.fixture
def training(tmp_path):
    return write_records(tmp_path / "training.jsonl", corpus())


@pytest.fixture
def unseen(tmp_path):
    return write_records(tmp_path / "unseen.jsonl", corpus("adult"))


@pytest.fixture
def output(tmp_path):
    return str(tmp_path / "out.model")


def figures(capsys, *arguments):
    dispatch(["evaluate", "--json", *arguments])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("method", ["hedgehunter", "cues", "ngrams"])
def test_a_trained_model_is_scored_on_unseen_papers_only(method, training, unseen, output, capsys):
    dispatch(["train", method, training, "-o", output])
    result = figures(capsys, training, unseen, "--model", output)
    assert load_model(output).kind == method
    assert (result["sentences"], len(result["papers_left_out"])) == (240, 8)
    assert result["f1"] == result["break_even_point"] == 1


def test_medlock_needs_no_labels_and_takes_its_settings(tmp_path, unseen, output, capsys):
    unlabelled = [replace(example, hedged=None, hedges=None) for example in corpus()]
    pool = write_records(tmp_path / "pool.jsonl", unlabelled)
    dispatch(["train", "medlock", pool, "-o", output, "--m", "2", "--no-main-verb"])
    assert load_model(output).scorer.m == 2
    assert figures(capsys, unseen, "--model", output)["break_even_point"] > 0.6
    with pytest.raises(InputError, match="no sentence has one"):
        dispatch(["train", "cues", pool, "-o", output])


def test_the_starter_is_the_default_model(unseen, capsys):
    dispatch(["evaluate", unseen])
    printed = capsys.readouterr().out
    assert "Sentences: 240, of which 120 hedged" in printed
    assert "Exact cues" in printed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--alpha", "2"], "--alpha is not a setting of hedgehunter"),
        (["--c", "0"], "C must be above 0"),
        (["--c", "nan"], "C must be from 0"),
        (["--rounds", "2"], "need unlabelled sentences"),
        (["-o", "missing/folder/out.model"], "a folder that exists"),
    ],
)
def test_a_bad_option_is_named(options, message, training, output):
    with pytest.raises(InputError, match=message):
        dispatch(["train", "hedgehunter", training, "-o", output, *options])


def test_a_model_never_overwrites_its_training_data(training):
    with pytest.raises(InputError, match="overwrite"):
        dispatch(["train", "cues", training, "-o", training])


def test_papers_that_chose_the_stop_are_never_scored(training, unseen, output):
    dispatch(["train", "medlock", training, "--validation", unseen, "-o", output])
    with pytest.raises(InputError, match="Nothing is left to score"):
        dispatch(["evaluate", unseen, "--model", output])


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_the_table_of_methods_has_each_estimators_own_defaults(method):
    own = resolve_name(method.estimator_path)().get_params()
    if "patterns" in own:
        own["patterns"] = "\n".join(own["patterns"])
    assert {setting.name: setting.default for setting in method.settings} == own


def test_a_manifest_among_the_papers_is_named_and_passed_over(training, tmp_path, capsys):
    (tmp_path / "MANIFEST.tsv").write_text("file\tyear\ntraining.jsonl\t2020\n")
    dispatch(["evaluate", "--json", str(tmp_path)])
    printed = capsys.readouterr()
    assert json.loads(printed.out)["sentences"] == 240
    assert "passed over" in printed.err

    (tmp_path / "damaged.jsonl").write_text('{"text": "It may."}\n{"text": \n')
    with pytest.raises(InputError, match="damaged"):
        dispatch(["evaluate", str(tmp_path)])
