"""Reads sentence records, whether they come from JSON or from a table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any

from annotation.formats import limits, marks
from annotation.formats.columns import Opening, Record, find_columns
from annotation.formats.grouping import PaperName, Row, grouped, in_input_order
from annotation.formats.labels import Vocabulary, understood
from annotation.formats.options import NO_COLUMN, ReadOptions
from annotation.formats.parsed import MACHINE_SOURCES, ParsedLabel, ParsedPaper
from annotation.formats.tables import Table, cell_text, unguarded
from annotation.formats.verdicts import read_verdict
from learner.errors import InputError
from learner.hedges import NSPEC, SPEC
from learner.splitter import split

PlacedRecord = tuple[str, Record]
"""A record with its place in the file, such as "row 7"."""

OPENING_RECORDS = 200
KINDS = {"title", "heading", "body", "caption"}
SOURCES = {"gold", *MACHINE_SOURCES}


def read_table(table: Table, options: ReadOptions) -> Iterator[ParsedPaper]:
    names = [
        f"{name} ({number})" if name in table.header[: number - 1] else name
        for number, name in enumerate(table.header, 1)
    ]
    row = f"sheet {table.sheet!r}, row" if table.sheet else "row"
    records = (
        (f"{row} {number}", dict(zip(names, map(unguarded, cells), strict=True)))
        for number, cells in table.rows
    )
    return read_records(records, options)


def read_records(records: Iterator[PlacedRecord], options: ReadOptions) -> Iterator[ParsedPaper]:
    first = list(islice(records, OPENING_RECORDS))
    if not first:
        return iter(())
    reader = RowReader(Opening([record for _, record in first]), options)
    rows = reader.rows(chain(first, records))
    return in_input_order(rows) if options.text_only else grouped(rows)


class RowReader:
    def __init__(self, opening: Opening, options: ReadOptions) -> None:
        self.opening = opening
        self.options = options
        self.columns = find_columns(opening, options)
        self.vocabulary = Vocabulary(options.label_map)
        self.reads_labels = not options.text_only and options.label_column != NO_COLUMN

    def rows(self, records: Iterable[PlacedRecord]) -> Iterator[Row]:
        fields = self.columns.fields
        for place, given in records:
            record = {
                fields[name]: value
                for name, value in given.items()
                if value != "" and name in fields
            }
            try:
                if "text" not in record and not any(fields.get(name) == "text" for name in given):
                    raise InputError("it has no text")
                for name in self.columns.annotators:
                    yield from self.read(
                        record | {"annotator": name, "label": given.get(name)}, place
                    )
                if not self.columns.annotators:
                    yield from self.read(record, place)
            except InputError as error:
                raise InputError(f"{place}: {error}") from error
        if self.vocabulary.unknown:
            raise self.opening.ask(self.vocabulary.complaint(), list(self.vocabulary.unknown))

    def read(self, record: Record, place: str) -> list[Row]:
        text = as_text(record.get("text"))
        source = as_text(record.get("source")).lower()
        source = source if source in SOURCES else "person"
        annotator = as_text(record.get("annotator")).strip()
        label = None
        if self.reads_labels and source not in MACHINE_SOURCES:
            label = self.label(record, text, annotator, source, place)
        if not text or text.isspace():
            if label:
                raise InputError("it has a label but no text")
            return []

        voter = None
        if label or annotator or source != "person":
            voter = (annotator, source, as_text(record.get("round")))
        kind = as_text(record.get("kind"))
        row = Row(
            paper_name(record),
            text,
            as_text(record.get("section")),
            kind if kind in KINDS else "body",
            as_number(record.get("paragraph")),
            as_number(record.get("sentence")),
            voter,
            label,
        )
        rows = split_row(row) if self.options.split else [row]
        for each in rows:
            limits.check_sentence(each.text)
        return rows

    def label(
        self, record: Record, text: str, annotator: str, source: str, place: str
    ) -> ParsedLabel | None:
        choice, hedges = read_verdict(record, text, self.vocabulary, place)
        if choice is None:
            return None
        return ParsedLabel(
            choice,
            annotator or self.options.annotator,
            hedges,
            source,
            round=as_text(record.get("round")),
            rule=as_text(record.get("rule")),
            note=as_text(record.get("note")),
            unsure=understood(as_text(record.get("unsure"))) == SPEC,
            time=as_time(record.get("time")),
            cues_marked=bool(hedges)
            or (choice == NSPEC and ("cues" in record or "spans" in record)),
        )


def paper_name(record: Record) -> PaperName:
    doi = as_text(record.get("doi"))
    pmid = as_text(record.get("pmid"))
    pmcid = as_text(record.get("pmcid"))
    key = as_text(record.get("doc")) or pmcid or doi or (pmid and f"PMID{pmid}")
    return key, as_text(record.get("title")), doi, pmid, pmcid


def split_row(row: Row) -> list[Row]:
    spans = split(row.text)
    label = row.label
    if label and label.label == SPEC and not label.hedges and len(spans) > 1:
        raise InputError(
            f"it is labelled hedged, with no cue to say in which of its {len(spans)} sentences: "
            f"leave out --split, or the labels (--label-column {NO_COLUMN})"
        )
    rows = []
    for start, end in spans:
        part = label
        if label and label.hedges:
            hedges = marks.within(label.hedges, start, end)
            part = replace(label, label=label.label if hedges else NSPEC, hedges=hedges)
        rows.append(
            row._replace(text=row.text[start:end], position=None, label=part, continues=bool(rows))
        )
    return rows


def as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        if "\0" in value:
            raise InputError("it holds a NUL character")
        return value
    if isinstance(value, list | dict):
        raise InputError(f"{str(value)[:40]} stands where text is expected")
    return cell_text(value)


def as_number(value: Any) -> int | None:
    """Other people's tables use these names too, so anything else is passed over."""
    if isinstance(value, str) and value.isdecimal() and len(value) < 10:
        return int(value)
    return value if isinstance(value, int) and 0 <= value < 10**9 else None


def as_time(value: Any) -> datetime | None:
    if not isinstance(value, str):
        return None
    try:
        time = datetime.fromisoformat(value)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
