"""A round's labels as arrays: the original ones, and the corrected."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet

from annotation.formats.parsed import NOT_A_SENTENCE
from annotation.models import Decision, Member, Round, Sentence
from annotation.rows import HEDGES_AS_TEXT, parsed_hedges, read_rows
from learner.agreement.ratings import MISSING, Ratings, blank_codes, numbered
from learner.hedges import NSPEC, SPEC

LABELS = [SPEC, NSPEC]
HEDGED, NOT_HEDGED, NO_SENTENCE = range(3)
CODES = {SPEC: HEDGED, NSPEC: NOT_HEDGED, NOT_A_SENTENCE: NO_SENTENCE}

VERSIONS = ("original", "corrected")

Saying = tuple[str, str, str]
"""A label, a rule, and hedges as JSON."""
NOTHING_SAID: Saying = ("", "", "[]")


@dataclass(frozen=True)
class Labelling:
    """One version of everybody's labels."""

    ratings: Ratings
    struck: np.ndarray
    """Shaped as the ratings: where a person said "not a sentence"."""
    rules: np.ndarray
    """Shaped as the ratings: the rule a person gave, if any."""

    def without_struck(self) -> Ratings:
        return self.ratings.leaving_out(np.flatnonzero(self.struck.any(axis=0)))


@dataclass(frozen=True)
class RoundLabels:
    people: list[Member]
    sentence_ids: np.ndarray
    sections: list[str]
    original: Labelling
    corrected: Labelling


def in_version(decisions: QuerySet[Decision], version: str) -> QuerySet[Decision]:
    """Oldest first: of a person's decisions on a sentence, the last one counts.

    Nothing after submitting is independent and no decision is altered, so originals are frozen.
    """
    counted = decisions.filter(independent=True) if version == "original" else decisions
    return counted.order_by("id")


def sentences_labelled(round: Round, member: Member, label: str, version: str) -> set[int]:
    decisions = in_version(round.decisions.filter(member=member), version)
    last = dict(read_rows(decisions.values_list("sentence", "label")))
    return {sentence_id for sentence_id, given in last.items() if given == label}


def people_in(round: Round) -> QuerySet[Member]:
    labelled = round.decisions.filter(member=OuterRef("id"))
    return round.project.members.filter(Exists(labelled)).order_by("name")


def read_labels(round: Round) -> RoundLabels:
    """Picks the same decisions as `in_version`, both versions in one pass."""
    in_round = Sentence.objects.filter(paper__in=round.papers.exclude(imported=None))
    if round.kind == Round.Kind.IMPORTED:
        in_round = in_round.filter(id__in=round.decisions.values("sentence"))
    sentences = read_rows(in_round.order_by("id").values_list("id", "paper", "section"))
    ids, papers = (np.array([each[part] for each in sentences], dtype=np.int64) for part in (0, 1))
    people = list(people_in(round))
    names = [person.name for person in people]
    blank = Ratings(names, LABELS, blank_codes(len(names), len(ids), len(LABELS)), papers, HEDGED)

    # Few different things are ever said, so each is numbered and looked at once.
    sayings = {NOTHING_SAID: 0}
    said = np.zeros((len(VERSIONS), *blank.codes.shape), dtype=np.int32)
    fields: tuple[Any, ...] = ("sentence", "independent", "label", "rule", HEDGES_AS_TEXT)
    for row, person in enumerate(people):
        decisions = round.decisions.filter(member=person).order_by("id").values_list(*fields)
        first, now = {}, {}
        for sentence_id, independent, label, rule, hedges in read_rows(decisions):
            now[sentence_id] = saying = sayings.setdefault((label, rule, hedges), len(sayings))
            if independent:
                first[sentence_id] = saying
        said[:, row] = [[last.get(id, 0) for id in ids.tolist()] for last in (first, now)]

    original, corrected = labellings(blank, list(sayings), said)
    return RoundLabels(people, ids, [section for *_, section in sentences], original, corrected)


def labellings(blank: Ratings, sayings: list[Saying], said: np.ndarray) -> Iterator[Labelling]:
    """`said` holds an index into `sayings` for each version, person and sentence."""
    codes = np.array([CODES.get(label, MISSING) for label, _, _ in sayings], dtype=np.int16)
    rules = np.array([rule for _, rule, _ in sayings], dtype=object)
    hedges = [parsed_hedges(text) for _, _, text in sayings]
    markings = numbered(hedges)
    marks = np.array([markings[each] for each in hedges], dtype=np.int32)

    for version in said:
        struck = codes[version] == NO_SENTENCE
        ratings = replace(blank, codes=np.where(struck, MISSING, codes[version]))
        if marks[version].any():
            ratings = replace(ratings, marks=marks[version], markings=list(markings))
        yield Labelling(ratings, struck, rules[version])
