"""What one sentence's decisions come to: its gold label, and the state of its disagreement."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from annotation.formats.parsed import NOT_A_SENTENCE
from annotation.models import ANSWERS, Disagreement, Gold, GoldMethod, Label
from learner.hedges import NSPEC, SPEC, Hedge

State = Disagreement.State
Value = TypeVar("Value")


class Opinion(NamedTuple):
    label: str
    hedges: tuple[Hedge, ...] = ()
    rule: str = ""


class Verdict(NamedTuple):
    gold: Opinion | None = None
    state: State | None = None


@dataclass(slots=True)
class Case:
    """What has been said of a sentence. People are keyed by their member id."""

    standing: dict[int, Opinion] = field(default_factory=dict)
    looked_again: set[int] = field(default_factory=set)
    ruling: Opinion | None = None
    """The latest word of any curator."""
    doubted: bool = False


def judge(case: Case, gold: Gold) -> Verdict:
    """A curator's ruling prevails under every method. A doubted label stands until the next."""
    opinions = [each for each in case.standing.values() if each.label in ANSWERS]
    if case.ruling and case.ruling.label in ANSWERS:
        verdict = Verdict(from_ruling(case.ruling, opinions), State.DECIDED)
    elif any(each.label == NOT_A_SENTENCE for each in opinions):
        verdict = Verdict(None, State.LEFT_OUT)
    else:
        chosen = by_method(case, opinions, gold)
        verdict = Verdict(chosen, state_of(case, opinions, settled=chosen is not None))
    return verdict._replace(state=State.DOUBTED) if case.doubted else verdict


def from_ruling(ruling: Opinion, opinions: Sequence[Opinion]) -> Opinion | None:
    if ruling.label == NOT_A_SENTENCE:
        return None
    return ruling._replace(rule=ruling.rule or consensus(ruling.label, opinions).rule)


def by_method(case: Case, opinions: Sequence[Opinion], gold: Gold) -> Opinion | None:
    if gold.method == GoldMethod.PERSON:
        own = case.standing.get(gold.person_id or 0)
        return own if own and own.label in ANSWERS else None
    hedged = sum(each.label == SPEC for each in opinions)
    not_hedged = len(opinions) - hedged
    if hedged == not_hedged or (hedged and not_hedged and gold.method == GoldMethod.ADJUDICATION):
        return None
    return consensus(SPEC if hedged > not_hedged else NSPEC, opinions)


def consensus(label: str, opinions: Sequence[Opinion]) -> Opinion:
    """The cues and the rule that most of the label's supporters gave. A tie gives none."""
    supporters = [each for each in opinions if each.label == label]
    hedges = most_given([each.hedges for each in supporters if each.hedges])
    rule = most_given([each.rule for each in supporters if each.rule])
    return Opinion(label, hedges or (), rule or "")


def most_given(values: Sequence[Value]) -> Value | None:
    if not values:
        return None
    (value, most), *others = Counter(values).most_common(2)
    return None if others and others[0][1] == most else value


def state_of(case: Case, opinions: Sequence[Opinion], settled: bool) -> State | None:
    if len({each.label for each in opinions}) > 1:
        is_referred = case.ruling is not None and case.ruling.label == Label.SKIPPED
        if is_referred and not case.looked_again.issuperset(case.standing):
            return State.REFERRED
        return State.OUTVOTED if settled else State.OPEN
    if len({each.hedges for each in opinions if each.hedges}) > 1:
        return State.CUES
    # People only look again at a disagreement, so one of them has mended it.
    return State.SLIP if case.looked_again and opinions else None
