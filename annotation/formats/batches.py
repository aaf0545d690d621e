"""Records in batches, column by column, which is several times faster than by row."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from annotation.formats import limits
from annotation.formats.columns import Record
from annotation.formats.marks import whole_number
from annotation.formats.tables import Table, unguarded
from annotation.formats.workbooks import cell_text
from learner.errors import InputError

PlacedRecord = tuple[str, Record]
"""A record with its place in the file, such as "line 7"."""

BATCH_ROWS = 250


@dataclass(slots=True)
class Batch:
    places: list[str]
    columns: dict[str, list[Any]]

    def record(self, index: int) -> Record:
        return {name: column[index] for name, column in self.columns.items()}

    def values(self, name: str) -> list[Any]:
        return self.columns.get(name) or [None] * len(self.places)

    def texts(self, name: str) -> list[str]:
        column = self.columns.get(name) or [""] * len(self.places)
        if set(map(type, column)) == {str} and "\0" not in "".join(column):
            return column
        return list(map(as_text, column, self.places))

    def numbers(self, name: str) -> list[int | None]:
        """Other people's tables use our names too, so what is no number is passed over."""
        if name not in self.columns:
            return self.values(name)
        column = self.columns[name]
        if set(map(type, column)) == {int} and min(column) >= 0 and max(column) < 10**9:
            return column
        return list(map(whole_number, column))

    def times(self, name: str) -> list[datetime | None]:
        return [as_time(value) if value else None for value in self.values(name)]


def table_batches(table: Table) -> Iterator[Batch]:
    names: dict[str, None] = {}
    for number, name in enumerate(table.header, 1):
        names[f"{name} ({number})" if name in names else name] = None
    row = f"sheet {table.sheet!r}, row" if table.sheet else "row"
    while rows := list(islice(table.rows, BATCH_ROWS)):
        columns = zip(*(cells for _, cells in rows), strict=True)
        places = [f"{row} {number}" for number, _ in rows]
        yield Batch(places, dict(zip(names, map(cleaned, columns), strict=False)))


def cleaned(cells: tuple[str, ...]) -> list[str]:
    return list(map(unguarded if "'" in "".join(cells) else str.strip, cells))


def record_batches(placed: Iterable[PlacedRecord]) -> Iterator[Batch]:
    remaining = iter(placed)
    while pairs := list(islice(remaining, BATCH_ROWS)):
        records = [record for _, record in pairs]
        layouts = dict.fromkeys(map(tuple, records))
        names = dict.fromkeys(name for layout in layouts for name in layout)
        limits.check_columns(len(names))
        columns = {name: [each.get(name) for each in records] for name in names}
        yield Batch([place for place, _ in pairs], columns)


def as_text(value: Any, place: str) -> str:
    if value is None:
        return ""
    if isinstance(value, list | dict):
        raise InputError(f"{place}: {str(value)[:40]} stands where text is expected")
    if "\0" in (text := cell_text(value)):
        raise InputError(f"{place}: it holds a NUL character")
    return text


def as_time(value: Any) -> datetime | None:
    try:
        time = datetime.fromisoformat(value)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, TypeError, OverflowError):
        return None
