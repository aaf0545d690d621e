"""Choosing a round's papers from a project of thousands."""

from collections.abc import Iterable
from dataclasses import dataclass

from annotation.models import Paper, Project

OFFERED = 30


@dataclass(frozen=True)
class Picking:
    chosen: list[Paper]
    offered: list[Paper]
    has_more: bool


def pick(project: Project, ticked: Iterable[Paper], search: str = "", draw: int = 0) -> Picking:
    """The ticked papers and `draw` more at random, then the others that match the search."""
    chosen = list(ticked)
    matching = Paper.objects.of(project).filter(sentence_count__gt=0).matching(search)
    if draw:
        chosen += matching.exclude(id__in=[paper.id for paper in chosen]).order_by("?")[:draw]
    others = matching.exclude(id__in=[paper.id for paper in chosen])
    offered = list(others.order_by("id")[: OFFERED + 1])
    return Picking(chosen, offered[:OFFERED], len(offered) > OFFERED)
