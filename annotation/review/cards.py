"""A sentence as the review page shows it."""

from dataclasses import dataclass

from annotation.accounts.blindness import Sight
from annotation.decisions import own_review
from annotation.models import Decision, Label, Round, Sentence
from annotation.review.rankings import model_of
from annotation.review.selection import Selection
from annotation.sentences import neighbours_of
from learner.hedges import Detection, Hedge

DRIVERS_SHOWN = 6
RECENT_DECISIONS = 10


@dataclass(frozen=True)
class Driver:
    words: str
    weight: float


@dataclass(frozen=True)
class Card:
    sentence: Sentence
    before: str
    after: str
    detection: Detection
    drivers: list[Driver]
    reason: str
    standing: Decision | None
    """The curator's own decision on it, which a save replaces."""

    @property
    def hedges(self) -> tuple[Hedge, ...]:
        if self.standing and self.standing.label in (Label.HEDGED, Label.NOT_HEDGED):
            return self.standing.hedges
        return self.detection.hedges


def card_for(sight: Sight, selection: Selection, sentence: Sentence) -> Card:
    sight.open([sentence.paper_id])
    model, text = model_of(selection.ranking), sentence.text
    [(before, after)] = neighbours_of([sentence])
    reasons = sorted(model.explain(text), key=lambda reason: -abs(reason.weight))
    return Card(
        sentence=sentence,
        before=before,
        after=after,
        detection=model.detect([text], scopes=False)[0],
        drivers=[Driver(text[slice(*span)], weight) for span, weight in reasons[:DRIVERS_SHOWN]],
        reason=selection.reason(sentence.id),
        standing=own_review(sight.member, sentence),
    )


def recent_decisions(sight: Sight, round: Round) -> list[Decision]:
    own = round.decisions.filter(member=sight.member, current=True).exclude(label=Label.WITHDRAWN)
    latest = own.select_related("sentence").order_by("-id")[:RECENT_DECISIONS]
    return [decision for decision in latest if not sight.hides(decision.sentence)]
