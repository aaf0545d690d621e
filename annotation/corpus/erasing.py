"""Removes invisible papers, a little at a time, so that people's saves get their turn."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from django.db.models import ManyToOneRel, QuerySet

from annotation.models import Job, Paper, PaperQuerySet, Project, Sentence
from annotation.rows import ROWS_A_TRANSACTION, in_batches
from annotation.search_index import unindex_sentences

Transaction = Callable[[], AbstractContextManager[object]]


def abandoned_papers(project: Project, job: Job | None) -> PaperQuerySet:
    """What jobs that were killed or cancelled left half written or half deleted."""
    running = project.jobs.filter(state=Job.State.RUNNING).exclude(id=job.id if job else 0)
    unfinished = Paper.objects.filter(project=project, imported=None, job__isnull=False)
    return unfinished.exclude(job__in=running)


def erase(papers: QuerySet[Paper], writing: Transaction) -> Iterator[int]:
    """Yields the number of sentences that each transaction deleted."""
    for paper_ids in in_batches(list(papers.order_by("id").values_list("id", flat=True)), 100):
        sentences = Sentence.objects.filter(paper__in=paper_ids).order_by("paper", "position")
        while rows := list(sentences.values_list("paper", "id")[:ROWS_A_TRANSACTION]):
            papers_met, ids = zip(*rows, strict=True)
            with writing():
                erase_sentences(set(papers_met), min(ids), max(ids))
            yield len(rows)
        with writing():
            Paper.objects.filter(id__in=paper_ids).delete()


def erase_sentences(paper_ids: set[int], first_id: int, last_id: int) -> None:
    """As `delete()` would, but without loading each sentence, which takes most of its time."""
    sentences = Sentence.objects.filter(paper__in=paper_ids, id__range=(first_id, last_id))
    for paper_id in paper_ids:
        unindex_sentences(paper_id, first_id, last_id)
    for relation in Sentence._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            dependants = relation.field.model._base_manager
            dependants.filter(**{f"{relation.field.name}__in": sentences}).delete()
    sentences._raw_delete(sentences.db)
