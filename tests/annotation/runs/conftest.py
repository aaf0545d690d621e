import pytest

from tests.annotation.runs.projects import add_gold, add_seeds, finished_run


@pytest.fixture
def gold(project):
    return add_gold(project)


@pytest.fixture
def run(curator, gold):
    add_seeds(curator)
    return finished_run(curator.project, gold=gold)


@pytest.fixture
def client(client_of, curator):
    return client_of(curator)
