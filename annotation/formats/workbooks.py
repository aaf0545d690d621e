"""The cells of Excel and OpenDocument workbooks, as text."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from annotation.formats import limits
from learner.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP = b"PK\x03\x04"
SIGNATURES = (ZIP, b"\xd0\xcf\x11\xe0")
FORMULA_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"})
FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]{1,7})(\d{1,10})["'][^/>]{0,200}>""")


def sheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and rows of each visible sheet that holds anything."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(ZIP):
            check_extent(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                if sheet.start is not None:
                    yield about.name, sheet_rows(sheet)
    except InputError:
        raise
    except (CalamineError, ValueError, RuntimeError, OverflowError) as error:
        raise InputError(f"it cannot be read as a workbook ({error})") from error


def check_extent(data: bytes) -> None:
    """One stray cell in the far corner would take all the memory there is."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    for part in archive.infolist():
        last_column, last_row = (0, b""), 0
        for cell in FILLED_CELL.finditer(archive.read(part)):
            last_column = max(last_column, (len(cell[1]), cell[1].upper()))
            last_row = max(last_row, int(cell[2]))
        letters = last_column[1]
        width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
        if width * last_row > limits.WORKBOOK_CELLS:
            raise InputError(
                f"a sheet reaches cell {letters.decode()}{last_row}, and the limit is "
                f"{limits.WORKBOOK_CELLS:,} cells: clear any stray ones, or save it as CSV"
            )


def sheet_rows(sheet: "CalamineSheet") -> Iterator[list[str]]:
    """A cell that is merged down over several rows, such as a paper's name, counts in each."""
    first_column = sheet.start[1] if sheet.start else 0
    merges = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merges[top].append((left - first_column, bottom))
    carried: dict[int, tuple[str, int]] = {}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows):
        cells = [cell_text(cell) for cell in row]
        for column, (text, bottom) in carried.items():
            if number <= bottom:
                cells[column] = text
        for column, bottom in merges.get(number, ()):
            if 0 <= column < len(cells):
                carried[column] = cells[column], bottom
        yield cells


def cell_text(cell: object) -> str:
    """A spreadsheet holds the identifier 123 as 123.0, and `#N/A` as an error with a value."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(getattr(cell, "value", cell))
