"""Medlock and Briscoe's (2007) experiments, with seed cleaning and the stopping point.

Patterns, the sample's size and the stopping rules were chosen on BioScope's abstracts and its four
BMC papers. The five PMC papers are only scored.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotation.formats.examples import read_examples
from annotation.formats.reading import read_papers
from benchmarks.curator import SimulatedCurator
from benchmarks.data import DATA
from learner.cues.detector import CueDetector
from learner.hedges import Example
from learner.medlock.baseline import LIGHT_SUBSTRINGS, LightBaseline
from learner.medlock.cleaning import Cleaning, Decision, PatternChoice
from learner.medlock.curves import four_curves
from learner.medlock.features import Features
from learner.medlock.learning import Learning
from learner.medlock.model import TABLE_2_ALPHAS, RankedCue
from learner.medlock.sample import Sample
from learner.medlock.settings import (
    DEFAULT_PATTERNS,
    PAPERS_SAMPLE_SIZE,
    SAMPLE_SIZE,
    Settings,
)
from learner.medlock.stopping import stop_by_signal, stop_by_validation
from learner.metrics import SignTest, break_even_labels, break_even_point, sign_test
from learner.model import Model
from learner.text import fingerprint

BASELINE = "Baseline"
CURATOR_DECISIONS = 200
LONG_RUN = 300
SHORT_NAMES = {"probabilistic": "Prob", "committee": "SVM", "svm": "SVM"}


class Curve(NamedTuple):
    name: str
    """As in the paper's Figure 1: the learner, then the classifier in brackets."""
    iterations: list[int]
    break_even: list[float]


class Comparison(NamedTuple):
    first: str
    second: str
    test: SignTest


class Cleaned(NamedTuple):
    """Break-even points after one way of cleaning the nspec sample."""

    cleaning: str
    sample_size: int
    nspec_seeds: int
    at_start: float
    at_end: float
    on_bmc: float
    on_abstracts: float


class Stop(NamedTuple):
    rule: str
    iteration: int
    break_even: float


@dataclass
class Results:
    """Every figure is on the five PMC papers, unless its name says otherwise."""

    sentences: int
    pool_size: int
    spec_seeds: int
    baseline: float
    figure_1: list[Curve]
    """From a sample of the paper's size, cleaned by the default patterns. So is Table 2."""
    sign_tests: list[Comparison]
    table_2: dict[float, list[RankedCue]]
    cleanings: list[Cleaned]
    long_run: Curve
    """The defaults, for twice the paper's iterations."""
    stops: list[Stop]


class Bench:
    def __init__(self, data: Path) -> None:
        self.abstracts = read_examples([data / "bioscope" / "abstracts.xml"])
        papers = read_examples([data / "bioscope" / "full_papers.xml"])
        self.test = [each for each in papers if each.paper.startswith("PMC")]
        self.bmc = [each for each in papers if not each.paper.startswith("PMC")]
        self.texts = pool_texts(data, held_out=self.abstracts + papers)
        self.features = Features.build(self.texts)

    def sample(self, size: int) -> Sample:
        texts_of = np.array(self.texts, dtype=object).take
        return Sample.draw(self.features, texts_of, Settings(), size=size)

    def learn(self, cleaning: Cleaning, iterations: int = Settings.iterations) -> Learning:
        settings = replace(Settings(), iterations=iterations)
        return Learning(self.features, cleaning.seeds(), settings).finish()

    def score(self, learning: Learning, iteration: int, examples: Sequence[Example]) -> float:
        sentences = self.features.encode(each.text for each in examples)
        return break_even_point(gold(examples), learning.scorer(iteration).log_odds(sentences))


def experiments(data: Path) -> Results:
    bench = Bench(data)
    small, large = bench.sample(PAPERS_SAMPLE_SIZE), bench.sample(SAMPLE_SIZE)
    as_published = Cleaning(small, taking(DEFAULT_PATTERNS))
    baseline = LightBaseline().log_odds([each.text for each in bench.test])
    curves, comparisons = figure_1(bench, as_published, baseline > 0)
    model = bench.learn(as_published).model(iteration=0)
    reader = train_reader(bench.abstracts + bench.bmc)
    long_run, stops = stopping(bench, Cleaning(large, taking(DEFAULT_PATTERNS)))
    return Results(
        len(bench.texts),
        large.pool_size,
        len(large.drawn.spec),
        break_even_point(gold(bench.test), baseline),
        curves,
        comparisons,
        {alpha: model.ranked_cues(alpha) for alpha in TABLE_2_ALPHAS},
        [row for sample in (small, large) for row in cleanings(bench, sample, reader)],
        long_run,
        stops,
    )


