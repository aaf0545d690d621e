"""Files into a project, and records out of it."""

import io
import json

from django.db import connection

from annotation.corpus.storing import store_papers
from annotation.export.papers import Exporter
from annotation.export.selection import Selection
from annotation.formats.options import ReadOptions
from annotation.formats.reading import read_stream
from annotation.formats.writing import write
from annotation.models import Paper, Sentence
from tests.sample_files import jats

TITLE = "Dpp signalling shapes the wing disc of the fly"
BODY = [
    "Dpp may bind Tkv in the posterior compartment.",
    "We measured the gradient in forty wing discs.",
    "Clones that lack Mad grow slowly and are lost.",
]


def article(sentences=BODY, doi="10.5555/wing", title=TITLE):
    identifier = f'<article-id pub-id-type="doi">{doi}</article-id>' if doi else ""
    front = f"{identifier}<title-group><article-title>{title}</article-title></title-group>"
    return jats(f"<p>{' '.join(sentences)}</p>", front)


def parsed(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_stream(name, io.BytesIO(data), ReadOptions(**options))


def ingest(project, name, content, **options):
    return store_papers(project, parsed(name, content, **options), name)


def exported(project, format="jsonl", **selection):
    return b"".join(write(format, Exporter(project, Selection(**selection)).papers()))


def records(project, *fields, **selection):
    found = [json.loads(line) for line in exported(project, **selection).splitlines()]
    return [tuple(map(each.get, fields)) for each in found] if fields else found


def texts(project):
    sentences = Sentence.objects.of(project).order_by("paper", "position")
    return list(sentences.values_list("text", flat=True))


def assert_no_leftovers():
    """No paper is half written, and the search index holds the stored sentences and no others."""
    assert not Paper.objects.filter(imported=None).exists()
    for paper in Paper.objects.all():
        assert paper.sentences.count() == paper.sentence_count
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO sentence_search (sentence_search, rank) VALUES ('integrity-check', 1)"
            )
