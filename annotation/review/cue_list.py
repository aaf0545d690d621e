"""The cues that a project's model finds, and those its curators have added or banned."""

from dataclasses import dataclass

import numpy as np
from django.db import transaction

from annotation.models import Project, Ranking, Teaching
from annotation.review.rankings import scores_of, teaching_of
from annotation.review.scoring import change_teaching, request_ranking

CUES_SHOWN = 100


@dataclass(frozen=True)
class CueEntry:
    phrase: str
    hedges: int
    example_id: int


def found_cues(ranking: Ranking, containing: str = "") -> list[CueEntry]:
    """Most frequent first, leaving test papers out."""
    scores = scores_of(ranking)
    reviewable = scores.trainable[scores.cue_rows] & scores.prose[scores.cue_rows]
    rows, cues = scores.cue_rows[reviewable], scores.cues[reviewable]
    counts = np.bincount(cues, minlength=len(scores.cue_names))
    counts[np.strings.find(scores.cue_names, containing.lower()) < 0] = 0
    example_rows = np.zeros(len(counts), dtype=int)
    example_rows[cues] = rows
    return [
        CueEntry(str(scores.cue_names[cue]), int(counts[cue]), int(scores.ids[example_rows[cue]]))
        for cue in np.argsort(-counts, kind="stable")[:CUES_SHOWN]
        if counts[cue]
    ]


@transaction.atomic
def rule_on_cue(project: Project, phrase: str, action: str) -> None:
    """`action` is `add`, `ban`, or `forget` to take either back."""
    teaching = Teaching.objects.select_for_update().get(id=teaching_of(project).id)
    added = [other for other in teaching.added if other != phrase]
    banned = [other for other in teaching.banned if other != phrase]
    if action != "forget":
        (added if action == "add" else banned).append(phrase)
    teaching = change_teaching(project, added=added, banned=banned, learns=True)
    request_ranking(project, teaching, taught=True)
