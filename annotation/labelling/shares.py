"""What a person has labelled of their share, and what is left."""

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from annotation.models import Assignment, Decision, DecisionQuerySet, Member, Share


def decisions_of(share: Share) -> DecisionQuerySet:
    return Decision.objects.filter(round=share.round_id, member=share.member_id)


def answers_of(share: Share) -> QuerySet[Decision]:
    return decisions_of(share).answers()


def unlabelled(share: Share) -> QuerySet[Assignment]:
    answered = answers_of(share).filter(sentence=OuterRef("sentence"))
    return share.assignments.filter(~Exists(answered)).order_by("place")


def own_share(member: Member, round_id: int) -> Share:
    return get_object_or_404(Share.objects.select_related("round"), member=member, round=round_id)
