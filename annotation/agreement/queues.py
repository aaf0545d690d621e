"""The lists of disagreements that people work down, and how one of them is shown."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.accounts.blindness import Sight
from annotation.agreement.reconciling import LABELS_DIFFER, own_disagreements
from annotation.agreement.verdicts import State
from annotation.models import ANSWERS, Decision, Disagreement, Label, Member, Round, Sentence
from learner.hedges import Hedge

TO_DECIDE = (State.OPEN, State.DOUBTED)


class Queue(NamedTuple):
    name: str
    title: str
    disagreements: QuerySet[Disagreement]

    def sentence_after(self, sentence_id: int, sight: Sight) -> Sentence | None:
        """Past the end it starts again, for the sentences that were skipped."""
        in_order = self.disagreements.select_related("sentence__paper").order_by("sentence")
        later = in_order.filter(sentence__gt=sentence_id)
        for part in (later, in_order.filter(sentence__lte=sentence_id)):
            for disagreement in part.iterator(20) if sight.hidden else part[:1]:
                if not sight.hides(disagreement.sentence):
                    return disagreement.sentence
        return None


def curators_queues(round: Round) -> list[Queue]:
    titles = {
        State.REFERRED: "With their authors",
        State.OUTVOTED: "Outvoted",
        State.CUES: "Cues differ",
        State.LEFT_OUT: "Not sentences",
        State.SLIP: "Slips",
        State.DECIDED: "Decided",
    }
    found = round.disagreements.all()
    return [
        Queue("open", "To decide", found.filter(state__in=TO_DECIDE)),
        *(Queue(state, title, found.filter(state=state)) for state, title in titles.items()),
    ]


def authors_queues(member: Member, round: Round) -> list[Queue]:
    unseen = own_disagreements(member, round.id, looked_again=False)
    return [
        Queue("open", "To check", unseen.filter(state__in=LABELS_DIFFER)),
        Queue("cues", "Cues differ", unseen.filter(state=State.CUES)),
        Queue("left_out", "Not sentences", unseen.filter(state=State.LEFT_OUT)),
        Queue("checked", "Checked", own_disagreements(member, round.id, looked_again=True)),
    ]


@dataclass(frozen=True)
class Position:
    """A label with its cues, and the decisions of all who hold it. It names nobody."""

    label: Label
    hedges: tuple[Hedge, ...]
    decisions: list[Decision]

    @property
    def rules(self) -> list[str]:
        return sorted({each.rule for each in self.decisions if each.rule})

    @property
    def notes(self) -> list[str]:
        return sorted(each.note for each in self.decisions if each.note)

    @property
    def unsure(self) -> bool:
        return any(each.unsure for each in self.decisions)

    @property
    def confirmed(self) -> bool:
        return all(each.step == Decision.Step.CORRECTION for each in self.decisions)


def positions(decisions: list[Decision]) -> list[Position]:
    """In an order that depends on what was said, and so tells nothing of who said it."""
    holders = defaultdict(list)
    for decision in decisions:
        holders[decision.label, decision.hedges].append(decision)
    return [
        Position(Label(label), hedges, holders[label, hedges])
        for label, hedges in sorted(holders, key=lambda said: (ANSWERS.index(said[0]), str(said)))
    ]
