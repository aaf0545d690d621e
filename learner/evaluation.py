"""Scoring any model against labelled sentences, and never on text it was trained on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learner import metrics
from learner.bootstrap import Interval, interval, ratio, resampling_units
from learner.errors import InputError
from learner.hedges import Detection, Example
from learner.metrics import Scores
from learner.model import Model, long_fingerprints

SCHEMES = {"cue": "the presence of a cue", "meaning": "the author's meaning"}

# A weakly supervised model remembers only the part of each paper that it took from the pool.
MATCHING_SHARE = 0.1
MATCHING_SENTENCES = 3
# Anything longer is a table of sentences from many papers, and one match says little of the rest.
LONGEST_PAPER = 2_000
PAPERS_NAMED = 12


class Figure(NamedTuple):
    value: float
    interval: Interval | None


class Figures(NamedTuple):
    precision: Figure
    recall: Figure
    f1: Figure
    break_even_point: Figure
    resampled: str
    """What the intervals drew, such as "24 papers"."""


class MarkScores(NamedTuple):
    words: Scores
    cues: Scores
    scopes: Scores | None


class Overlap(NamedTuple):
    """What a model met in training."""

    seen: np.ndarray
    """True for each sentence that it must not be scored on."""
    papers: list[str]
    """Those that substantially match its training text, and are left out whole."""
    stray_sentences: int

    def describe(self) -> str:
        parts = [name_papers(self.papers)] if self.papers else []
        if self.stray_sentences:
            parts.append(_counted(self.stray_sentences, "single sentence"))
        return " and ".join(parts)


@dataclass(frozen=True)
class Evaluation:
    sentences: int
    hedged: int
    figures: Figures
    marks: MarkScores | None
    """None unless both the gold and the model mark cues."""
    overlap: Overlap
    notes: list[str]
    log_odds: np.ndarray
    found: list[Detection]


def evaluate(model: Model, examples: Sequence[Example], scheme: str = "") -> Evaluation:
    """`scheme` is the gold's. Gold with marked cues is taken to follow the `cue` scheme."""
    labelled = [example for example in examples if example.hedged is not None]
    if not labelled:
        raise InputError("No sentence has a label to score against. Give labelled sentences.")
    overlap = find_overlap(model, labelled)
    scored = [example for example, seen in zip(labelled, overlap.seen, strict=True) if not seen]
    if not scored:
        raise InputError(
            f"Nothing is left to score, as the model was trained on {overlap.describe()}. "
            "Score it on other papers."
        )

    texts = [example.text for example in scored]
    gold = np.array([example.hedged for example in scored])
    found = model.detect(texts, scopes=has_cues(scored))
    predicted = np.array([detection.hedged for detection in found])
    papers = [example.paper for example in scored]
    log_odds = model.log_odds(texts)

    left_out = overlap.describe()
    notes = [
        left_out and f"Left out, as the model was trained on them: {left_out}.",
        one_class_note(gold),
        scheme_note(model.scheme, scheme or ("cue" if has_cues(scored) else "")),
    ]
    return Evaluation(
        sentences=len(gold),
        hedged=int(gold.sum()),
        figures=sentence_figures(gold, log_odds, predicted, papers),
        marks=mark_scores(scored, found) if any(each.hedges for each in found) else None,
        overlap=overlap,
        notes=list(filter(None, notes)),
        log_odds=log_odds,
        found=found,
    )


def find_overlap(model: Model, examples: Sequence[Example]) -> Overlap:
    remembered = [long_fingerprints([example.text]) for example in examples]
    long = np.array([len(prints) > 0 for prints in remembered], dtype=bool)
    copied = np.zeros(len(examples), dtype=bool)
    if long.any():
        copied[long] = np.isin(np.concatenate(remembered), model.seen)

    names = np.array([example.paper for example in examples], dtype=object)
    sizes = Counter(names[long])
    papers = [
        paper
        for paper, copies in Counter(names[copied]).items()
        if paper and _substantial(copies, sizes[paper])
    ]
    matching = set(papers)
    whole = np.array([name in matching for name in names], dtype=bool)
    return Overlap(whole | copied, papers, int(np.sum(copied & ~whole)))


