"""Finding papers, and counting them."""

from typing import NamedTuple

from django.db.models import Count, Q, Sum

from annotation.models import Paper, PaperQuerySet, Project

PAGE = 50


class Size(NamedTuple):
    papers: int
    sentences: int
    test_papers: int


class Page(NamedTuple):
    papers: list[Paper]
    has_previous: bool
    has_next: bool


def size_of(project: Project) -> Size:
    totals = Paper.objects.of(project).aggregate(
        papers=Count("id"),
        sentences=Sum("sentence_count", default=0),
        test_papers=Count("test_since"),
    )
    return Size(**totals)


def matching(project: Project, words: str, only_test: bool = False) -> PaperQuerySet:
    """Papers with every word in their title, their identifiers or their file's name."""
    papers = Paper.objects.of(project)
    for word in words.split()[:20]:
        fields = ("title", "key", "doi", "pmid", "pmcid", "file")
        papers = papers.filter(
            Q(*((f"{each}__icontains", word) for each in fields), _connector=Q.OR)
        )
    return papers.for_testing() if only_test else papers


def page_of(papers: PaperQuerySet, after: int | None, before: int | None) -> Page:
    if before:
        found = list(papers.filter(id__lt=before).order_by("-id")[: PAGE + 1])
        return Page(found[:PAGE][::-1], len(found) > PAGE, True)
    found = list(papers.filter(id__gt=after or 0).order_by("id")[: PAGE + 1])
    return Page(found[:PAGE], bool(after), len(found) > PAGE)
