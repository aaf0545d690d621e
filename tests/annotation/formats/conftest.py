import io

import pytest

from annotation.formats.options import ReadOptions
from annotation.formats.parsed import BadFile
from annotation.formats.reading import read_stream


@pytest.fixture(scope="session")
def outcome():
    """Everything that reading this content gives."""

    def outcome(content, name="file", **options):
        data = content.encode() if isinstance(content, str) else content
        return list(read_stream(name, io.BytesIO(data), ReadOptions(**options)))

    return outcome


@pytest.fixture(scope="session")
def read(outcome):
    def read(*arguments, **options):
        papers = outcome(*arguments, **options)
        assert [str(each) for each in papers if isinstance(each, BadFile)] == []
        return papers

    return read


@pytest.fixture(scope="session")
def sentences(read):
    return lambda *arguments, **options: [
        sentence for paper in read(*arguments, **options) for sentence in paper.sentences
    ]


@pytest.fixture(scope="session")
def texts(sentences):
    return lambda *arguments, **options: [each.text for each in sentences(*arguments, **options)]


@pytest.fixture(scope="session")
def labelled(sentences):
    """Each text, with what each annotator said of it."""
    return lambda *arguments, **options: [
        (each.text, {label.annotator: label.label for label in each.labels})
        for each in sentences(*arguments, **options)
    ]


@pytest.fixture(scope="session")
def refusal(outcome):
    def refusal(*arguments, **options):
        [bad] = outcome(*arguments, **options)
        assert isinstance(bad, BadFile)
        return bad

    return refusal