def pool_texts(data: Path, held_out: Sequence[Example] = ()) -> list[str]:
    barred = {fingerprint(each.text) for each in held_out}
    papers = read_papers(sorted((data / "pool").glob("*.tar.xz")))
    texts = (sentence.text for paper in papers for sentence in paper.sentences)
    return [text for text in texts if fingerprint(text) not in barred]


def figure_1(
    bench: Bench, cleaning: Cleaning, baseline: np.ndarray
) -> tuple[list[Curve], list[Comparison]]:
    hedged, texts = gold(bench.test), [each.text for each in bench.test]
    points: dict[str, dict[int, float]] = defaultdict(dict)
    last_labels = {BASELINE: baseline}
    for point in four_curves(bench.features, cleaning.seeds(), Settings(), texts):
        name = f"{SHORT_NAMES[point.learner]} ({SHORT_NAMES[point.classifier]})"
        points[name][point.iteration] = break_even_point(hedged, point.log_odds)
        last_labels[name] = break_even_labels(hedged, point.log_odds)

    curves = [Curve(name, list(each), list(each.values())) for name, each in points.items()]
    comparisons = [
        Comparison(first, second, sign_test(hedged, last_labels[first], last_labels[second]))
        for first, second in combinations([*points, BASELINE], 2)
    ]
    return curves, comparisons


def cleanings(bench: Bench, sample: Sample, reader: Model) -> Iterator[Cleaned]:
    light = taking(LIGHT_SUBSTRINGS)
    curated = islice(SimulatedCurator(reader, sample, light).work(), CURATOR_DECISIONS)
    ways = {
        "None": [],
        "Light's substrings": light,
        f"Light's, then {CURATOR_DECISIONS} decisions of a simulated curator": [*light, *curated],
        "The default patterns": taking(DEFAULT_PATTERNS),
    }
    for name, decisions in ways.items():
        learning = bench.learn(Cleaning(sample, decisions))
        yield Cleaned(
            name,
            len(sample.drawn.nspec),
            len(learning.seeds.nspec),
            at_start=bench.score(learning, 0, bench.test),
            at_end=bench.score(learning, learning.total, bench.test),
            on_bmc=bench.score(learning, learning.total, bench.bmc),
            on_abstracts=bench.score(learning, learning.total, bench.abstracts),
        )


def stopping(bench: Bench, cleaning: Cleaning) -> tuple[Curve, list[Stop]]:
    learning = bench.learn(cleaning, LONG_RUN)
    numbers = list(range(learning.total + 1))
    scores = [bench.score(learning, number, bench.test) for number in numbers]
    chosen = {
        "The best iteration, in hindsight": int(np.argmax(scores)),
        "Validation on the four BMC papers": stop_by_validation(learning, bench.bmc),
        "The signal that needs no labels": stop_by_signal(learning),
        "The paper's 150": min(Settings.iterations, learning.total),
        "Not stopping": learning.total,
    }
    stops = [Stop(rule, number, scores[number]) for rule, number in chosen.items()]
    return Curve("Prob (Prob)", numbers, scores), stops


def train_reader(examples: Sequence[Example]) -> Model:
    texts, hedges = [each.text for each in examples], [each.hedges for each in examples]
    papers = [each.paper for each in examples]
    return CueDetector().fit(texts, gold(examples), hedges, papers).model_


def taking(patterns: Sequence[str]) -> list[Decision]:
    return [PatternChoice(pattern) for pattern in patterns]


def gold(examples: Sequence[Example]) -> list[bool]:
    return [bool(each.hedged) for each in examples]


def main() -> None:
    results = experiments(DATA)
    print(f"{results.pool_size:,} of {results.sentences:,} sentences in the pool")
    print(f"{results.spec_seeds:,} spec seeds; the baseline's BEP is {results.baseline:.3f}\n")
    for curve in results.figure_1:
        print(f"{curve.name:12}", *(f"{point:.3f}" for point in curve.break_even))
    for first, second, test in results.sign_tests:
        print(f"{first} against {second}: {test.wins} to {test.losses}, p = {test.p_value:.2g}")
    for alpha, cues in results.table_2.items():
        print(f"alpha = {alpha}:", *(cue.word for cue in cues))
    print(f"\n{'Cleaning':52} sample   left  start    end    BMC  abstracts")
    for name, size, left, *points in results.cleanings:
        print(f"{name:52} {size:6} {left:6}", *(f"{point:6.3f}" for point in points))
    for rule, iteration, point in results.stops:
        print(f"{rule}: iteration {iteration}, {point:.3f}")


if __name__ == "__main__":
    main()
