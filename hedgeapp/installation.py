"""The database is created and kept up to date by whichever command uses it first."""

import fcntl
import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from learner.errors import InputError

log = logging.getLogger(__name__)


def prepare_database() -> None:
    with (settings.HOME / "migrating").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"the database cannot be opened: {cause}") from error
        applied = executor.loader.applied_migrations
        if any(key not in executor.loader.graph.nodes for key in applied if key[0] == "annotation"):
            raise InputError("this database was written by a newer Hedgeapp; upgrade to open it")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if applied and connection.vendor == "sqlite":
            copy_before_migrating()
        call_command("migrate", verbosity=0, skip_checks=True)


def copy_before_migrating() -> None:
    path = settings.HOME / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    log.info("Upgrading the database. A copy of it as it was is in %s", path)


def run_django_command(arguments: list[str]) -> None:
    django.setup()
    name = arguments[0]
    if name != "help" and name not in get_commands():
        raise InputError(f"there is no command {name!r}; `hedgeapp --help` lists them")
    if name not in ("check", "help", "makemigrations", "showmigrations"):
        prepare_database()
    execute_from_command_line(["hedgeapp", *arguments])
