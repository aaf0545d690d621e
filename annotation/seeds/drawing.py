"""The work of a draw: the pool, the seeds, and the patterns they start with."""

import io
from dataclasses import asdict, replace

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.jobs.running import Work
from annotation.models import Member, SeedDecision, SeedSet
from annotation.seeds.pool import training_corpus
from annotation.seeds.sets import Recipe
from annotation.sentences import texts_of
from annotation.storage import new_name
from learner.errors import InputError
from learner.medlock.sample import Sample
from learner.medlock.seeds import Seeds


def draw(work: Work, member: Member, recipe: Recipe) -> SeedSet:
    project = work.project
    project.refresh_from_db()
    frozen = timezone.now()
    sample = draw_sample(work, recipe)
    buffer = io.BytesIO()
    sample.save(buffer)
    sample_file = default_storage.save(f"{new_name(project.id, 'seeds')}.npz", File(buffer))

    with work.writing():
        seed_set = project.seed_sets.create(
            drawn_by=member,
            recipe=asdict(recipe),
            corpus_version=project.corpus_version,
            frozen=frozen,
            sample_file=sample_file,
        )
        SeedDecision.objects.bulk_create(
            SeedDecision(
                project=project,
                seed_set=seed_set,
                member=member,
                kind=SeedDecision.Kind.START,
                pattern=pattern,
                hedged=hedged,
            )
            for hedged, patterns in ((False, recipe.patterns), (True, recipe.spec_patterns))
            for pattern in patterns
        )
    return seed_set


def draw_sample(work: Work, recipe: Recipe) -> Sample:
    corpus = training_corpus(work)
    ids = corpus.sentence_ids
    work.update(message="Drawing the seeds")
    sample = Sample.draw(
        corpus.features,
        lambda rows: every_text_of(ids[rows]),
        recipe.settings,
        recipe.cue_words,
        recipe.sample_size,
    )
    if not len(sample.drawn.spec):
        raise InputError(
            f"No sentence in the pool has the word {' or '.join(sample.cue_words)}. "
            "Choose cue words that these papers use."
        )
    # Rows shift when papers come and go, and ids do not.
    return replace(sample, drawn=Seeds(ids[sample.drawn.spec], ids[sample.drawn.nspec]))


def every_text_of(sentence_ids: np.ndarray) -> list[str]:
    texts = texts_of(sentence_ids)
    if not all(texts):
        raise InputError("A paper was deleted while the seeds were being drawn. Retry.")
    return texts
