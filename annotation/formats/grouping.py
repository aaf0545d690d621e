"""Gathers rows into sentences and papers, with memory to spare however long the file is."""

import pickle
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, count, groupby, islice
from typing import NamedTuple

from annotation.formats import limits
from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence

PaperName = tuple[str, str, str, str, str]
"""Key, title, DOI, PMID and PMCID."""

HELD_ROWS = 50_000


class Row(NamedTuple):
    paper: PaperName
    text: str
    section: str
    kind: str
    paragraph: int | None
    position: int | None
    voter: tuple[str, str, str] | None
    """Annotator, source and round: each labels a sentence once. None if the row is nobody's."""
    label: ParsedLabel | None
    continues: bool = False
    """It was split from the same row as the one before."""


def in_input_order(rows: Iterable[Row]) -> Iterator[ParsedPaper]:
    """A sentence for every row. A paper comes again if its rows do."""
    for _, run in groupby(rows, key=lambda row: row.paper[0]):
        yield from parts(([row] for row in run), numbered=False)


def grouped(rows: Iterable[Row]) -> Iterator[ParsedPaper]:
    """Reads every row before it gives a paper, so a bad row means that nothing is imported."""
    with closing(sqlite3.connect("", check_same_thread=False)) as shelf:
        shelf.execute("create table batch (paper text, rows blob)")
        shelf.execute("create index by_paper on batch (paper)")
        voters = set()
        held: dict[str, list[Row]] = defaultdict(list)
        for number, row in enumerate(rows, 1):
            held[row.paper[0]].append(row)
            voters.add(row.voter)
            if number % HELD_ROWS == 0:
                batches = ((key, pickle.dumps(batch)) for key, batch in held.items())
                shelf.executemany("insert into batch (paper, rows) values (?, ?)", batches)
                held.clear()

        shelved = shelf.execute("select paper from batch group by paper order by min(rowid)")
        for (key,) in shelved:
            found = shelf.execute("select rows from batch where paper = ? order by rowid", [key])
            earlier = chain.from_iterable(pickle.loads(batch) for (batch,) in found)
            yield from parts(sentences_of(chain(earlier, held.pop(key, ())), len(voters - {None})))
        for batch in held.values():
            yield from parts(sentences_of(batch, len(voters - {None})))


def sentences_of(rows: Iterable[Row], voters: int) -> Iterator[list[Row]]:
    """The rows of each sentence. Only several voters' rows must be held to be matched."""
    remaining = iter(rows)
    while batch := list(islice(remaining, None if voters > 1 else limits.PART_SENTENCES)):
        sentences = matched(batch) if voters > 1 else [[row] for row in batch]
        positions = {rows[0].position for rows in sentences}
        if None not in positions and len(positions) == len(sentences):
            sentences.sort(key=lambda rows: rows[0].position or 0)
        yield from sentences


def matched(rows: list[Row]) -> list[list[Row]]:
    """Where a text is repeated, each voter's first row is one sentence, their second another."""
    sentences: dict[object, list[Row]] = {}
    turns: Counter[object] = Counter()
    for number, row in enumerate(rows):
        if row.voter is None:
            sentences[number] = [row]
            continue
        turn = (row.text, row.position, row.voter)
        turns[turn] += 1
        sentences.setdefault((row.text, row.position, turns[turn]), []).append(row)
    return list(sentences.values())


def parts(sentences: Iterator[list[Row]], numbered: bool = True) -> Iterator[ParsedPaper]:
    for number in count(1):
        batch = list(islice(sentences, limits.PART_SENTENCES))
        if not batch:
            return
        paper = ParsedPaper(*batch[0][0].paper)
        if number > 1 and numbered:
            # Without the identifiers, a later part is not taken for a copy of the first.
            paper = ParsedPaper(paper.key and f"{paper.key} ({number})", paper.title)
        paragraph = -1
        for rows in batch:
            first = rows[0]
            if first.paragraph is not None:
                paragraph = first.paragraph
            elif not first.continues or paragraph < 0:
                paragraph += 1
            labels = tuple([row.label for row in rows if row.label])
            paper.sentences.append(
                ParsedSentence(first.text, first.section, first.kind, paragraph, labels)
            )
        yield paper
