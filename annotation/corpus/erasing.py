"""Removes invisible papers, a little at a time, so that people's saves get their turn."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from django.db.models import QuerySet

from annotation.corpus.bulk import ROWS_A_TRANSACTION, in_batches
from annotation.models import Job, Paper, Project, Sentence
from annotation.search_index import unindex_sentences

Transaction = Callable[[], AbstractContextManager[object]]


def abandoned_papers(project: Project, job: Job | None) -> QuerySet[Paper]:
    """What jobs that were killed or cancelled left half written or half deleted."""
    running = project.jobs.filter(state=Job.State.RUNNING).exclude(id=job.id if job else 0)
    unfinished = Paper.objects.filter(project=project, imported=None, job__isnull=False)
    return unfinished.exclude(job__in=running)


def erase(papers: QuerySet[Paper], writing: Transaction) -> Iterator[int]:
    """Yields the number of sentences that each transaction deleted."""
    for paper_ids in in_batches(list(papers.order_by("id").values_list("id", flat=True)), 100):
        sentences = Sentence.objects.filter(paper__in=paper_ids).order_by("paper", "position")
        while rows := list(sentences.values_list("paper", "id")[:ROWS_A_TRANSACTION]):
            first_ids, last_ids = dict(reversed(rows)), dict(rows)
            with writing():
                for paper_id, first_id in first_ids.items():
                    unindex_sentences(paper_id, first_id, last_ids[paper_id])
                Sentence.objects.filter(id__in=[id for _, id in rows]).only("id").delete()
            yield len(rows)
        with writing():
            Paper.objects.filter(id__in=paper_ids).delete()
