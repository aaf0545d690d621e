"""A project's corpus made ready for teaching. It is read once a corpus version, and kept."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from pathlib import Path

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage

from annotation.jobs.running import Work
from annotation.models import Paper, Teaching
from annotation.review.listing import Listing, join_listings, read_batches
from annotation.sentences import texts_of
from annotation.storage import delete_folder, new_name, save_arrays, stored_arrays
from learner.cues.tokens import Tokens, tokenise
from learner.teaching.index import SentenceIndex


@dataclass(frozen=True)
class IndexedCorpus:
    listing: Listing
    index: SentenceIndex
    """The trainable rows of the listing."""
    ids: np.ndarray
    """The sentence id of each row of the index."""
    others: Tokens
    """The other rows, which are scored and never learned from."""


def indexed_corpus(work: Work, teaching: Teaching) -> IndexedCorpus:
    old, version = teaching.index_folder, work.project.corpus_version
    if old and teaching.index_version == version and default_storage.exists(old):
        return load(old)
    folder = build(work)
    with work.writing():
        Teaching.objects.filter(id=teaching.id).update(index_folder=folder, index_version=version)
    if old:
        delete_folder(old)
    return load(folder)


def build(work: Work) -> str:
    papers = Paper.objects.of(work.project)
    total = papers.sentence_total()
    listings: list[Listing] = []

    def trainable_texts() -> Iterator[str]:
        done = 0
        for listing, texts in read_batches(work.project, papers):
            work.progress(done, total, f"Reading the corpus once: {done:,} of {total:,} sentences")
            listings.append(listing)
            done += len(texts)
            yield from compress(texts, listing.trainable)

    buffer = io.BytesIO()
    SentenceIndex.build(trainable_texts()).save(buffer)
    folder = new_name(work.project.id, "cache")
    default_storage.save(f"{folder}/index.npz", File(buffer))
    save_arrays(f"{folder}/listing", vars(join_listings(listings)))
    return folder


@lru_cache(maxsize=2)
def load(folder: str) -> IndexedCorpus:
    listing = Listing(**stored_arrays(f"{folder}/listing"))
    index = SentenceIndex.load(Path(default_storage.path(f"{folder}/index.npz")))
    others = tokenise(texts_of(listing.ids[~listing.trainable]))
    return IndexedCorpus(listing, index, listing.ids[listing.trainable], others)
