"""Gathers rows into sentences and papers, in little memory however long the file is."""

import pickle
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import fields
from itertools import chain, count, groupby, islice, starmap
from operator import attrgetter

from annotation.formats import limits
from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence

PaperName = tuple[str, str, str, str, str]
"""Key, title, DOI, PMID and PMCID."""
Voter = tuple[str, str, str]
"""Annotator, source and round: each labels a sentence once."""
Row = tuple[PaperName, Voter | None, ParsedSentence]

HELD_ROWS = 20_000

label_values = attrgetter(*(field.name for field in fields(ParsedLabel)))


def in_input_order(rows: Iterable[Row]) -> Iterator[ParsedPaper]:
    """A sentence for every row. A paper comes again if its rows do."""
    for _, run in groupby(rows, key=lambda row: row[0][0]):
        while batch := list(islice(run, limits.PART_SENTENCES)):
            yield ParsedPaper(*batch[0][0], sentences=[sentence for _, _, sentence in batch])


def grouped(rows: Iterable[Row]) -> Iterator[ParsedPaper]:
    """Reads every row before it gives a paper, so a bad row means that nothing is imported."""
    with closing(sqlite3.connect("", check_same_thread=False)) as shelf:
        shelf.execute("create table batch (paper text, rows blob)")
        shelf.execute("create index by_paper on batch (paper)")
        voters = set()
        held: dict[str, list[Row]] = defaultdict(list)
        for number, row in enumerate(rows, 1):
            held[row[0][0]].append(row)
            voters.add(row[1])
            if number % HELD_ROWS == 0:
                batches = zip(held, map(packed, held.values()), strict=True)
                shelf.executemany("insert into batch values (?, ?)", batches)
                held.clear()

        several_voters = len(voters - {None}) > 1
        for (key,) in shelf.execute("select paper from batch group by paper order by min(rowid)"):
            found = shelf.execute("select rows from batch where paper = ? order by rowid", [key])
            shelved = chain.from_iterable(starmap(unpacked, found))
            yield from parts(chain(shelved, held.pop(key, ())), several_voters)
        for batch in held.values():
            yield from parts(iter(batch), several_voters)


def packed(rows: list[Row]) -> bytes:
    """Plain tuples are pickled many times faster than dataclasses."""
    values = [
        (
            voter,
            (each.text, each.section, each.kind, each.paragraph),
            each.labels and label_values(each.labels[0]),
            each.position,
        )
        for _, voter, each in rows
    ]
    return pickle.dumps((rows[0][0], values))


def unpacked(batch: bytes) -> list[Row]:
    paper, values = pickle.loads(batch)
    return [
        (paper, voter, ParsedSentence(*about, label and (ParsedLabel(*label),), position))  # type: ignore[call-arg]
        for voter, about, label, position in values
    ]


def parts(rows: Iterator[Row], several_voters: bool) -> Iterator[ParsedPaper]:
    """One paper's rows. Only those of several voters must all be held, to be matched."""
    first = next(rows)
    key, title, *_ = name = first[0]
    rows = chain([first], rows)
    sentences = iter(matched(rows)) if several_voters else (sentence for _, _, sentence in rows)
    for number in count(1):
        batch = list(islice(sentences, limits.PART_SENTENCES))
        if not batch:
            return
        positions = {sentence.position for sentence in batch}
        if None not in positions and len(positions) == len(batch):
            batch.sort(key=attrgetter("position"))
        if number == 1:
            yield ParsedPaper(*name, sentences=batch)
        else:
            # Without the identifiers, a later part is not taken for a copy of the first.
            yield ParsedPaper(key and f"{key} ({number})", title, sentences=batch)


def matched(rows: Iterable[Row]) -> list[ParsedSentence]:
    """Where a text is repeated, each voter's first row is one sentence, their second another."""
    sentences: dict[object, ParsedSentence] = {}
    turns: dict[object, int] = {}
    for number, (_, voter, row) in enumerate(rows):
        if voter is None:
            sentences[number] = row
            continue
        turn = (row.text, row.position, voter)
        turns[turn] = taken = turns.get(turn, 0) + 1
        sentence = sentences.setdefault((row.text, row.position, taken), row)
        if sentence is not row:
            sentence.labels += row.labels
    return list(sentences.values())
