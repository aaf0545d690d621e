"""Reads sentence records, whether they come from JSON or from a table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from annotation.formats import limits, marks
from annotation.formats.batches import Batch
from annotation.formats.columns import Opening, find_columns
from annotation.formats.grouping import PaperName, Row, Voter, grouped, in_input_order
from annotation.formats.labels import Vocabulary, understood
from annotation.formats.options import NO_COLUMN, ReadOptions
from annotation.formats.parsed import MACHINE_SOURCES, ParsedLabel, ParsedPaper, ParsedSentence
from annotation.formats.verdicts import VERDICT_FIELDS, read_verdict
from annotation.formats.workbooks import FORMULA_ERRORS
from learner.errors import InputError
from learner.hedges import NSPEC, SPEC, Hedge
from learner.splitter import split

KINDS = {kind: kind for kind in ("title", "heading", "body", "caption")}
SOURCES = {source: source for source in ("gold", *MACHINE_SOURCES)}
NOBODY = ("", "person", "")


def read_batches(batches: Iterator[Batch], options: ReadOptions) -> Iterator[ParsedPaper]:
    first = next(batches, None)
    if first is None:
        return iter(())
    records = [first.record(index) for index in range(len(first.places))]
    rows = RowReader(Opening(records), options).rows(chain([first], batches))
    return in_input_order(rows) if options.text_only else grouped(rows)


class RowReader:
    def __init__(self, opening: Opening, options: ReadOptions) -> None:
        self.opening = opening
        self.options = options
        self.columns = find_columns(opening, options)
        self.vocabulary = Vocabulary(options.label_map)
        self.paragraphs = count()

    def rows(self, batches: Iterable[Batch]) -> Iterator[Row]:
        fields = self.columns.fields
        for given in batches:
            known = {fields[name]: cells for name, cells in given.columns.items() if name in fields}
            for name in self.columns.annotators:
                own = {"annotator": [name] * len(given.places), "label": given.values(name)}
                yield from self.read(Batch(given.places, known | own))
            if not self.columns.annotators:
                yield from self.read(Batch(given.places, known))
        if self.vocabulary.unknown:
            raise self.opening.ask(self.vocabulary.complaint(), list(self.vocabulary.unknown))

    def read(self, batch: Batch) -> Iterator[Row]:
        texts = batch.texts("text")
        if None in batch.values("text"):
            raise InputError(f"{batch.places[batch.values('text').index(None)]}: it has no text")
        if lost := FORMULA_ERRORS.intersection(texts):
            place = batch.places[texts.index(min(lost))]
            raise InputError(f"{place}: a spreadsheet has replaced its text with {min(lost)}")
        sources = [SOURCES.get(str(source).lower(), "person") for source in batch.values("source")]
        annotators = map(str.strip, batch.texts("annotator"))
        voters = list(zip(annotators, sources, batch.texts("round"), strict=True))
        sentences = map(
            ParsedSentence,
            texts,
            batch.texts("section"),
            [KINDS.get(str(kind), "body") for kind in batch.values("kind")],
            [next(self.paragraphs) if n is None else n for n in batch.numbers("paragraph")],
            self.labels(batch, texts, voters),
            batch.numbers("sentence"),
        )
        rows = zip(batch.places, paper_names(batch), voters, sentences, strict=True)
        for place, paper, voter, sentence in rows:
            cast_by = voter if sentence.labels or voter != NOBODY else None
            is_plain = sentence.text.strip() and len(sentence.text) <= limits.SENTENCE_CHARACTERS
            if is_plain and not self.options.split:
                yield paper, cast_by, sentence
            else:
                yield from ((paper, cast_by, each) for each in self.checked(sentence, place))

    def checked(self, row: ParsedSentence, place: str) -> list[ParsedSentence]:
        """The sentences of a row that is blank, too long, or to be split."""
        try:
            if row.labels and not row.text.strip():
                raise InputError("it has a label but no text")
            sentences = split_row(row) if self.options.split or not row.text.strip() else [row]
            for sentence in sentences:
                limits.check_sentence(sentence.text)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
        return sentences

    def labels(
        self, batch: Batch, texts: list[str], voters: list[Voter]
    ) -> list[tuple[ParsedLabel, ...]]:
        found: list[tuple[ParsedLabel, ...]] = [()] * len(texts)
        said = {field: batch.columns[field] for field in VERDICT_FIELDS if field in batch.columns}
        if not said or self.options.text_only or self.options.label_column == NO_COLUMN:
            return found

        unsure = [bool(each) and understood(each) == SPEC for each in batch.texts("unsure")]
        remarks = zip(
            batch.texts("rule"), batch.texts("note"), unsure, batch.times("time"), strict=True
        )
        marks_cues = "cues" in said or "spans" in said
        verdicts = self.verdicts(Batch(batch.places, said), texts, voters)
        for index, (verdict, voter, remark) in enumerate(
            zip(verdicts, voters, remarks, strict=True)
        ):
            choice, hedges = verdict
            if choice:
                annotator, source, round_name = voter
                marked = bool(hedges) or (marks_cues and choice == NSPEC)
                name = annotator or self.options.annotator
                found[index] = (
                    ParsedLabel(choice, name, hedges, source, None, round_name, *remark, marked),
                )
        return found

    def verdicts(
        self, said: Batch, texts: list[str], voters: list[Voter]
    ) -> Iterator[tuple[str | None, tuple[Hedge, ...]]]:
        """Most rows have a familiar word or nothing, and no marks. The rest are read in full."""
        others = [said.values(field) for field in VERDICT_FIELDS if field != "label"]
        says_more = map(any, zip(*others, strict=True))
        for index, (word, more) in enumerate(zip(said.values("label"), says_more, strict=True)):
            if voters[index][1] in MACHINE_SOURCES or (not more and word in (None, "")):
                yield None, ()
            elif not more and (meaning := self.vocabulary.known.get(str(word))) in (SPEC, NSPEC):
                yield meaning, ()
            else:
                place = said.places[index]
                try:
                    yield read_verdict(said.record(index), texts[index], self.vocabulary, place)
                except InputError as error:
                    raise InputError(f"{place}: {error}") from error


def paper_names(batch: Batch) -> list[PaperName]:
    columns = map(batch.texts, ("doc", "title", "doi", "pmid", "pmcid"))
    return [
        (doc or pmcid or doi or (pmid and f"PMID{pmid}") or title, title, doi, pmid, pmcid)
        for doc, title, doi, pmid, pmcid in zip(*columns, strict=True)
    ]


def split_row(row: ParsedSentence) -> list[ParsedSentence]:
    spans = split(row.text)
    return [
        replace(
            row,
            text=row.text[start:end],
            position=None,
            labels=tuple(share_of(label, start, end, len(spans)) for label in row.labels),
        )
        for start, end in spans
    ]


def share_of(label: ParsedLabel, start: int, end: int, sentences: int) -> ParsedLabel:
    if label.hedges:
        hedges = marks.within(label.hedges, start, end)
        return replace(label, label=label.label if hedges else NSPEC, hedges=hedges)
    if label.label == SPEC and sentences > 1:
        raise InputError(
            f"it is labelled hedged, with no cue to say in which of its {sentences} sentences: "
            f"leave out --split, or the labels (--label-column {NO_COLUMN})"
        )
    return label
