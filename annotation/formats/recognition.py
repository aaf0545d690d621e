"""Chooses a file's reader by its first bytes."""

from collections.abc import Iterator

import orjson

from annotation.formats import bioscope, jats, markup
from annotation.formats.options import ReadOptions
from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence
from annotation.formats.sources import Source
from learner.errors import InputError


def read_source(source: Source, options: ReadOptions) -> Iterator[ParsedPaper] | None:
    start = source.head.lstrip()[:1]
    if start == b"<":
        return read_xml(source, options)
    if start == b"{":
        return read_json_lines(source)
    raise InputError("the format is not known")


def read_xml(source: Source, options: ReadOptions) -> Iterator[ParsedPaper]:
    for record in markup.records(source.stream, ["article", "Document"]):
        if record.tag == "article":
            yield jats.read_article(record)
        else:
            yield bioscope.read_document(record, options)


def read_json_lines(source: Source) -> Iterator[ParsedPaper]:
    papers: dict[str, ParsedPaper] = {}
    for record in map(orjson.loads, source.stream):
        key = record.get("doc", "")
        labels = (ParsedLabel(record["label"]),) if record.get("label") else ()
        paper = papers.setdefault(key, ParsedPaper(key))
        paper.sentences.append(ParsedSentence(record["text"], labels=labels))
    yield from papers.values()
