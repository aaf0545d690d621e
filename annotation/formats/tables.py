"""Rows of text from CSV, TSV and workbooks, as people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike

from annotation.formats import limits, workbooks
from annotation.formats.columns import TEXT_NAMES
from annotation.formats.decoding import Text
from annotation.formats.labels import plain_form, understood
from annotation.formats.parsed import BadFile
from annotation.formats.sources import UNREADABLE, Source, bad_file, sources_at
from learner.errors import InputError
from learner.hedges import NSPEC

NumberedRow = tuple[int, list[str]]

DELIMITERS = ",\t;|"
OPENING_ROWS = 50
DELIMITER_HINT = re.compile(r'"?sep=(.)"?\s*')
OPEN_QUOTE = "a quote is opened and never closed"
FORMULA_STARTS = "=+-@"

csv.field_size_limit(limits.LINE_CHARACTERS)


@dataclass(slots=True)
class Table:
    header: list[str]
    """Without a header row, the columns' numbers."""
    rows: Iterator[NumberedRow]
    """Numbered as a spreadsheet shows them, each as wide as the header. None is empty."""
    sheet: str = ""


@contextmanager
def open_table(path: str | PathLike[str]) -> Iterator[Table]:
    """The first table in a file. An `InputError` raised inside gains the file's name."""
    sources = sources_at(path, lambda size: None)
    source = next(sources, None) or BadFile(str(path), "it holds no files")
    if isinstance(source, BadFile):
        raise InputError(str(source))
    try:
        is_workbook = source.head.startswith(workbooks.SIGNATURES)
        table = next(workbook_tables(source), None) if is_workbook else text_table(Text(source))
        if table is None or not table.header:
            raise InputError("it holds no rows")
        yield table
    except UNREADABLE as error:
        raise InputError(str(bad_file(source.name, error))) from error


def text_table(text: Text) -> Table:
    delimiter = find_delimiter(text.head)
    return with_header(delimited_rows(text.lines(), delimiter), delimiter)


def looks_like_table(head: str) -> bool:
    """For a file whose name does not say: is there a row of names, one of them for the text?"""
    return any(
        extent(cells) > 1
        and names_text(cells)
        and all(len(cell.split()) <= 3 and not cell.endswith((".", ",")) for cell in cells)
        for delimiter in DELIMITERS
        for cells in opening_cells(head, delimiter)[:10]
    )


def opening_cells(head: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
    return list(islice(filter(any, rows), OPENING_ROWS))


def find_delimiter(head: str) -> str:
    if (hint := DELIMITER_HINT.match(head)) and hint[1] in DELIMITERS:
        return hint[1]

    def fitness(delimiter: str) -> tuple[int, int]:
        rows = opening_cells(head, delimiter)
        header_width = next((len(cells) for cells in rows if names_text(cells)), 0)
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        return header_width, max(widths.values(), default=0)

    best = max(DELIMITERS, key=fitness)
    # Under a lone "text", commas belong to the sentences.
    return "\t" if fitness(best)[0] == 1 else best


def delimited_rows(lines: Iterable[str], delimiter: str) -> Iterator[NumberedRow]:
    line = ""
    reader = csv.reader(
        ((line := each) for each in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 0
    while True:
        number += 1
        first_line = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > first_line or line.count('"') % 2:
                raise InputError(f"row {number}: {OPEN_QUOTE}") from error
            cells = loosely_quoted(line, delimiter)
        if reader.line_num > first_line and swallows_rows(cells, delimiter):
            raise InputError(f"row {number}: {OPEN_QUOTE}")
        if number > 1 or not DELIMITER_HINT.fullmatch(line):
            yield number, cells


def swallows_rows(cells: list[str], delimiter: str) -> bool:
    """A later stray quote closed it: the cell's first line would end the row, label and all."""
    for index, cell in enumerate(cells):
        first_line, *others = cell.splitlines() or [""]
        rest_of_row = first_line.split(delimiter)[1:]
        if (
            others
            and index + 1 + len(rest_of_row) == len(cells)
            and any(map(understood, rest_of_row))
        ):
            return True
    return False


def loosely_quoted(line: str, delimiter: str) -> list[str]:
    """A typed row, in which a cell starts with a quoted word, or has spaces after its quotes."""
    between = re.escape(delimiter)
    cell = rf'(?:^|{between})(?: *"((?:[^"]|"")*+)" *(?={between}|$)|([^{between}]*))'
    found = re.findall(cell, line.rstrip("\r\n"))
    return [quoted.replace('""', '"') or bare for quoted, bare in found]


def workbook_tables(source: Source) -> Iterator[Table]:
    for sheet, rows in workbooks.sheets(source.read_whole()):
        table = with_header(enumerate(rows, 1))
        table.sheet = sheet
        yield table


def with_header(numbered: Iterable[NumberedRow], delimiter: str = "") -> Table:
    rows = (row for row in numbered if any(map(str.strip, row[1])))
    opening = list(islice(rows, OPENING_ROWS))
    if not opening:
        return Table([], iter(()))
    start = header_index([cells for _, cells in opening])
    first = opening[start][1]
    if not names_text(first) and any(map(is_data, first)):
        # Without a header, nothing tells a title from a short row, so no row is dropped.
        header = [""] * max(extent(cells) for _, cells in opening)
        body = opening
    else:
        header = [cell.strip() for cell in first]
        body = opening[start + 1 :]
        header = header[: max(extent(cells) for _, cells in opening[start:])]
    limits.check_columns(len(header))
    names = [name or str(number) for number, name in enumerate(header, 1)]
    return Table(names, fitted(chain(body, rows), header, delimiter))


def header_index(rows: list[list[str]]) -> int:
    """Titles and notes above the header are narrower than the table."""
    extents = Counter(map(extent, rows))
    usual = max(extents, key=lambda width: (extents[width], width))
    named = [index for index, cells in enumerate(rows) if names_text(cells)]
    wide = [index for index, cells in enumerate(rows) if extent(cells) >= usual]
    return next((index for index in named if index in wide), (named or wide)[0])


def extent(cells: list[str]) -> int:
    return max((number for number, cell in enumerate(cells, 1) if cell.strip()), default=0)


def names_text(cells: list[str]) -> bool:
    return any(len(cell) < 40 and plain_form(cell) in TEXT_NAMES for cell in cells)


def is_data(cell: str) -> bool:
    is_sentence = len(cell.split()) > 2 and cell.rstrip().endswith(".")
    return is_sentence or cell.strip() == NSPEC


def fitted(rows: Iterable[NumberedRow], header: list[str], delimiter: str) -> Iterator[NumberedRow]:
    width = len(header)
    for number, cells in rows:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        elif len(cells) > width:
            if delimiter and extent(cells) > width:
                raise InputError(
                    f"row {number} has {extent(cells)} cells and the header has {width}: "
                    f"put text that holds {delimiter!r} in quotes"
                )
            del cells[width:]
        if cells != header:
            yield number, cells


def needs_guard(text: str) -> bool:
    first = text.lstrip("'")[:1]
    return bool(first) and (first in FORMULA_STARTS or first.isspace() or text[-1].isspace())


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell, and `unguarded` from trimming it."""
    return f"'{text}" if text and needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and needs_guard(cell[1:]) else cell.strip()
