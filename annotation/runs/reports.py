"""What jobs leave in a run's JSON fields, for its pages to show."""

from typing import TypedDict

from learner.evaluation import Evaluation, Figure
from learner.medlock.model import RankedCue
from learner.metrics import Scores

BASELINE = "Light's baseline"


class Ratios(TypedDict):
    precision: float
    recall: float
    f1: float


class Estimate(TypedDict):
    value: float
    low: float | None
    high: float | None


class Result(TypedDict):
    """One model on one gold set."""

    name: str
    sentences: int
    hedged: int
    precision: Estimate
    recall: Estimate
    f1: Estimate
    break_even_point: Estimate
    resampled: str
    words: Ratios | None
    cues: Ratios | None
    scopes: Ratios | None


class Curve(TypedDict):
    name: str
    iterations: list[int]
    points: list[float]
    """The break-even point after each of those iterations."""


class Stop(TypedDict):
    rule: str
    iteration: int
    point: float | None
    kept: bool


class Training(TypedDict):
    """The sizes of a weakly supervised run."""

    pool: int
    spec_seeds: int
    nspec_seeds: int
    reviewed: int
    struck: int
    batch: int
    iterations: int
    kept: int


class Stages(TypedDict):
    words: Ratios | None
    sentences: Ratios


class Transfer(Stages):
    trained_on: str
    tested_on: str
    borrowed_cues: bool


class GrowthRound(Stages):
    number: int
    new_cues: list[str]
    added: int
    drifted: bool
    kept: bool


class Report(TypedDict, total=False):
    notes: list[str]
    credit: str
    labels: dict[str, int]
    """How many labelled sentences each domain gave."""

    training: Training
    stops: list[Stop]
    signal: list[float]
    """Of each iteration's hedged additions, the share that hold a cue."""
    cues: list[RankedCue]

    cue_features: list[tuple[str, float]]
    sentence_features: list[tuple[str, float]]
    transfers: list[Transfer]
    rounds: list[GrowthRound]


class PairTest(TypedDict):
    first: str
    second: str
    wins: int
    losses: int
    p_value: float


class FigureOne(TypedDict):
    curves: list[Curve]
    """The four, then the baseline."""
    tests: list[PairTest]


def ratios(scores: Scores) -> Ratios:
    return Ratios(precision=scores.precision, recall=scores.recall, f1=scores.f1)


def estimate(figure: Figure) -> Estimate:
    low, high = figure.interval or (None, None)
    return Estimate(value=figure.value, low=low, high=high)


def result_of(name: str, evaluation: Evaluation) -> Result:
    figures, marks = evaluation.figures, evaluation.marks
    return Result(
        name=name,
        sentences=evaluation.sentences,
        hedged=evaluation.hedged,
        precision=estimate(figures.precision),
        recall=estimate(figures.recall),
        f1=estimate(figures.f1),
        break_even_point=estimate(figures.break_even_point),
        resampled=figures.resampled,
        words=ratios(marks.words) if marks else None,
        cues=ratios(marks.cues) if marks else None,
        scopes=ratios(marks.scopes) if marks and marks.scopes else None,
    )
