"""Handing sentences to curators, so that no two have the same one at once."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Claim, Decision, Label, Member, Project, Round, Sentence
from annotation.review.selection import Selection

CLAIM_LIFE = timedelta(minutes=15)
LARGEST_LOOKUP = 5000


def claim_next(member: Member, selection: Selection, start: int = 0) -> tuple[int, Sentence] | None:
    """The first free sentence from this place on, with its place."""
    attempts = [(selection, start), (selection, 0)] if start else [(selection, 0)]
    if selection.order == "teaching":
        # The loop's offers can run out while it retrains, or all be filtered away.
        attempts.append((replace(selection, order="unsure"), 0))
    for each, place in attempts:
        for found, sentence_id in free(member, each.walk(place)):
            sentence = reviewable(member.project, selection).filter(id=sentence_id).first()
            if sentence and claim(member, sentence):
                return (found if each is selection else 0), sentence
    return None


def reviewable(project: Project, selection: Selection) -> QuerySet[Sentence]:
    """An old ranking may list sentences that have since gone, or become test sentences."""
    sentences = Sentence.objects.among(project).select_related("paper")
    if selection.ranking.corpus_version == project.corpus_version:
        return sentences
    return sentences.trainable(project)


def free(member: Member, candidates: Iterator[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    size = 20
    while batch := list(islice(candidates, size)):
        ids = [sentence_id for _, sentence_id in batch]
        taken = {*decided(ids).values_list("sentence", flat=True), *held_by_others(member, ids)}
        yield from (candidate for candidate in batch if candidate[1] not in taken)
        size = min(size * 4, LARGEST_LOOKUP)


def decided(ids: Iterable[int]) -> QuerySet[Decision]:
    standing = Decision.objects.filter(sentence__in=ids, current=True)
    return standing.filter(round__kind=Round.Kind.REVIEW).exclude(label=Label.WITHDRAWN)


def held_by_others(member: Member, ids: Iterable[int]) -> set[int]:
    claims = Claim.objects.filter(sentence__in=ids, expires__gt=timezone.now())
    return set(claims.exclude(member=member).values_list("sentence", flat=True))


@transaction.atomic
def claim(member: Member, sentence: Sentence) -> bool:
    now = timezone.now()
    held, created = Claim.objects.select_for_update().get_or_create(
        sentence=sentence, defaults={"member": member, "expires": now + CLAIM_LIFE}
    )
    if not created:
        if held.member_id != member.id and held.expires > now:
            return False
        Claim.objects.filter(id=held.id).update(member=member, expires=now + CLAIM_LIFE)
    return True


def release(member: Member, sentence: Sentence) -> None:
    member.claims.filter(sentence=sentence).delete()
