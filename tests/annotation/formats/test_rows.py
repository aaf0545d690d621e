import json

import pytest

from annotation.formats import grouping, limits
from annotation.formats.examples import read_examples
from learner.errors import InputError
from learner.hedges import Example, Hedge
from tests.sample_files import CUED, HEDGED, json_lines


def row(text, annotator=None, label=None, **fields):
    return {"text": text, "annotator": annotator, "label": label, **fields}


@pytest.fixture(params=[2, 1000], ids=["shelved", "held"])
def any_length(request, monkeypatch):
    monkeypatch.setattr(grouping, "HELD_ROWS", request.param)


def test_a_record_gives_its_cues_and_scopes(sentences):
    [sentence] = sentences(json_lines(CUED | {"unknown": {"field": 1}}))
    assert sentence.labels[0].hedges == (Hedge(((4, 7),), (4, 16)),)


def test_rows_from_different_annotators_are_one_sentence_and_other_repeats_are_kept(
    labelled, any_length
):
    rows = [
        row("A.", "ana", "spec"),
        row("B."),
        row("A.", "ana", "nspec"),
        row("B."),
        row("A.", "ben", "nspec"),
    ]
    assert labelled(json_lines(*rows)) == [
        ("A.", {"ana": "spec", "ben": "nspec"}),
        ("B.", {}),
        ("A.", {"ana": "nspec"}),
        ("B.", {}),
    ]


def test_a_papers_rows_need_not_be_together_or_in_order(read, any_length):
    rows = [
        row("A2.", doc="a", sentence=2),
        row("B.", doc="b"),
        row("C.", doc="c"),
        row("A1.", doc="a", sentence=1),
    ]
    found = [
        (paper.key, [each.text for each in paper.sentences]) for paper in read(json_lines(*rows))
    ]
    assert found == [("a", ["A1.", "A2."]), ("b", ["B."]), ("c", ["C."])]


def test_text_alone_keeps_its_order_and_ignores_even_unknown_labels(labelled):
    rows = [
        row("A.", "ana", "eh", doc="a"),
        row("B.", doc="b", cues="?"),
        row("A.", "ben", "spec", doc="a"),
    ]
    assert labelled(json_lines(*rows), text_only=True) == [("A.", {}), ("B.", {}), ("A.", {})]


@pytest.mark.parametrize("source", ["model", "Model", "acquired"])
def test_a_models_record_is_never_a_label(labelled, source):
    assert labelled(json_lines(CUED | {"source": source})) == [(HEDGED, {})]


def test_a_very_long_table_is_cut_into_papers(read, monkeypatch):
    monkeypatch.setattr(limits, "PART_SENTENCES", 2)
    papers = read("text\nA.\nB.\nC.\n", "t.csv")
    assert [(paper.key, len(paper.sentences)) for paper in papers] == [
        ("t.csv", 2),
        ("t.csv (2)", 1),
    ]


def test_a_row_is_split_only_on_request_and_its_cues_follow(texts, sentences):
    content = json_lines(row("It grows. It may bind.", label="spec", cues=[[13, 16]]))
    assert texts(content) == ["It grows. It may bind."]
    first, second = sentences(content, split=True)
    assert (first.labels[0].label, second.labels[0].hedges) == ("nspec", (Hedge(((3, 6),)),))


