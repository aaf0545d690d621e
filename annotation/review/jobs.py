"""The jobs that make rankings. Their version arguments tell one request from the next."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from annotation.jobs.queue import enqueue
from annotation.jobs.running import Work
from annotation.models import Paper, Teaching
from annotation.review.listing import Scores, carried_over, find_hedges, join_scores, read_batches
from annotation.review.rankings import (
    STARTER_NAME,
    current_ranking,
    model_in,
    publish,
    scores_of,
    teaching_of,
)
from annotation.storage import delete_folder, new_name, save_arrays, stored_arrays

PART_SENTENCES = 100_000


@dataclass(frozen=True)
class Plan:
    """What the parts of one scoring share: the fields of the ranking that they will make."""

    name: str
    run_id: int | None
    model_file: str
    corpus_version: int
    teaching_version: int


def teach(work: Work, corpus_version: int, teaching_version: int) -> None:
    # Imported here, since it loads scipy, which the web server does without.
    from annotation.review.lessons import teach_project

    if Paper.objects.of(work.project).exists():
        teach_project(work)


def score(work: Work, corpus_version: int, teaching_version: int) -> None:
    """Score every sentence with a model as it stands. A large corpus fans out."""
    teaching = teaching_of(work.project)
    run = teaching.run
    name, model_file = (run.name, run.model_file) if run else (STARTER_NAME, "")
    plan = Plan(name, teaching.run_id, model_file, work.project.corpus_version, teaching.version)
    if scores := updated_scores(work, plan):
        finish(work, plan, scores)
        return
    parts = divide(work)
    if len(parts) == 1:
        finish(work, plan, score_papers(work, plan, *parts[0]))
        return
    with work.writing():
        for number, papers in enumerate(parts, 1):
            enqueue(
                score_part,
                work.project,
                f"Score with {name}, part {number} of {len(parts)}",
                parent=work.job.id,
                parts=len(parts),
                papers=papers,
                **asdict(plan),
            )


def updated_scores(work: Work, plan: Plan) -> Scores | None:
    """If the model has already scored most of the corpus, it reads only the rest."""
    ranking = current_ranking(work.project)
    if not ranking or ranking.taught or ranking.teaching_version != plan.teaching_version:
        return None
    earlier = scores_of(ranking)
    papers = Paper.objects.of(work.project).filter(sentence_count__gt=0)
    sizes = dict(papers.values_list("id", "sentence_count"))
    paper_ids, counts = np.unique(earlier.papers, return_counts=True)
    scored = dict(zip(paper_ids.tolist(), counts.tolist(), strict=True))
    # A paper that has grown, as an abstract does when its full text comes, counts as new.
    new = sorted(id for id, size in sizes.items() if scored.get(id) != size)
    if not new:
        return carried_over(work.project, earlier, papers)
    known = papers.filter(id__lt=new[0])
    if 2 * known.sentence_total() < papers.sentence_total():
        return None
    added = score_papers(work, plan, new[0], max(sizes))
    return join_scores([carried_over(work.project, earlier, known), added])


def divide(work: Work) -> list[tuple[int, int]]:
    """Runs of papers, as first and last ids, with about the same number of sentences in each."""
    papers = Paper.objects.of(work.project).filter(sentence_count__gt=0).order_by("id")
    if not papers:
        return []
    ids, sizes = np.array(papers.values_list("id", "sentence_count")).T
    count = max(1, round(sizes.sum() / PART_SENTENCES))
    part = (np.cumsum(sizes) - sizes) * count // sizes.sum()
    runs = np.split(ids, np.flatnonzero(np.diff(part)) + 1)
    return [(int(run[0]), int(run[-1])) for run in runs]


def score_papers(work: Work, plan: Plan, first: int, last: int) -> Scores:
    papers = Paper.objects.of(work.project).filter(id__range=(first, last))
    total = papers.sentence_total()
    model = model_in(plan.model_file)
    batches, done = [], 0
    for listing, texts in read_batches(work.project, papers):
        work.progress(done, total, f"{done:,} of {total:,} sentences scored")
        batches.append(Scores.of(listing, find_hedges(model, texts)))
        done += len(texts)
    return join_scores(batches)


def score_part(work: Work, parent: int, parts: int, papers: list[int], **fields: Any) -> str:
    """Whichever part ends last joins them all, so no worker waits for another."""
    plan = Plan(**fields)
    scores = score_papers(work, plan, *papers)
    folder = save_arrays(new_name(work.project.id, "parts"), vars(scores))
    with work.writing():
        Teaching.objects.select_for_update().get(project=work.project)
        work.update(result=folder)
        ended = work.project.jobs.filter(arguments__parent=parent, result__isnull=False)
        folders = [str(job.result) for job in ended.order_by("id")]
    if len(folders) == parts:
        scored = [Scores.from_arrays(stored_arrays(each)) for each in folders]
        finish(work, plan, join_scores(scored))
        for each in folders:
            delete_folder(each)
    return folder


def finish(work: Work, plan: Plan, scores: Scores) -> None:
    publish(work, scores, model_in(plan.model_file).threshold, **asdict(plan))
