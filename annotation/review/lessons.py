"""One turn of the teaching loop on a project: its review decisions in, a new ranking out."""

from dataclasses import asdict

import numpy as np
from django.db.models import Max

from annotation.decisions import review_round
from annotation.jobs.running import Work
from annotation.marks import training_labels
from annotation.models import Label, Project, Round, Teaching
from annotation.review.indexing import IndexedCorpus, indexed_corpus
from annotation.review.listing import Findings, Scores
from annotation.review.rankings import STARTER_NAME, publish, teaching_of
from annotation.sentences import texts_of
from annotation.storage import save_model, stored_model
from learner.cues.model import CueModel
from learner.cues.starter import load_starter
from learner.hedges import Example
from learner.model import probability
from learner.teaching.index import sample_rows
from learner.teaching.loop import Lesson, teach
from learner.teaching.progress import progress
from learner.teaching.starts import from_model, from_nothing

IMITATED_SENTENCES = 20_000


def teach_project(work: Work) -> None:
    project = work.project
    teaching = teaching_of(project)
    corpus = indexed_corpus(work, teaching)
    start, origin = starting_model(work, teaching, corpus)
    last_decision = review_round(project).decisions.aggregate(last=Max("id", default=0))["last"]
    decisions = decisions_by_row(project, corpus)

    lesson = teach(corpus.index, decisions, start, teaching.added, teaching.banned)
    gain = progress(corpus.index, decisions, start, lesson, teaching.added, teaching.banned)

    publish(
        work,
        Scores.of(corpus.listing, findings_of(lesson, corpus)),
        lesson.model.threshold,
        name=f"{origin}, taught by {gain.decisions:,} decisions",
        run=teaching.run,
        model_file=save_model(project.id, lesson.model),
        corpus_version=project.corpus_version,
        teaching_version=teaching.version,
        last_decision=last_decision,
        taught=True,
        lesson={
            "offers": [[int(corpus.ids[offer.row]), offer.reason] for offer in lesson.offers],
            "gain": asdict(gain) | {"settled": gain.settled},
        },
    )


def starting_model(work: Work, teaching: Teaching, corpus: IndexedCorpus) -> tuple[CueModel, str]:
    if teaching.from_nothing:
        return from_nothing(), "Two seed words"
    if not teaching.run:
        return load_starter(), STARTER_NAME
    if not teaching.start_file:
        texts = texts_of(corpus.ids[sample_rows(len(corpus.ids), IMITATED_SENTENCES)])
        imitation = from_model(stored_model(teaching.run.model_file), texts)
        teaching.start_file = save_model(work.project.id, imitation)
        with work.writing():
            unchanged = Teaching.objects.filter(id=teaching.id, version=teaching.version)
            unchanged.update(start_file=teaching.start_file)
    return from_model(stored_model(teaching.start_file), []), teaching.run.name


def decisions_by_row(project: Project, corpus: IndexedCorpus) -> dict[int, Example]:
    """A skipped sentence teaches nothing, but is not offered again."""
    passed = review_round(project).decisions.filter(
        current=True, label__in=[Label.SKIPPED, Label.NO_SENTENCE]
    )
    examples = dict.fromkeys(passed.values_list("sentence", flat=True), Example(""))
    examples |= training_labels(project, [Round.Kind.REVIEW])
    rows = np.flatnonzero(np.isin(corpus.ids, list(examples)))
    row_of = dict(zip(corpus.ids[rows].tolist(), rows.tolist(), strict=True))
    return {row_of[id]: example for id, example in examples.items() if id in row_of}


def findings_of(lesson: Lesson, corpus: IndexedCorpus) -> Findings:
    """The lesson covers the trainable rows. The others are read here."""
    model, trainable = lesson.model, corpus.listing.trainable
    reading = model.read(corpus.others)
    hedges = reading.uses[reading.hedging]
    log_odds = np.empty(len(trainable), dtype=np.float32)
    log_odds[trainable], log_odds[~trainable] = lesson.log_odds, reading.log_odds
    rows = np.concatenate(
        [np.flatnonzero(trainable)[lesson.hedge_rows], np.flatnonzero(~trainable)[hedges.row]]
    )
    by_row = np.argsort(rows, kind="stable")
    return Findings(
        log_odds=log_odds,
        hedged=probability(log_odds) > model.threshold,
        cue_rows=rows[by_row].astype(np.int32),
        cues=np.concatenate([lesson.hedge_cues, hedges.cue])[by_row].astype(np.int32),
        cue_names=np.array([cue.phrase for cue in model.cues], dtype=str),
    )
