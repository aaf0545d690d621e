"""Stores the labels that files carry, as decisions in imported rounds."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from uuid import uuid4

from django.db import connection
from django.utils import timezone

from annotation.formats.parsed import ParsedLabel, ParsedPaper
from annotation.models import Decision, Project, Round, Scheme
from annotation.rows import hedges_as_text, insert_rows
from learner.errors import InputError
from learner.hedges import Hedge
from learner.text import Span

UNNAMED = "unnamed"
GOLD = "gold"
LONGEST = {"annotator": 150, "round": 180, "rule": 100}
LETTER = re.compile(r"[A-Za-z0-9]")

COLUMNS = (
    *("key", "round_id", "member_id", "sentence_id", "step"),
    *("label", "hedges", "rule", "note", "unsure", "created"),
)


class Placed(NamedTuple):
    """A label, with its stored sentence and the names it goes under."""

    paper_id: int
    sentence_id: int
    annotator: str
    round: str
    label: ParsedLabel


class Earlier(NamedTuple):
    id: int
    round_id: int
    current: bool
    created: datetime
    choice: tuple[object, ...]


def check_labels(paper: ParsedPaper) -> None:
    for sentence in paper.sentences:
        for label in sentence.labels:
            for field, longest in LONGEST.items():
                if len(value := getattr(label, field)) > longest:
                    raise InputError(
                        f"the {field} {value[:40]!r}... is longer than {longest} characters"
                    )


def placed(
    paper_id: int, sentence_id: int, labels: Iterable[ParsedLabel], usual_round: str
) -> list[Placed]:
    """Gold from elsewhere gets a round of its own, which a manager can adopt."""
    found = {}
    for label in labels:
        names = (label.annotator or UNNAMED, label.round or usual_round)
        if label.source == GOLD:
            names = (GOLD, f"{names[1]} (gold)")
        found[names] = Placed(paper_id, sentence_id, *names, label)
    return list(found.values())


def moved(label: ParsedLabel, source: str, target: str) -> ParsedLabel:
    """Puts the marks on the same words of a text that is spaced or punctuated differently."""
    if source == target or not label.hedges:
        return label
    before, after = ([each.start() for each in LETTER.finditer(text)] for text in (source, target))

    def move(span: Span) -> Span:
        first, last = bisect_left(before, span[0]), bisect_left(before, span[1]) - 1
        if first <= last < len(after):
            return after[first], after[last] + 1
        return min(span[0], len(target) - 1), min(span[1], len(target))

    hedges = tuple(
        Hedge(tuple(map(move, hedge.cue)), hedge.scope and move(hedge.scope))
        for hedge in label.hedges
    )
    return replace(label, hedges=hedges)


class LabelWriter:
    """Call it inside a transaction that holds the project's lock."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.members: dict[str, int] = {}
        self.rounds: dict[str, int] = {}

    def add_to_known(self, labels: Sequence[Placed]) -> tuple[int, int]:
        """Counts the labels that were new, and those of them that replaced one."""
        history = history_of({each.sentence_id for each in labels})
        new, replaced = [], []
        latest = {(each.sentence_id, each.annotator, each.round): each for each in labels}
        for names, each in latest.items():
            # By its name the round may be a live one, from which this label was exported.
            if is_repeat(each.label, history[names]):
                continue
            round_id = self.round_id(each.round, labels)
            earlier = history[each.sentence_id, each.annotator, round_id]
            if is_repeat(each.label, earlier):
                continue
            new.append(each)
            replaced += [decision.id for decision in earlier if decision.current]
        Decision.objects.filter(id__in=replaced).update(current=False)
        self.write(new)
        self.join_rounds(new)
        return len(new), len(replaced)

    def write(self, labels: Sequence[Placed]) -> None:
        now = timezone.now()
        as_stored = connection.ops.adapt_datetimefield_value
        stored_now = as_stored(now)
        # Consecutive keys land together in their index, where random ones would touch all of it.
        prefix = uuid4().hex[:-6]
        rows = [
            (
                *(f"{prefix}{number:06x}", self.round_id(round, labels), self.member_id(annotator)),
                *(sentence_id, "import", label.label, hedges_as_text(label.hedges)),
                *(label.rule, label.note, int(label.unsure)),
                as_stored(label.time) if label.time else stored_now,
            )
            for number, (_, sentence_id, annotator, round, label) in enumerate(labels)
        ]
        insert_rows(Decision, COLUMNS, rows)

    def join_rounds(self, labels: Iterable[Placed]) -> None:
        link = Round.papers.through
        links = [
            link(round_id=self.rounds[name], paper_id=paper_id)
            for name, paper_id in dict.fromkeys((each.round, each.paper_id) for each in labels)
        ]
        link.objects.bulk_create(links, ignore_conflicts=True)

    def member_id(self, name: str) -> int:
        if name not in self.members:
            self.members[name] = self.project.members.get_or_create(name=name)[0].id
        return self.members[name]

    def round_id(self, name: str, labels: Sequence[Placed]) -> int:
        if name not in self.rounds:
            self.rounds[name] = self.imported_round(name, labels).id
        return self.rounds[name]

    def imported_round(self, name: str, labels: Sequence[Placed]) -> Round:
        """Never a round that people label in, even one of the same name."""
        rounds = self.project.rounds
        names = [name, f"{name} (imported)"]
        if found := rounds.filter(kind=Round.Kind.IMPORTED, name__in=names).order_by("id").first():
            return found
        by_cue = all(each.label.cues_marked for each in labels if each.round == name)
        return rounds.create(
            name=names[1] if rounds.filter(name=name).exists() else name,
            kind=Round.Kind.IMPORTED,
            scheme=Scheme.CUE if by_cue else Scheme.MEANING,
        )


def history_of(sentence_ids: set[int]) -> dict[tuple[int, str, int | str], list[Earlier]]:
    """Decisions by sentence, annotator and round. A round goes by its id and by its name."""
    rows = Decision.objects.filter(sentence__in=sentence_ids).values_list(
        *("sentence", "member__name", "round__name", "id", "round", "current", "created"),
        *("label", "hedges", "rule", "note", "unsure"),
    )
    history: dict[tuple[int, str, int | str], list[Earlier]] = defaultdict(list)
    for sentence_id, annotator, round_name, id, round_id, current, created, *choice in rows:
        decision = Earlier(id, round_id, current, created, tuple(choice))
        history[sentence_id, annotator, round_name].append(decision)
        history[sentence_id, annotator, round_id].append(decision)
    return history


def is_repeat(label: ParsedLabel, earlier: list[Earlier]) -> bool:
    """The person's standing decision says the same, or was made after this one."""
    choice = (label.label, label.hedges, label.rule, label.note, label.unsure)
    return any(
        decision.choice == choice or (label.time and label.time < decision.created)
        for decision in earlier
        if decision.current
    )
