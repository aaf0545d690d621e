"""The teaching loop with stored labels in the curator's place."""

from collections.abc import Callable, Iterator

from learner.cues.model import CueModel
from learner.hedges import Example
from learner.teaching import BATCH
from learner.teaching.index import SentenceIndex
from learner.teaching.loop import Lesson, teach


def simulate(
    index: SentenceIndex,
    curator: Callable[[int], Example],
    start: CueModel,
    budget: int,
    seed: int = 0,
) -> Iterator[tuple[dict[int, Example], Lesson]]:
    """Yield the decisions and the lesson of each turn. Labels come only from asking `curator`."""
    decisions: dict[int, Example] = {}
    while True:
        wanted = min(BATCH, budget - len(decisions))
        lesson = teach(index, decisions, start, offers=wanted, seed=seed)
        yield decisions, lesson
        if not lesson.offers:
            return
        decisions = decisions | {offer.row: curator(offer.row) for offer in lesson.offers}
