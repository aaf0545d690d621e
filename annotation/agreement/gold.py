"""Keeps a round's gold and its disagreements in step with its decisions."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from annotation.agreement.verdicts import Case, Opinion, State, Verdict, judge
from annotation.models import ANSWERS, Assignment, Decision, Disagreement, Gold, GoldLabel, Round
from annotation.rows import (
    HEDGES_AS_TEXT,
    ROWS_A_TRANSACTION,
    hedges_as_text,
    in_batches,
    insert_rows,
    parsed_hedges,
    read_rows,
)

UNDECIDED = (State.OPEN, State.REFERRED)


@dataclass(frozen=True)
class Changes:
    """By sentence id, the verdicts that differ from what is stored, and what is."""

    before: dict[int, Verdict]
    after: dict[int, Verdict]


def undecided(gold: Gold) -> int:
    """The sentences that lack a gold label because people disagree."""
    return Disagreement.objects.filter(round=gold.round_id, state__in=UNDECIDED).count()


def state_counts(round: Round) -> Counter[str]:
    counts = round.disagreements.values_list("state").annotate(Count("id"))
    return Counter(dict(counts))


def locked_gold(round: Round) -> Gold:
    """Writers take turns on PostgreSQL, as they do anyway on SQLite."""
    return Gold.objects.select_for_update(no_key=True).get(round=round)


def settle_sentence(gold: Gold, sentence_id: int) -> None:
    """Call it with a `locked_gold`, in the transaction that changed the sentence."""
    store(gold, find_changes(gold, Q(sentence=sentence_id)))


def find_changes(gold: Gold, among: Q) -> Changes:
    before = stored_verdicts(gold, among)
    cases = read_cases(gold, among)
    # A sentence waits for all who are to label it, but one who joins later takes no gold away.
    for sentence_id in still_being_labelled(gold, among) - before.keys():
        cases.pop(sentence_id, None)

    verdicts = dict.fromkeys(before, Verdict())
    verdicts |= {sentence_id: judge(case, gold) for sentence_id, case in cases.items()}
    after = {
        id: verdict for id, verdict in verdicts.items() if verdict != before.get(id, Verdict())
    }
    return Changes({id: before.get(id, Verdict()) for id in after}, after)


def still_being_labelled(gold: Gold, among: Q) -> set[int]:
    waiting = Assignment.objects.filter(among, share__in=gold.round.shares.open())
    return set(waiting.values_list("sentence", flat=True))


def stored_verdicts(gold: Gold, among: Q) -> dict[int, Verdict]:
    labels = gold.labels.filter(among).values_list("sentence", "label", HEDGES_AS_TEXT, "rule")
    opinions = {
        sentence_id: Opinion(label, parsed_hedges(hedges), rule)
        for sentence_id, label, hedges, rule in read_rows(labels)
    }
    disagreements = gold.round.disagreements.filter(among).values_list("sentence", "state")
    states = {sentence_id: State(state) for sentence_id, state in disagreements}
    return {id: Verdict(opinions.get(id), states.get(id)) for id in {*opinions, *states}}


def finished_decisions(round: Round) -> QuerySet[Decision]:
    """The standing labels of people who are no longer labelling blind."""
    labelling = round.shares.open().values("member")
    return round.decisions.answers().exclude(member__in=labelling)


def rulings(round: Round) -> QuerySet[Decision]:
    """Oldest first. A sentence's last one counts, whichever curator made it."""
    return Decision.objects.filter(round__settles=round, current=True).order_by("id")


def read_cases(gold: Gold, among: Q) -> dict[int, Case]:
    among &= Q(sentence__paper__in=gold.papers.of(gold.project))
    said: tuple[Any, ...] = ("sentence", "label", HEDGES_AS_TEXT, "rule")
    cases: dict[int, Case] = defaultdict(Case)

    labels = finished_decisions(gold.round).filter(among).values_list(*said, "member", "step")
    for sentence_id, label, hedges, rule, member_id, step in read_rows(labels):
        case = cases[sentence_id]
        case.standing[member_id] = Opinion(label, parsed_hedges(hedges), rule)
        if step == "correction":
            case.looked_again.add(member_id)

    answered = {}
    ruled = rulings(gold.round).filter(among).values_list(*said, "id")
    for sentence_id, label, hedges, rule, id in read_rows(ruled):
        cases[sentence_id].ruling = Opinion(label, parsed_hedges(hedges), rule)
        answered[sentence_id] = id if label in ANSWERS else 0

    for sentence_id, after in gold.round.doubts.filter(among).values_list("sentence", "after"):
        cases[sentence_id].doubted |= answered.get(sentence_id, 0) <= after
    return cases


def store(gold: Gold, changes: Changes) -> None:
    before, after = changes.before, changes.after
    states = {id: new.state for id, new in after.items() if new.state != before[id].state}
    labels = {id: new.gold for id, new in after.items() if new.gold != before[id].gold}

    for ids in in_batches([id for id in states if before[id].state], ROWS_A_TRANSACTION):
        gold.round.disagreements.filter(sentence__in=ids).delete()
    rows: list[Any] = [(gold.round_id, id, str(state)) for id, state in states.items() if state]
    insert_rows(Disagreement, ("round_id", "sentence_id", "state"), rows)

    for ids in in_batches([id for id in labels if before[id].gold], ROWS_A_TRANSACTION):
        gold.labels.filter(sentence__in=ids).delete()
    rows = [
        (gold.id, id, opinion.label, hedges_as_text(opinion.hedges), opinion.rule)
        for id, opinion in sorted(labels.items())
        if opinion
    ]
    insert_rows(GoldLabel, ("gold_id", "sentence_id", "label", "hedges", "rule"), rows)

    added = sum(before[id].gold is None for id in labels)
    record_version(gold, added, changed=len(rows) - added)


def record_version(gold: Gold, added: int, changed: int) -> None:
    # Counted afresh, since deleting a paper takes its labels without passing through here.
    size = gold.labels.count()
    removed = gold.size + added - size
    if added or changed or removed:
        gold.size = size
        gold.version += 1
        gold.model_assisted = gold.errors_seen
        gold.versions.create(
            number=gold.version,
            method=gold.method,
            size=size,
            added=added,
            changed=changed,
            removed=removed,
            model_assisted=gold.model_assisted,
        )
    gold.revision += 1
    gold.save(update_fields=["size", "version", "model_assisted", "revision"])
