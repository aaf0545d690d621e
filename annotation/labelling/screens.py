"""What the labelling page shows. It only ever reads the person's own decisions."""

from dataclasses import dataclass

from django.db.models import QuerySet

from annotation.labelling.progress import Progress
from annotation.labelling.shares import answers_of, decisions_of, unlabelled
from annotation.models import Assignment, Decision, Sentence, Share
from learner.hedges import Hedge

NEIGHBOURS = 2
RECENT = 10
UNSURE_LISTED = 50


@dataclass(frozen=True)
class Answer:
    """A decision, as the page holds it."""

    id: int
    sentence: int
    text: str
    label: str
    hedges: tuple[Hedge, ...]
    rule: str
    unsure: bool
    note: str


@dataclass(frozen=True)
class Screen:
    sentence: int
    text: str
    paper: int
    title: str
    section: str
    before: str
    after: str
    answer: Answer | None


@dataclass(frozen=True)
class Tally:
    """Its cost grows with the share, so between screens the page keeps count by itself."""

    done: int
    total: int
    recent: list[Answer]
    unsure: list[Answer]


def answer_of(decision: Decision, text: str) -> Answer:
    return Answer(
        decision.id,
        decision.sentence_id,
        text,
        decision.label,
        decision.hedges,
        decision.rule,
        decision.unsure,
        decision.note,
    )


def screen_of(share: Share, sentence: Sentence) -> Screen:
    nearby = Sentence.objects.filter(
        paper=sentence.paper_id,
        position__range=(sentence.position - NEIGHBOURS, sentence.position + NEIGHBOURS),
    )
    texts = sorted(nearby.values_list("position", "text"))
    decision = next(iter(decisions_of(share).filter(sentence=sentence, current=True)), None)
    return Screen(
        sentence=sentence.id,
        text=sentence.text,
        paper=sentence.paper_id,
        title=str(sentence.paper),
        section=sentence.section,
        before=" ".join(text for position, text in texts if position < sentence.position),
        after=" ".join(text for position, text in texts if position > sentence.position),
        answer=answer_of(decision, sentence.text) if decision else None,
    )


def tally_of(share: Share) -> Tally:
    def listed(decisions: QuerySet[Decision]) -> list[Answer]:
        return [answer_of(each, each.sentence.text) for each in decisions]

    progress = Progress(share)
    answers = answers_of(share).select_related("sentence").order_by("-id")
    unsure = answers.filter(unsure=True)[:UNSURE_LISTED]
    return Tally(progress.done, progress.total, listed(answers[:RECENT]), listed(unsure))


def next_to_label(share: Share, place: int) -> Sentence | None:
    """The first from this place on. After the last come the ones that were skipped."""
    waiting = unlabelled(share)
    return first_of(waiting.filter(place__gte=place)) or first_of(waiting.filter(place__lt=place))


def resume(share: Share) -> Sentence | None:
    latest = decisions_of(share).order_by("-id").values("sentence")[:1]
    assignment = share.assignments.filter(sentence=latest).first()
    return next_to_label(share, assignment.place if assignment else 0)


def following(share: Share, place: int) -> Sentence | None:
    later = share.assignments.filter(place__gt=place).order_by("place")
    return first_of(later) or next_to_label(share, 0)


def preceding(share: Share, place: int) -> Sentence | None:
    return first_of(share.assignments.filter(place__lt=place).order_by("-place"))


def first_of(assignments: QuerySet[Assignment]) -> Sentence | None:
    assignment = assignments.select_related("sentence__paper").first()
    return assignment.sentence if assignment else None
