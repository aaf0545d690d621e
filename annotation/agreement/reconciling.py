"""The second look: authors correct their slips, and a curator decides what is left."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.accounts.blindness import hidden_papers
from annotation.agreement.gold import finished_decisions, locked_gold, rulings, settle_sentence
from annotation.agreement.verdicts import State
from annotation.decisions import Save, Stale, decide
from annotation.models import ANSWERS, Decision, Disagreement, Gold, Member, Round, Sentence
from learner.errors import InputError

LABELS_DIFFER = (State.OPEN, State.REFERRED, State.OUTVOTED)
NOT_READY = "A sentence can be decided once everyone who labels it has submitted."


def own_disagreements(
    member: Member, round_id: int, looked_again: bool | None = None
) -> QuerySet[Disagreement]:
    """Those on sentences that the member labelled."""
    own = member.decisions.answers().filter(round=round_id)
    if looked_again is not None:
        corrected = {"step": Decision.Step.CORRECTION}
        own = own.filter(**corrected) if looked_again else own.exclude(**corrected)
    labelled = Exists(own.filter(sentence=OuterRef("sentence")))
    return Disagreement.objects.filter(labelled, round=round_id)


def waiting_for(member: Member, round_id: int) -> int:
    """How many of their labels the member has yet to look at again. 0 while they are blind."""
    if Round.objects.filter(id=round_id, papers__in=hidden_papers(member)).exists():
        return 0
    unseen = own_disagreements(member, round_id, looked_again=False)
    return unseen.filter(state__in=LABELS_DIFFER).count()


@transaction.atomic
def correct(member: Member, round: Round, save: Save) -> Decision:
    """The same label again says that it was meant."""
    own = finished_decisions(round).filter(member=member, sentence=save.sentence).first()
    if not own or not round.disagreements.filter(sentence=save.sentence).exists():
        raise InputError("You can correct only your own labels, where others disagree.")
    if save.choice.label not in ANSWERS:
        raise InputError("Choose hedged, not hedged or not a sentence.")
    if save.choice.label == own.label and not save.choice.rule:
        save = replace(save, choice=replace(save.choice, rule=own.rule))
    return decide_and_settle(locked_gold(round), member, round, save, Decision.Step.CORRECTION)


@transaction.atomic
def adjudicate(curator: Member, round: Round, save: Save) -> Decision:
    """`save.replaces` names the ruling that stands, whoever made it.

    `Label.SKIPPED` hands the sentence to its authors as a likely slip.
    """
    if not can_be_ruled_on(round, save.sentence):
        raise InputError(NOT_READY)
    gold = locked_gold(round)
    ruled = list(rulings(round).filter(sentence=save.sentence))
    latest = ruled[-1].id if ruled else None
    if latest != save.replaces and not Decision.objects.filter(key=save.key).exists():
        raise Stale
    own = next((each.id for each in ruled if each.member_id == curator.id), None)

    defaults = {"project": round.project, "name": adjudication_name(round), "scheme": round.scheme}
    court, _ = Round.objects.get_or_create(
        kind=Round.Kind.ADJUDICATION, settles=round, defaults=defaults
    )
    save = replace(save, replaces=own)
    return decide_and_settle(gold, curator, court, save, Decision.Step.ADJUDICATION)


def adjudication_name(round: Round) -> str:
    return f"{round.name[:180]} (adjudication)"


def can_be_ruled_on(round: Round, sentence: Sentence) -> bool:
    return (
        round.disagreements.filter(sentence=sentence).exists()
        or sentence.gold_labels.filter(gold__round=round).exists()
    )


def decide_and_settle(
    gold: Gold, member: Member, round: Round, save: Save, step: Decision.Step
) -> Decision:
    guideline = gold.project.guidelines.order_by("version").values_list("id", flat=True).last()
    decision = decide(member, round, save, step, guideline_id=guideline)
    settle_sentence(gold, save.sentence.id)
    return decision


@transaction.atomic
def send_back(member: Member, gold: Gold, sentence: Sentence, note: str = "") -> None:
    """Puts a doubtful gold label before the curators. It stands until one of them decides."""
    gold = locked_gold(gold.round)
    if not gold.labels.filter(sentence=sentence).exists():
        raise InputError("This sentence has no label in that gold.")
    gold.note_errors_seen()
    ruling = rulings(gold.round).filter(sentence=sentence).last()
    gold.round.doubts.get_or_create(
        sentence=sentence,
        after=ruling.id if ruling else 0,
        defaults={"member": member, "note": note},
    )
    settle_sentence(gold, sentence.id)


def sent_back(gold: Gold) -> set[int]:
    doubted = Disagreement.objects.filter(round=gold.round_id, state=State.DOUBTED)
    return set(doubted.values_list("sentence", flat=True))
