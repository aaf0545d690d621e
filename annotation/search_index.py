"""SQLite's full-text index is filled by hand, a batch at a time: a trigger halves import speed.

PostgreSQL keeps its own index current.
"""

from django.db import connection


def index_sentences(first_id: int, last_id: int) -> None:
    _on_sqlite(
        "INSERT INTO sentence_search (rowid, text, project_id) "
        "SELECT id, text, project_id FROM annotation_sentence WHERE id BETWEEN %s AND %s",
        [first_id, last_id],
    )


def unindex_sentences(paper_id: int, first_id: int, last_id: int) -> None:
    """Call in the transaction that deletes them, before it does."""
    _on_sqlite(
        "INSERT INTO sentence_search (sentence_search, rowid, text, project_id) "
        "SELECT 'delete', id, text, project_id FROM annotation_sentence "
        "WHERE +paper_id = %s AND id BETWEEN %s AND %s",
        [paper_id, first_id, last_id],
    )


def rebuild_index() -> None:
    _on_sqlite("INSERT INTO sentence_search (sentence_search) VALUES ('rebuild')", [])


def drop_index() -> None:
    _on_sqlite("DROP TABLE IF EXISTS sentence_search", [])


def _on_sqlite(sql: str, parameters: list[int]) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
