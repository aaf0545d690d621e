"""Finding papers, and counting them."""

from typing import NamedTuple

from django.db.models import Count, Sum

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


def page_of(papers: PaperQuerySet, after: int | None, before: int | None) -> Page:
    if before:
        found = list(papers.filter(id__lt=before).order_by("-id")[: PAGE + 1])
        return Page(found[:PAGE][::-1], len(found) > PAGE, True)
    found = list(papers.filter(id__gt=after or 0).order_by("id")[: PAGE + 1])
    return Page(found[:PAGE], bool(after), len(found) > PAGE)
