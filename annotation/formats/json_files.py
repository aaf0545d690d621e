"""JSON Lines and whole JSON documents: sentence records, other tools' exports and BioC."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

import orjson

from annotation.formats import bioc, doccano, label_studio, limits
from annotation.formats.batches import PlacedRecord, record_batches
from annotation.formats.decoding import Text
from annotation.formats.options import ReadOptions
from annotation.formats.parsed import ParsedPaper
from annotation.formats.rows import read_batches
from learner.errors import InputError


def read_json(text: Text, options: ReadOptions) -> Iterator[ParsedPaper]:
    records = json_records(text)
    first = next(records, None)
    if first is None:
        return iter(())
    records = chain([first], records)
    _, record = first
    if "passages" in record or "documents" in record:
        return bioc.read_json(record for _, record in records)
    if isinstance(record.get("data"), dict) and "text" not in record:
        records = label_studio.as_records(list(records), options)
        options = replace(options, text_column="")
    elif doccano.is_early_export(record) and "label" not in record and not options.text_only:
        records = doccano.early_records(records)
    elif doccano.is_export(record) and not options.annotator:
        options = replace(options, annotator=PurePosixPath(text.source.name).stem)
    return read_batches(record_batches(records), options)


def json_records(text: Text) -> Iterator[PlacedRecord]:
    for place, value in json_values(text):
        if isinstance(value, str):
            value = {"text": value}
        if not isinstance(value, dict):
            raise InputError(f'{place}: a record must be an object, such as {{"text": "..."}}')
        yield place, value


def json_values(text: Text) -> Iterator[tuple[str, Any]]:
    lines = enumerate(text.lines(limits.RECORD_BYTES), 1)
    filled = ((number, line) for number, line in lines if not line.isspace() and line)
    number, first = next(filled)
    if first.lstrip().startswith("{") and first.rstrip().endswith("}"):
        second = next(filled, None)
        if second is not None:
            for each, line in chain([(number, first), second], filled):
                yield f"line {each}", parsed(line, each)
            return

    document = [first]
    size = len(first)
    for _, line in lines:
        document.append(line)
        size += len(line)
        limits.check_record(size, "a JSON document that is not JSON Lines")
    whole = unwrapped(parsed("".join(document), number))
    if isinstance(whole, list):
        yield from ((f"record {index}", value) for index, value in enumerate(whole, 1))
    else:
        yield f"line {number}", whole


def parsed(source: str, first_line: int) -> Any:
    try:
        return orjson.loads(source.rstrip())
    except orjson.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"line {line}: the JSON is not valid ({error.msg})") from error


def unwrapped(document: Any) -> Any:
    """The list in `{"sentences": [...]}`, or in PubTator's `{"PubTator3": [...]}`."""
    match list(document.values()) if isinstance(document, dict) else None:
        case [list(records)] if "passages" not in document:
            return records
    return document
