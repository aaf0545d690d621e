"""Training in one domain or on the union of several (Clausen 2010, Tables 1 to 3)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple

import numpy as np

from learner.errors import InputError
from learner.evaluation import has_cues, mark_scores
from learner.hedgehunter.model import HedgeHunterModel
from learner.hedgehunter.training import fit_hedgehunter
from learner.hedges import Example
from learner.metrics import Scores, label_scores
from learner.text import fingerprint

HELD_OUT_SHARE = 0.1
MIN_PAPERS = 5
UNION = "All domains"


class StageScores(NamedTuple):
    words: Scores | None
    """None where the gold marks no cues."""
    sentences: Scores


class Transfer(NamedTuple):
    trained_on: str
    tested_on: str
    scores: StageScores
    borrowed_cues: bool
    """The training domain marks no cues, so stage 1 learned from the others."""


class Split(NamedTuple):
    training: list[Example]
    held_out: list[Example]


def hold_out(examples: Sequence[Example], seed: int, by_paper: bool = True) -> Split:
    """A random tenth: of the papers if there are enough, else of the sentences."""
    units: Sequence[str | int] = [example.paper for example in examples]
    if not by_paper or len(set(units)) < MIN_PAPERS:
        units = range(len(examples))
    distinct = list(dict.fromkeys(units))
    drawn = np.random.default_rng(seed).permutation(len(distinct))
    chosen = {distinct[index] for index in drawn[: ceil(HELD_OUT_SHARE * len(distinct))]}
    held_out = [example for example, unit in zip(examples, units, strict=True) if unit in chosen]
    return Split(without_copies(examples, held_out), held_out)


def without_copies(examples: Sequence[Example], held_out: Sequence[Example]) -> list[Example]:
    barred = {fingerprint(example.text) for example in held_out}
    return [example for example in examples if fingerprint(example.text) not in barred]


def score_stages(model: HedgeHunterModel, examples: Sequence[Example]) -> StageScores:
    found = model.detect([example.text for example in examples])
    hedged = [bool(example.hedged) for example in examples]
    sentences = label_scores(hedged, [detection.hedged for detection in found])
    marks = mark_scores(examples, found)
    return StageScores(marks.words if marks else None, sentences)


def cross_domain(
    domains: Mapping[str, Sequence[Example]], c: float = 1.0, seed: int = 0
) -> Iterator[Transfer]:
    """Trains on each domain and on their union, and tests on what each domain held out."""
    splits = {name: hold_out(examples, seed) for name, examples in domains.items()}
    held_out = list(chain.from_iterable(split.held_out for split in splits.values()))
    training = {name: without_copies(split.training, held_out) for name, split in splits.items()}
    union = list(chain.from_iterable(training.values()))
    if len(training) > 1:
        training[UNION] = union

    for trained_on, examples in training.items():
        borrowed = not has_cues(examples)
        try:
            model = fit_hedgehunter(examples, c, cue_examples=union if borrowed else None)
        except InputError as error:
            raise InputError(f"{trained_on}: {error}") from error
        for tested_on, split in splits.items():
            yield Transfer(trained_on, tested_on, score_stages(model, split.held_out), borrowed)