def never_score_on(model: Model, examples: Sequence[Example]) -> None:
    """Sentences that chose among models flatter the winner, so they count as seen."""
    model.seen = np.union1d(model.seen, long_fingerprints(example.text for example in examples))


def sentence_figures(
    gold: np.ndarray, log_odds: np.ndarray, predicted: np.ndarray, papers: Sequence[str]
) -> Figures:
    scores = metrics.label_scores(gold, predicted)
    units = resampling_units(papers)
    outcomes = np.column_stack([gold & predicted, predicted, gold])
    right, called, hedged = units.resample(units.sums(outcomes)).T
    resamples = (weights[units.numbers] for batch in units.weights() for weights in batch)
    points = metrics.resampled_break_even_points(gold, log_odds, resamples)
    return Figures(
        Figure(scores.precision, interval(ratio(right, called))),
        Figure(scores.recall, interval(ratio(right, hedged))),
        Figure(scores.f1, interval(ratio(2 * right, called + hedged))),
        Figure(metrics.break_even_point(gold, log_odds), interval(points)),
        units.description,
    )


def mark_scores(examples: Sequence[Example], found: Sequence[Detection]) -> MarkScores | None:
    """Words, cues and scopes, on the sentences whose cues the gold gives."""
    if not has_cues(examples):
        return None
    rows = rows_with_known_cues(examples)
    gold = [examples[row].hedges or () for row in rows]
    predicted = [found[row].hedges for row in rows]
    scoped = _has_scopes(gold) and _has_scopes(predicted)
    return MarkScores(
        metrics.word_scores([examples[row].text for row in rows], gold, predicted),
        metrics.cue_scores(gold, predicted),
        metrics.scope_scores(gold, predicted) if scoped else None,
    )


def has_cues(examples: Sequence[Example]) -> bool:
    return any(example.hedges for example in examples)


def rows_with_known_cues(examples: Sequence[Example]) -> list[int]:
    """The sentences with marked cues, and those known to have none.

    A hedged sentence with no marks has its cue somewhere. Sentences from a source that marks
    no cues would bring only negatives, so they count only if no other source supplies any.
    """
    plain = [row for row, example in enumerate(examples) if example.hedged is False]
    checked = [row for row in plain if examples[row].hedges is not None]
    marked = [row for row, example in enumerate(examples) if example.hedges]
    return sorted({*marked, *(checked or plain)})


def scheme_note(model_scheme: str, gold_scheme: str) -> str:
    if model_scheme == gold_scheme or not {model_scheme, gold_scheme} <= SCHEMES.keys():
        return ""
    return (
        f"This compares across schemes: the model judges a hedge by {SCHEMES[model_scheme]}, "
        f"and the gold by {SCHEMES[gold_scheme]}."
    )


def one_class_note(gold: np.ndarray) -> str:
    if gold.any() and not gold.all():
        return ""
    return (
        f"{'Every' if gold.any() else 'No'} sentence of the gold is hedged, so the figures say "
        "little. Label sentences of both kinds."
    )


def name_papers(papers: Sequence[str]) -> str:
    names = ", ".join(papers[:PAPERS_NAMED])
    if len(papers) > PAPERS_NAMED:
        names += f" and {len(papers) - PAPERS_NAMED:,} more"
    return f"{_counted(len(papers), 'paper')} ({names})"


def _substantial(copies: int, long_sentences: int) -> bool:
    share = copies / long_sentences
    if long_sentences > LONGEST_PAPER:
        return share >= 0.5
    return share >= 0.5 or (share >= MATCHING_SHARE and copies >= MATCHING_SENTENCES)


def _has_scopes(marks: metrics.Marks) -> bool:
    return any(hedge.scope for hedges in marks for hedge in hedges)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
