import pytest

from benchmarks.data import DATA


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not DATA.is_dir():
        pytest.skip("needs the public corpora: name their folder in HEDGEAPP_DATA")
    return DATA