def test_a_label_that_cannot_follow_a_split_is_refused(refusal):
    content = json_lines(row("It grows. It may bind.", label="spec"))
    assert "which of its 2 sentences" in refusal(content, split=True).cause


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "B.",}', "line 3: the JSON is not valid"),
        ('{"label": "spec"}', "line 3: it has no text"),
        ('{"text": " ", "label": "spec"}', "line 3: it has a label but no text"),
        ('{"text": "B.", "cues": [[1, 9]]}', "line 3: [1, 9] is not a span"),
        ('{"text": "B.", "label": ["spec", "nspec"]}', "line 3: it is labelled both"),
        ('{"text": "B\\u0000."}', "line 3: it holds a NUL"),
        ("7", "line 3: a record must be an object"),
        (json.dumps({"text": "long " * 5000}), "the limit is 20,000"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_named_and_nothing_of_its_file_is_read(refusal, line, cause):
    assert cause in refusal(f'{{"doc": "a", "text": "A."}}\n\n{line}\n').cause


@pytest.mark.parametrize("wrap", [list, lambda records: {"sentences": records}])
def test_a_json_array_reads_as_json_lines_do(texts, wrap):
    assert texts(json.dumps(wrap([row("A."), row("B.")]), indent=2)) == ["A.", "B."]


def test_a_doccano_file_is_labelled_by_the_person_it_is_named_after(sentences):
    marks = [[4, 7, "Cue"], [4, 16, "Scope"]]
    content = json_lines(
        {"text": HEDGED, "label": marks, "Comments": []}, {"text": "B.", "label": []}
    )
    marked, untouched = sentences(content, "ana.jsonl")
    [label] = marked.labels
    assert (label.annotator, label.label, label.hedges) == (
        "ana",
        "spec",
        (Hedge(((4, 7),), (4, 16)),),
    )
    assert untouched.labels == ()


def test_prodigy_answers_accept_or_deny_the_label_shown(labelled):
    answers = ["accept", "reject", "ignore"]
    rows = [
        {"text": each, "label": "DOUBT", "answer": each, "_annotator_id": "ana"} for each in answers
    ]
    found = labelled(json_lines(*rows), label_map={"DOUBT": "spec"})
    assert [labels for _, labels in found] == [{"ana": "spec"}, {"ana": "nspec"}, {}]


def annotation(person, *values, **fields):
    return {"completed_by": person, "result": [{"value": value} for value in values], **fields}


def test_label_studio_keeps_who_labelled_what_and_leaves_predictions_out(labelled):
    annotations = [
        annotation({"id": 1, "email": "ana@example.org"}, {"choices": ["Hedged"]}),
        annotation(2, {"choices": ["Not hedged"]}),
        annotation(3, {"choices": ["Hedged"]}, was_cancelled=True),
        annotation(4),
    ]
    tasks = [
        {"data": {"body": HEDGED, "ref": "x"}, "annotations": annotations},
        {"data": {"body": "B."}, "predictions": [annotation(None, {"choices": ["Hedged"]})]},
    ]
    assert labelled(json.dumps(tasks)) == [
        (HEDGED, {"ana@example.org": "spec", "Label Studio user 2": "nspec"}),
        ("B.", {}),
    ]


def test_label_studio_marks_are_cues_and_no_marks_is_not_hedged(sentences):
    cue = {"start": 4, "end": 7, "labels": ["cue"]}
    tasks = [{"data": {"text": HEDGED}, "annotations": [annotation(1, cue), annotation(2)]}]
    [sentence] = sentences(json.dumps(tasks))
    assert [(each.label, each.hedges) for each in sentence.labels] == [
        ("spec", (Hedge(((4, 7),)),)),
        ("nspec", ()),
    ]


def test_examples_take_gold_then_the_majority_and_leave_ties_unlabelled(tmp_path):
    votes = {
        "Gold.": ["spec", "spec"],
        "Most.": ["spec", "nspec", "spec"],
        "Tie.": ["spec", "nspec"],
    }
    rows = [
        row(text, f"person {n}", label) for text in votes for n, label in enumerate(votes[text])
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text(json_lines(*rows, row("Gold.", label="nspec", source="gold")))
    assert read_examples([path]) == [
        Example("Gold.", False, None, "rows.jsonl"),
        Example("Most.", True, None, "rows.jsonl"),
        Example("Tie.", None, None, "rows.jsonl"),
    ]


def test_examples_are_refused_at_a_bad_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: No such file"):
        read_examples([tmp_path / "absent.csv"])


def test_the_numbered_labels_of_an_early_doccano_file_are_asked_about(outcome, sentences):
    said = [{"label": 1, "user": 3}, {"label": 2, "user": 4}]
    content = json_lines(
        {"id": 1, "text": HEDGED, "annotations": said}, {"id": 2, "text": "B.", "annotations": []}
    )
    assert outcome(content)[0].question.unknown_labels == ["id 1", "id 2"]
    first, second = sentences(content, label_map={"id 1": "nspec", "id 2": "spec"})
    assert [(each.annotator, each.label) for each in first.labels] == [
        ("user 3", "nspec"),
        ("user 4", "spec"),
    ]
    assert second.labels == ()
