import csv
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.formats.marks import in_order
from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence
from annotation.formats.writing import FORMATS, write
from learner.hedges import Hedge

TEXTS = st.text(
    st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from("'\"=,\r\n 𝛽")
)
FILLED = TEXTS.filter(str.strip)


def written(format, *sentences):
    return b"".join(write(format, [ParsedPaper("p", sentences=list(sentences))]))


def marked(sentence):
    return [
        [
            (hedge.words(sentence.text), hedge.scope and sentence.text[slice(*hedge.scope)])
            for hedge in label.hedges
        ]
        for label in sentence.labels
    ]


@st.composite
def labelled_sentences(draw):
    text = draw(FILLED)
    spans = (
        st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
        .map(sorted)
        .map(tuple)
    )
    cues = draw(st.lists(spans, unique=True, max_size=4))
    hedges = [
        Hedge(tuple(sorted(cue)), draw(st.none() | spans)) for cue in (cues[:1], cues[1:]) if cue
    ]
    labels = [
        ParsedLabel(
            draw(st.sampled_from(["spec", "nspec", "not_a_sentence"])),
            annotator,
            in_order(hedges),
            draw(st.sampled_from(["person", "gold"])),
            note=draw(TEXTS),
            unsure=draw(st.booleans()),
            time=draw(st.sampled_from([None, datetime(2026, 1, 2, 3, 4, 5, 6, UTC)])),
        )
        for annotator in draw(st.lists(st.sampled_from(["ana", "=ben", "Zoë"]), unique=True))
    ]
    return ParsedSentence(
        text, draw(TEXTS), draw(st.sampled_from(["body", "caption"])), 3, tuple(labels)
    )


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(labelled_sentences(), min_size=1, max_size=3), FILLED, TEXTS)
def test_records_come_back_without_loss(read, format, sentences, key, title):
    papers = [ParsedPaper(key, title, doi="10.5555/w", sentences=sentences)]
    again = read(b"".join(write(format, papers)))
    assert b"".join(write("jsonl", again)) == b"".join(write("jsonl", papers))
    assert [marked(each) for each in again[0].sentences] == [marked(each) for each in sentences]


@pytest.mark.parametrize("format", ["bioc", "conll", "label-studio"])
@settings(derandomize=True, deadline=None, max_examples=40)
@given(labelled_sentences())
def test_any_sentence_is_written_as_a_well_formed_file(texts, format, sentence):
    assert texts(written(format, ParsedSentence("First."), sentence))[0] == "First."


@pytest.mark.parametrize("format", ["jsonl", "csv", "bioc", "conll"])
def test_the_same_words_are_marked_after_a_round_trip(sentences, format):
    text = "The 𝛽 <chain>\r\nmay either fold & bind or not."
    hedges = (Hedge(((15, 18),), (15, 44)), Hedge(((19, 25), (38, 40))))
    label = ParsedLabel("spec", "ana", hedges)
    _, sentence = sentences(
        written(format, ParsedSentence("First."), ParsedSentence(text, labels=(label,)))
    )
    assert sentence.text == text
    assert marked(sentence) == [[("may", "may either fold & bind or not"), ("either ... or", None)]]


@pytest.mark.parametrize("format", ["jsonl", "csv", "bioc"])
def test_disagreement_and_absence_survive(labelled, format):
    both = (ParsedLabel("spec", "ana"), ParsedLabel("nspec", "ben"))
    content = written(format, ParsedSentence("A.", labels=both), ParsedSentence("B."))
    assert labelled(content) == [("A.", {"ana": "spec", "ben": "nspec"}), ("B.", {})]


@pytest.mark.parametrize("format", FORMATS)
def test_a_models_labels_never_come_back_as_labels(labelled, format):
    label = ParsedLabel("spec", hedges=(Hedge(((3, 6),)),), source="model", score=0.97)
    assert labelled(written(format, ParsedSentence("It may.", labels=(label,)))) == [
        ("It may.", {})
    ]


@pytest.mark.parametrize(
    "text", ["=1+1 may be 2.", "+/- flies live.", "-80 °C is cold.", "@home it grew.", "'=a"]
)
def test_a_sentence_like_a_formula_stays_text_and_comes_back_unchanged(texts, text):
    content = written("csv", ParsedSentence(text))
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert row["text"] == f"'{text}"
    assert texts(content) == [text]


def test_an_untouched_sentence_has_a_null_label_and_keeps_its_position():
    record = json.loads(written("jsonl", ParsedSentence("A.", position=7)))
    assert (record["label"], record["sentence"]) == (None, 7)


def test_label_studio_tasks_carry_predictions():
    label = ParsedLabel("spec", hedges=(Hedge(((3, 6),)),), source="model", score=0.123456789)
    [task] = json.loads(written("label-studio", ParsedSentence("It may.", labels=(label,))))
    [prediction] = task["predictions"]
    assert (task["data"]["text"], prediction["score"]) == ("It may.", 0.123456789)
    assert [each["value"] for each in prediction["result"]] == [
        {"choices": ["spec"]},
        {"start": 3, "end": 6, "text": "may", "labels": ["cue"]},
    ]
