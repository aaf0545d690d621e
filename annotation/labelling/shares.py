"""What a person has labelled of their share, and what is left."""

from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Assignment, Decision, Label, Share

ANSWERS = (Label.HEDGED, Label.NOT_HEDGED, Label.NO_SENTENCE)


def decisions_of(share: Share) -> QuerySet[Decision]:
    return Decision.objects.filter(round=share.round_id, member=share.member_id)


def answers_of(share: Share) -> QuerySet[Decision]:
    """The decisions that stand, less those that only take a label back."""
    return decisions_of(share).filter(current=True, label__in=ANSWERS)


def unlabelled(share: Share) -> QuerySet[Assignment]:
    answered = answers_of(share).filter(sentence=OuterRef("sentence"))
    return share.assignments.filter(~Exists(answered)).order_by("place")
