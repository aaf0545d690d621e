"""Scratch databases on the PostgreSQL server that TEST_DATABASE_URL names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

SERVER = os.environ.get("TEST_DATABASE_URL", "")


@contextmanager
def scratch_database() -> Iterator[str]:
    """Its address or, with no server named, the empty string that selects SQLite."""
    if not SERVER:
        yield ""
        return
    name = f"hedgeapp_scratch_{uuid4().hex}"
    with psycopg.connect(SERVER, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
