"""Reads many decisions at once. The ORM's conversions would take longer than the figures."""

from functools import lru_cache
from typing import Any

import orjson
from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from learner.hedges import Hedge, hedges_from_json

HEDGES_AS_TEXT = Cast("hedges", TextField())


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """The rows of a `values_list`, as the database gives them."""
    with connection.cursor() as cursor:
        cursor.execute(*values.query.sql_with_params())
        return cursor.fetchall()


@lru_cache(maxsize=2**16)
def parsed_hedges(text: str) -> tuple[Hedge, ...]:
    return hedges_from_json(orjson.loads(text))
