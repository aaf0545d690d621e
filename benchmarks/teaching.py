"""How fast the teaching loop learns from nothing, and how fast one turn of it is.

The abstracts are the corpus and their labels the curator. The nine papers are only scored.
"""

import time
from itertools import cycle, islice

import numpy as np

from annotation.formats.examples import read_examples
from benchmarks.data import DATA
from benchmarks.starter import bioscope
from learner.cues.starter import load_starter
from learner.cues.tokens import tokenise
from learner.hedges import Example
from learner.metrics import break_even_point
from learner.teaching.index import SentenceIndex
from learner.teaching.loop import teach
from learner.teaching.progress import progress
from learner.teaching.simulation import simulate
from learner.teaching.starts import from_nothing

SEEDS = range(5)
BUDGET = 500
TARGET = 0.78
CORPUS_SIZE = 400_000


def learning_curves(abstracts: list[Example], papers: list[Example]) -> None:
    index = SentenceIndex.build(example.text for example in abstracts)
    test = tokenise(example.text for example in papers)
    gold = [example.hedged for example in papers]
    curves: dict[int, list[float]] = {}
    for seed in SEEDS:
        for decisions, lesson in simulate(
            index, abstracts.__getitem__, from_nothing(), BUDGET, seed
        ):
            point = break_even_point(gold, lesson.model.read(test).log_odds)
            curves.setdefault(len(decisions), []).append(point)

    print("Sentences read, and the break-even point on the nine papers (mean, least, most)")
    for read in (0, 50, 100, 250, 300, 500):
        points = curves[read]
        print(f"{read:5} {np.mean(points):.3f} {min(points):.3f} {max(points):.3f}")
    reached = [
        next((read for read, points in curves.items() if points[seed] >= TARGET), None)
        for seed in SEEDS
    ]
    print(f"Sentences read to reach {TARGET}, by seed: {reached}")


def time_a_turn(abstracts: list[Example]) -> None:
    pool = read_examples(sorted((DATA / "pool").glob("*.tar.xz")))
    corpus = list(islice(cycle(abstracts + pool), CORPUS_SIZE))
    began = time.perf_counter()
    index = SentenceIndex.build(example.text for example in corpus)
    print(f"Index of {len(index):,} sentences: {time.perf_counter() - began:.1f} s")

    decisions = dict(enumerate(abstracts[:1000]))
    for name, start in (("nothing", from_nothing()), ("the starter", load_starter())):
        began = time.perf_counter()
        lesson = teach(index, decisions, start)
        taught = time.perf_counter()
        progress(index, decisions, start, lesson)
        print(
            f"Retrain and re-rank after {len(decisions):,} decisions, from {name}: "
            f"{taught - began:.2f} s, and {time.perf_counter() - taught:.2f} s to measure the gain"
        )


def main() -> None:
    abstracts = bioscope("abstracts")
    learning_curves(abstracts, bioscope("full_papers"))
    time_a_turn(abstracts)


if __name__ == "__main__":
    main()
