"""Asks the database's full-text index which sentences could hold the terms.

An index knows only letters and digits, and not their case, so the caller checks each candidate.
"""

import re
from collections.abc import Sequence

from django.db import connection

from annotation.models import Project
from annotation.reading.terms import Term, alike

# As in the index of migration 0002. Left to itself, PostgreSQL reads "dpp/tkv" as one word.
POSTGRES_WORDS = "to_tsvector('simple', regexp_replace(text, '[^A-Za-z0-9]+', ' ', 'g'))"
ASCII_WORD = re.compile("[A-Za-z0-9]+")

Condition = tuple[str, list[str]]


def candidates(
    project: Project, terms: Sequence[Term], after: int, limit: int
) -> list[tuple[int, str]]:
    """Ids and texts, in order of id, which costs the same however common the words are."""
    on_sqlite = connection.vendor == "sqlite"
    indexed = [term for term in terms if _is_indexed(term, on_sqlite)]
    values: list[str | int]
    if on_sqlite and indexed:
        wanted = " AND ".join(f"text: ({_any_phrase(term)})" for term in indexed)
        sql = "SELECT rowid, text FROM sentence_search WHERE sentence_search MATCH %s"
        sql += " AND rowid > %s ORDER BY rowid LIMIT %s"
        values = [f'project_id: "{project.id}" AND {wanted}', after, limit]
    else:
        conditions = [_any_words(term) for term in indexed]
        conditions = conditions or [_any_symbol(term, on_sqlite) for term in terms]
        sql = "SELECT id, text FROM annotation_sentence WHERE "
        sql += " AND ".join(f"({condition})" for condition, _ in conditions)
        sql += " AND project_id = %s AND id > %s ORDER BY id LIMIT %s"
        values = [*(value for _, own in conditions for value in own), project.id, after, limit]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def _is_indexed(term: Term, on_sqlite: bool) -> bool:
    if on_sqlite:
        return all(any(map(str.isalnum, synonym)) for synonym in term.synonyms)
    return all(map(ASCII_WORD.search, term.synonyms))


def _any_phrase(term: Term) -> str:
    quoted = (synonym.replace('"', '""') for synonym in term.synonyms)
    return " OR ".join(f'"{synonym}"' for synonym in quoted)


def _any_words(term: Term) -> Condition:
    choices = (" & ".join(ASCII_WORD.findall(synonym)) for synonym in term.synonyms)
    return f"{POSTGRES_WORDS} @@ to_tsquery('simple', %s)", [" | ".join(choices)]


def _any_symbol(term: Term, on_sqlite: bool) -> Condition:
    """With no word to look up, as in "%", every sentence is read for a first character."""
    firsts = "".join(alike(synonym[0]) for synonym in term.synonyms)
    characters = sorted({*firsts, *firsts.lower(), *firsts.upper()})
    holds = "instr(text, %s) > 0" if on_sqlite else "strpos(text, %s) > 0"
    return " OR ".join([holds] * len(characters)), characters
