"""Label Studio's tasks: its JSON export, and tasks with predictions for it to import."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from annotation.formats.batches import PlacedRecord
from annotation.formats.columns import TEXT_NAMES, Opening, Record
from annotation.formats.labels import plain_form
from annotation.formats.marks import whole_number
from annotation.formats.options import ReadOptions
from annotation.formats.parsed import ParsedLabel, ParsedPaper
from annotation.formats.records import sentence_fields
from learner.errors import InputError
from learner.text import Span

PLACE_FIELDS = ("doc", "title", "doi", "pmid", "pmcid", "section", "kind", "paragraph", "sentence")


def as_records(tasks: list[PlacedRecord], options: ReadOptions) -> Iterator[PlacedRecord]:
    """A record for each person's annotation. Predictions, drafts and skips are not labels."""
    for place, task in tasks:
        if not isinstance(task.get("data"), dict):
            raise InputError(f"{place}: a Label Studio task must have data")
    text_key = find_text_key(Opening([task["data"] for _, task in tasks[:5]]), options)
    # Where people only marked spans, to submit none is to find no hedge.
    spans_only = not any(
        "choices" in value
        for _, task in tasks
        for each in submitted(task)
        for value in values(each)
    )
    for place, task in tasks:
        data = task["data"]
        kept = (*PLACE_FIELDS, options.doc_column)
        record = {name: data[name] for name in kept if name in data and name != text_key}
        record |= {"text": dialogue_text(data.get(text_key)), "label": None}
        annotations = submitted(task)
        for annotation in annotations:
            labelled = {
                "annotator": annotator_name(annotation.get("completed_by")),
                "time": annotation.get("updated_at"),
                "spans" if spans_only else "label": values(annotation),
                "answer": "accept",
            }
            yield place, record | labelled
        if not annotations:
            yield place, record


def find_text_key(opening: Opening, options: ReadOptions) -> str:
    if options.text_column:
        return opening.named(options.text_column)
    named = [name for name in opening.names if plain_form(name) in TEXT_NAMES]
    first = opening.records[0]
    return max(named or opening.names, key=lambda name: len(str(first.get(name))), default="")


def dialogue_text(value: Any) -> Any:
    if isinstance(value, list):
        return "\n".join(str(turn.get("text", turn.get("content", ""))) for turn in objects(value))
    return value


def objects(value: Any) -> list[Record]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def submitted(task: Record) -> list[Record]:
    annotations = objects(task.get("annotations") or task.get("completions"))
    return [annotation for annotation in annotations if not annotation.get("was_cancelled")]


def values(annotation: Record) -> list[Record]:
    found = objects([result.get("value") for result in objects(annotation.get("result"))])
    return [value for value in found if "choices" in value or "labels" in value]


def annotator_name(person: Any) -> str:
    if isinstance(person, dict):
        person = person.get("email") or person.get("id")
    number = whole_number(person)
    return str(person or "") if number is None else f"Label Studio user {number}"


def write(papers: Iterable[ParsedPaper]) -> Iterator[bytes]:
    separator = b"\n"
    yield b"["
    for paper in papers:
        for sentence, fields in sentence_fields(paper):
            predictions = [prediction(label, sentence.text) for label in sentence.labels]
            yield separator + orjson.dumps({"data": fields, "predictions": predictions})
            separator = b",\n"
    yield b"\n]\n"


def prediction(label: ParsedLabel, text: str) -> dict[str, Any]:
    """People's labels go as predictions too: an annotation needs an account in Label Studio."""

    def result(control: str, kind: str, value: dict[str, Any]) -> dict[str, Any]:
        return {"from_name": control, "to_name": "text", "type": kind, "value": value}

    def mark(name: str, span: Span) -> dict[str, Any]:
        start, end = span
        value = {"start": start, "end": end, "text": text[start:end], "labels": [name]}
        return result("marks", "labels", value)

    results = [result("label", "choices", {"choices": [label.label]})]
    for hedge in label.hedges:
        results += [mark("cue", span) for span in hedge.cue]
        if hedge.scope:
            results.append(mark("scope", hedge.scope))
    found = {"model_version": f"{label.source} {label.annotator}".strip(), "result": results}
    return found if label.score is None else found | {"score": float(label.score)}
