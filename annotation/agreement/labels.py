"""A round's labels as arrays: the original ones, and the corrected."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet

from annotation.agreement.rows import HEDGES_AS_TEXT, parsed_hedges, plain_rows
from annotation.formats.parsed import NOT_A_SENTENCE
from annotation.models import Decision, Member, Round, Sentence
from learner.agreement.ratings import MISSING, Ratings, blank_codes, numbered
from learner.hedges import NSPEC, SPEC, Hedge

LABELS = [SPEC, NSPEC]
HEDGED, NOT_HEDGED, NO_SENTENCE = range(3)
CODES = {SPEC: HEDGED, NSPEC: NOT_HEDGED, NOT_A_SENTENCE: NO_SENTENCE}

VERSIONS = ("original", "corrected")


@dataclass(frozen=True)
class Labelling:
    """One version of everybody's labels."""

    ratings: Ratings
    struck: np.ndarray
    """Shaped as the ratings: where a person said "not a sentence"."""
    rules: np.ndarray
    """Shaped as the ratings: the rule a person gave, if any."""

    def without_struck(self) -> Ratings:
        return self.ratings.leaving_out(self.struck.any(axis=0))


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
    last = dict(plain_rows(decisions.values_list("sentence", "label")))
    return {sentence_id for sentence_id, given in last.items() if given == label}


def people_in(round: Round) -> QuerySet[Member]:
    labelled = round.decisions.filter(member=OuterRef("id"))
    return round.project.members.filter(Exists(labelled)).order_by("name")


def read_labels(round: Round) -> RoundLabels:
    """Picks the same decisions as `in_version`, both versions in one pass."""
    fields: tuple[Any, ...] = ("member", "sentence", "independent", "label", "rule", HEDGES_AS_TEXT)
    rows = plain_rows(round.decisions.order_by("member", "id").values_list(*fields))
    table = np.array(rows, dtype=object).reshape(-1, len(fields))
    member_ids, sentence_ids, independent = table[:, :3].T.astype(np.int64)

    in_round = Sentence.objects.filter(paper__in=round.papers.exclude(imported=None))
    if round.kind == Round.Kind.IMPORTED:
        in_round = in_round.filter(id__in=round.decisions.values("sentence"))
    sentences = plain_rows(in_round.order_by("id").values_list("id", "paper", "section"))
    ids, papers = (np.array([each[part] for each in sentences], dtype=np.int64) for part in (0, 1))
    people = list(people_in(round))

    row_of = {person.id: row for row, person in enumerate(people)}
    known = np.isin(sentence_ids, ids)
    cells = np.array([row_of[id] for id in member_ids.tolist()], dtype=np.int64) * len(ids)
    cells += np.searchsorted(ids, sentence_ids)

    names = [person.name for person in people]
    blank = Ratings(names, LABELS, blank_codes(len(names), len(ids), len(LABELS)), papers, HEDGED)
    original, corrected = (
        labelling(blank, cells[chosen], table[chosen, 3:])
        for chosen in (known & (independent == 1), known)
    )
    return RoundLabels(people, ids, [section for *_, section in sentences], original, corrected)


def labelling(blank: Ratings, cells: np.ndarray, said: np.ndarray) -> Labelling:
    """`said` holds a label, a rule and hedges for each cell. The last for a cell counts."""
    cells, last = np.unique(cells[::-1], return_index=True)
    labels, given_rules, hedges = said[::-1][last].T.tolist()

    codes = blank.codes.copy()
    codes.flat[cells] = [CODES.get(label, MISSING) for label in labels]
    struck = codes == NO_SENTENCE
    codes[struck] = MISSING
    rules = np.full(codes.shape, "", dtype=object)
    rules.flat[cells] = np.array(given_rules, dtype=object)
    ratings = replace(blank, codes=codes)

    parsed: dict[str, tuple[Hedge, ...]] = {text: parsed_hedges(text) for text in set(hedges)}
    markings = numbered([(), *parsed.values()])
    if len(markings) > 1:
        number_of = {text: markings[marking] for text, marking in parsed.items()}
        marks = np.zeros(codes.shape, dtype=np.int32)
        marks.flat[cells] = [number_of[text] for text in hedges]
        ratings = replace(ratings, marks=marks, markings=list(markings))
    return Labelling(ratings, struck, rules)
