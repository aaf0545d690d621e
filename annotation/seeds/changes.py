"""Recording a step of cleaning, or its undoing."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from annotation.decisions import Stale
from annotation.locking import lock
from annotation.models import Member, Project, SeedDecision, SeedSet, Sentence
from annotation.seeds.sets import current_seed_set
from learner.errors import InputError
from learner.hedges import SPEC
from learner.medlock.patterns import MAX_PATTERNS, tidy_pattern

Kind = SeedDecision.Kind


@dataclass(frozen=True)
class Change:
    """What a page posts. See `ChangeForm`."""

    key: UUID
    seed_set: int
    kind: str
    label: str = ""
    sentence: int | None = None
    pattern: str = ""
    undoes: int | None = None


@transaction.atomic
def record(member: Member, change: Change) -> None:
    """A repeat changes nothing, and a change to something already changed is refused."""
    project = member.project
    lock(project)
    if SeedDecision.objects.filter(key=change.key).exists():
        return
    seed_set = current_seed_set(project)
    if not seed_set or seed_set.id != change.seed_set:
        raise InputError("The seeds have been drawn again. Reload the page.")

    decision = SeedDecision(
        key=change.key, project=project, seed_set=seed_set, member=member, kind=change.kind
    )
    if change.kind == Kind.UNDO:
        decision.undoes, decision.current = withdraw(seed_set, change.undoes), False
    elif change.kind in (Kind.READ, Kind.AUDIT):
        decision.sentence = unread_sentence(project, change.sentence)
        decision.hedged = change.label == SPEC if change.label else None
    else:
        decision.hedged = change.label == SPEC
        decision.pattern = tidy_pattern(change.pattern)
        make_way(decision)
    decision.save()


def withdraw(seed_set: SeedSet, decision_id: int | None) -> SeedDecision:
    decision = get_object_or_404(SeedDecision.objects.bearing_on(seed_set), id=decision_id)
    if not decision.current:
        raise InputError("That has already been undone.")
    decision.current = False
    decision.save(update_fields=["current"])
    return decision


def unread_sentence(project: Project, sentence_id: int | None) -> Sentence:
    sentence = get_object_or_404(Sentence.objects.of(project), id=sentence_id)
    if SeedDecision.objects.filter(sentence=sentence, current=True).exists():
        raise Stale
    return sentence


def make_way(choice: SeedDecision) -> None:
    """A pattern that was refused may still be taken."""
    standing = choice.seed_set.decisions.filter(current=True, hedged=choice.hedged)
    same = standing.filter(pattern=choice.pattern)
    if same.taken_patterns().exists():
        raise InputError(f"The pattern {choice.pattern} has already been taken.")
    if choice.kind == Kind.TAKE and standing.taken_patterns().count() >= MAX_PATTERNS:
        raise InputError(f"A class of seeds can have at most {MAX_PATTERNS} patterns.")
    same.update(current=False)
