"""Inserts plain tuples, several times as fast as the ORM can."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

ROWS_A_TRANSACTION = 500

Item = TypeVar("Item")


def in_batches(items: Iterable[Item], size: int = ROWS_A_TRANSACTION) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[tuple[Any, ...]]
) -> None:
    """Values are as the database takes them. Columns that are not named get their defaults."""
    others = [
        field
        for field in model._meta.fields
        if field.column not in columns and not field.primary_key
    ]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    names = [
        connection.ops.quote_name(str(name)) for name in (*columns, *(f.column for f in others))
    ]
    table = f"{model._meta.db_table} ({', '.join(names)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + defaults)
        else:
            places = ", ".join(["%s"] * len(names))
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({places})", [row + defaults for row in rows]
            )
