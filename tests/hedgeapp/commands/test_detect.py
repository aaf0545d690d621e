import io
import json
import os
import subprocess
import sys

import pytest

from annotation.formats.writing import FORMATS
from hedgeapp.cli import dispatch
from learner.ngrams.estimator import NgramClassifier
from tests.sample_files import FILES, HEDGED

TEXT = "The 𝛽 chain may fold. It is short."


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "paper.txt"
    path.write_text(TEXT, "utf-8")
    return path


@pytest.fixture
def detect(capsysbinary, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)

    def run(*arguments):
        status = dispatch(["detect", *map(str, arguments)])
        output, messages = capsysbinary.readouterr()
        return status, output.decode(), messages.decode()

    return run


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_it_writes_a_record_a_sentence_with_cues_and_scopes(detect, paper):
    status, output, _ = detect(paper)
    hedged, plain = records(output)
    assert (status, hedged["label"], hedged["source"]) == (0, "spec", "model")
    assert hedged["scopes"] == [{"cues": [[12, 15]], "span": [12, 20]}]
    assert (plain["label"], plain["cues"]) == ("nspec", [])
    assert hedged["score"] > 0.5 > plain["score"]


def test_it_keeps_the_order_of_its_input_and_ignores_its_labels(detect, monkeypatch):
    rows = [{"doc": doc, "text": f"Gene {n} may act.", "label": "?"} for n, doc in enumerate("aba")]
    piped = "\n".join(map(json.dumps, rows)).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(piped))))
    found = [(each["doc"], each["text"], each["label"]) for each in records(detect()[1])]
    assert found == [(row["doc"], row["text"], "spec") for row in rows]


@pytest.mark.parametrize("name", FILES)
def test_it_finds_the_hedge_in_every_kind_of_file(detect, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    found = records(detect(tmp_path / name)[1])
    assert HEDGED in [record["text"] for record in found if record["scopes"]]


def test_a_bad_file_is_named_and_the_rest_are_read(detect, paper, tmp_path):
    (tmp_path / "cut.xml").write_text("<?xml version='1.0'?><article><body><p>It may")
    status, output, messages = detect(tmp_path / "cut.xml", tmp_path / "gone.txt", paper)
    assert (status, len(records(output))) == (1, 2)
    cut, gone = messages.splitlines()
    assert "cut.xml" in cut and "gone.txt" in gone


@pytest.mark.parametrize("format", [*FORMATS, "text", "html"])
def test_every_format_holds_the_sentences(detect, paper, format):
    status, output, _ = detect(paper, "--format", format)
    assert status == 0
    assert "It is short." in output


def test_in_a_terminal_it_colours_cues_and_underlines_scopes(detect, paper, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[1;30;43;4mmay\x1b[0m\x1b[4m fold\x1b[0m" in detect(paper)[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "chain may fold. [may]" in detect(paper)[1]


def test_a_papers_text_cannot_command_the_terminal_or_the_page(detect, tmp_path):
    path = tmp_path / "odd.jsonl"
    text = "It may \x1b[2J<script>fold</script>."
    path.write_text(json.dumps({"doc": "<!-- papers --></title>", "text": text}))
    assert "\x1b" not in detect(path, "--format", "text")[1]
    page = detect(path, "--format", "html")[1]
    assert "<script>" not in page
    assert page.count("</title>") == 1


def test_it_uses_a_saved_model(detect, paper, tmp_path):
    texts = [f"It is {size} in case {n}." for n in range(10) for size in ("short", "long")]
    NgramClassifier().fit(texts, [1, 0] * 10).model_.save(tmp_path / "short.hedge")
    assert records(detect(paper, "--model", tmp_path / "short.hedge")[1])[1]["label"] == "spec"


@pytest.mark.parametrize(
    ("format", "unwanted"), [("jsonl", "django"), ("html", "annotation.models")]
)
def test_it_starts_without_a_data_folder_or_slow_imports(paper, tmp_path, format, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "hedgeapp", "detect", "--format", format]
    environment = os.environ | {"HEDGEAPP_HOME": str(tmp_path / "home")}
    done = subprocess.run([*command, paper], capture_output=True, env=environment, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert not imported & {unwanted, "sklearn", "scipy", "hedgeapp.settings"}
    assert not (tmp_path / "home").exists()
