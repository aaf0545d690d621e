"""Works out which column of a table, or key of JSON records, holds which field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annotation.formats.labels import WORDS, plain_form, understood
from annotation.formats.options import NO_COLUMN, ReadOptions
from annotation.formats.parsed import Question, UnclearFileError
from learner.hedges import NSPEC, SPEC

Record = Mapping[str, Any]

PREVIEW_ROWS = 5
TEXT_NAMES = ("text", "sentence", "sentences", "sentencetext", "statement", "abstract", "content")
NAMES = {
    "text": TEXT_NAMES,
    "label": (
        *("label", "labels", "cats", "class", "hedged", "ishedged", "hedge", "hedging"),
        *("spec", "isspec", "speculative", "isspeculative", "uncertain", "isuncertain"),
    ),
    "doc": ("doc", "docid", "document", "documentid", "paper", "paperid", "article", "articleid"),
    "annotator": (
        "annotator",
        "annotatorid",
        "_annotatorid",
        "_sessionid",
        "rater",
        "coder",
        "user",
    ),
    "note": ("note", "notes", "comment"),
    "time": ("time", "updatedat"),
    "spans": ("spans", "entities"),
    "split_cues": ("splitcues",),
    **{
        field: (field,)
        for field in (
            *("title", "doi", "pmid", "pmcid", "section", "kind", "paragraph", "sentence"),
            *("source", "round", "rule", "unsure", "cues", "scopes", "score", "answer", "accept"),
        )
    },
}


@dataclass(slots=True)
class Columns:
    fields: dict[str, str]
    """From a column's name to its field in the sentence record."""
    annotators: list[str]
    """Columns that each hold one person's labels."""


class Opening:
    """The first records of a file."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.names = list(dict.fromkeys(name for record in records for name in record))

    def ask(
        self, message: str, unknown_labels: Sequence[str] = (), lacks_text: bool = False
    ) -> UnclearFileError:
        preview = [
            ["" if record.get(name) is None else str(record[name])[:200] for name in self.names]
            for record in self.records[:PREVIEW_ROWS]
        ]
        return UnclearFileError(
            message, Question(self.names, preview, list(unknown_labels), lacks_text)
        )

    def listed(self) -> str:
        return ", ".join(repr(name[:40]) for name in self.names[:12])

    def named(self, choice: str) -> str:
        for name in (choice, *self.names):
            if name in self.names and plain_form(name) == plain_form(choice):
                return name
        if choice.isdecimal() and len(choice) < 6 and 1 <= int(choice) <= len(self.names):
            return self.names[int(choice) - 1]
        raise self.ask(f"there is no column {choice!r}, only {self.listed()}")

    def values(self, name: str) -> set[str]:
        cells = (record.get(name) for record in self.records)
        return {str(cell).strip() for cell in cells if cell is not None} - {""}


def find_columns(opening: Opening, options: ReadOptions) -> Columns:
    chosen = {
        "text": options.text_column,
        "label": NO_COLUMN if options.text_only else options.label_column,
        "doc": options.doc_column,
        "annotator": NO_COLUMN if options.text_only else options.annotator_column,
    }
    annotators = []
    if "," in chosen["label"] and chosen["label"] not in opening.names:
        annotators = [opening.named(name) for name in chosen["label"].split(",")]
        chosen["label"] = NO_COLUMN
    fields = {
        opening.named(choice): field
        for field, choice in chosen.items()
        if choice not in {"", NO_COLUMN}
    }
    forms = {plain_form(name): name for name in reversed(opening.names) if name not in annotators}
    for field, aliases in NAMES.items():
        if not chosen.get(field):
            # A JSON key may first occur far down the file, so the field's own name always counts.
            found = (forms[alias] for alias in aliases if alias in forms)
            fields.setdefault(next((name for name in found if name not in fields), field), field)

    present = {field for name, field in fields.items() if name in opening.names}
    if "text" not in present:
        if opening.names != ["1"]:
            raise opening.ask(
                f"none of the columns ({opening.listed()}) is called text or sentence: "
                "name the one with the text, with --text-column",
                lacks_text=True,
            )
        fields["1"] = "text"
    if not chosen["label"] and not present & {"label", "accept", "spans"}:
        annotators = label_columns(opening, [name for name in opening.names if name not in fields])
        if len(annotators) == 1:
            fields[annotators.pop()] = "label"
    return Columns(fields, annotators)


def label_columns(opening: Opening, candidates: list[str]) -> list[str]:
    """Words such as "hedged" give a column away. Ones and zeros could mean anything."""
    found = []
    for name in candidates:
        values = opening.values(name)
        words = sum(plain_form(value) in WORDS for value in values)
        if words and 2 * words >= len(values):
            found.append(name)
        elif set(map(understood, values)) == {SPEC, NSPEC} and len(opening.records) > len(values):
            raise opening.ask(
                f"column {name!r} may hold labels: name it with --label-column, "
                f"or say that there are none with --label-column {NO_COLUMN}"
            )
    return found
