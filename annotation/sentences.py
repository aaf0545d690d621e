"""Sentences by the ids that a project's own arrays hold. Some may since have been deleted.

These do not go through `Sentence.objects.of(project)`: given many ids, SQLite would then walk
all the project's papers.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from annotation.models import Sentence
from annotation.rows import in_batches

IDS_A_QUERY = 5000


class Neighbours(NamedTuple):
    before: str
    after: str


def sentences_with_ids(ids: Sequence[int]) -> list[Sentence]:
    """In the order given, with their papers. Those that are gone are passed over."""
    found = Sentence.objects.select_related("paper").in_bulk(ids)
    return [found[id] for id in ids if id in found and found[id].paper.imported]


def texts_of(ids: np.ndarray) -> list[str]:
    """In the order given. A sentence that is gone comes back empty."""
    texts: dict[int, str] = {}
    for some in in_batches(ids.tolist(), IDS_A_QUERY):
        texts.update(Sentence.objects.filter(id__in=some).values_list("id", "text"))
    return [texts.get(id, "") for id in ids.tolist()]


def on_sentences(ids: Collection[int]) -> Q:
    """For rows about these sentences, and perhaps some between them.

    Ids are often consecutive, and then a range is far quicker to ask for than a list.
    """
    if ids and max(ids) - min(ids) < 4 * len(ids):
        return Q(sentence__gte=min(ids), sentence__lte=max(ids))
    return Q(sentence__in=list(ids))


def neighbours_of(sentences: Sequence[Sentence]) -> list[Neighbours]:
    near = Q(id__in=[])
    for each in sentences:
        near |= Q(paper=each.paper_id, position__in=[each.position - 1, each.position + 1])
    rows = Sentence.objects.filter(near).values_list("paper", "position", "text")
    text_at = {(paper_id, position): text for paper_id, position, text in rows}
    return [
        Neighbours(
            before=text_at.get((each.paper_id, each.position - 1), ""),
            after=text_at.get((each.paper_id, each.position + 1), ""),
        )
        for each in sentences
    ]
