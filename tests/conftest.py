"""One project with three standing people: `manager`, `curator` and `annotator`."""

import os
import shutil

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from annotation.models import Project, Role
from benchmarks.data import DATA
from benchmarks.databases import scratch_database
from benchmarks.installation import Installation
from tests.builders import add_member


def require_program(name):
    """A user's machine may lack a program, but CI must have them all."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"needs {name}, which is not installed")


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not DATA.is_dir():
        pytest.skip("needs the public corpora: name their folder in HEDGEAPP_DATA")
    return DATA


@pytest.fixture
def database(transactional_db, settings, tmp_path):
    """Transactions really commit, so jobs run (inline) just as they are asked for."""
    settings.MEDIA_ROOT = tmp_path / "files"
    yield
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO sentence_search (sentence_search) VALUES ('delete-all')")


@pytest.fixture
def project(database):
    return Project.objects.create(name="Wing discs")


@pytest.fixture
def manager(project):
    return add_member(project, "manager", Role.MANAGER)


@pytest.fixture
def curator(project):
    return add_member(project, "curator", Role.CURATOR)


@pytest.fixture
def annotator(project):
    return add_member(project, "annotator", Role.ANNOTATOR)


@pytest.fixture
def client_of(database):
    """`client_of(member)` is a test client logged in as that person."""

    def log_in(person):
        client = Client()
        client.force_login(person if isinstance(person, User) else person.user)
        return client

    return log_in


@pytest.fixture
def installation(tmp_path):
    """A real one, in processes of its own, on whichever database the suite is running on."""
    with scratch_database() as address, Installation(tmp_path / "home", DATABASE_URL=address) as it:
        yield it


def pytest_itemcollected(item):
    """`-m database` picks the tests whose result can depend on the database engine."""
    if {"database", "installation"} & set(item.fixturenames):
        item.add_marker("database")
