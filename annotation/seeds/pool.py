"""A project's features: built once for each state of its corpus, and shared by its runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

import numpy as np
from django.core.files.storage import default_storage

from annotation.jobs.running import Work
from annotation.models import Project, Sentence
from annotation.storage import project_folder
from learner.medlock.features import Features
from learner.medlock.seeds import Seeds


@dataclass(frozen=True)
class Corpus:
    """Every sentence that may be learned from: none of a test paper, nor a copy of one."""

    features: Features
    sentence_ids: np.ndarray
    """The id of each row of the features, rising."""

    def rows_of(self, sentence_ids: Iterable[int] | np.ndarray) -> np.ndarray:
        """Sentences that are gone, or may no longer be learned from, are left out."""
        return np.flatnonzero(np.isin(self.sentence_ids, np.fromiter(sentence_ids, np.int64)))

    def labelled(self, hedged_by_id: dict[int, bool]) -> Seeds:
        spec = self.rows_of(id for id, hedged in hedged_by_id.items() if hedged)
        return Seeds(spec, self.rows_of(id for id, hedged in hedged_by_id.items() if not hedged))


def training_corpus(work: Work) -> Corpus:
    work.update(message="Reading the sentences")
    sentences = Sentence.objects.for_training(work.project)
    ids = np.sort(np.fromiter(sentences.values_list("id", flat=True), np.int64))
    try:
        return Corpus(Features.load(cache_path(work.project, ids)), ids)
    except FileNotFoundError:
        pass

    # The ids are read again with the texts, since papers may have come or gone meanwhile.
    text_of = dict(sentences.values_list("id", "text").iterator())
    ids = np.sort(np.fromiter(text_of, np.int64))
    features = Features.build(
        [text_of[id] for id in ids.tolist()],
        lambda done: work.progress(done, 1, "Finding the words of each sentence"),
    )
    keep(features, cache_path(work.project, ids))
    return Corpus(features, ids)


def cache_path(project: Project, sentence_ids: np.ndarray) -> Path:
    """A sentence never changes, so the same ids mean the same features."""
    digest = sha256(sentence_ids.tobytes()).hexdigest()
    return Path(default_storage.path(f"{project_folder(project.id)}/cache/features/{digest}.npz"))


def keep(features: Features, path: Path) -> None:
    """It takes the place of older features, and no other job can find it half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for older in path.parent.glob("*.npz"):
        older.unlink(missing_ok=True)
    unfinished = path.with_name(uuid4().hex)
    try:
        with unfinished.open("wb") as file:
            features.save(file)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
