"""150 iterations over 300,000 sentences, beside scikit-learn's self-training on the same matrix."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.naive_bayes import MultinomialNB
from sklearn.semi_supervised import SelfTrainingClassifier

from benchmarks.data import DATA
from benchmarks.medlock import pool_texts, taking
from learner.medlock.cleaning import Cleaning
from learner.medlock.features import Features, sparse
from learner.medlock.learning import Learning
from learner.medlock.sample import Sample
from learner.medlock.settings import DEFAULT_PATTERNS, Settings


def whole_job() -> tuple[float, float]:
    """The CPU seconds and peak megabytes of `train medlock`, from the archives to the file."""
    archives = sorted((DATA / "pool").glob("*.tar.xz"))
    with TemporaryDirectory() as folder:
        command = ["-m", "hedgeapp", "train", "medlock", *archives, "-o", Path(folder) / "model"]
        child = subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("train medlock failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def scikit_learn_seconds(learning: Learning) -> float:
    seeds, features = learning.seeds, learning.features
    rows = np.append(seeds.rows, learning.unlabelled)
    matrix = sparse(features.sentences.take(rows), len(features.vocabulary))
    labels = np.repeat([1, 0, -1], [len(seeds.spec), len(seeds.nspec), len(learning.unlabelled)])
    rival = SelfTrainingClassifier(
        MultinomialNB(), criterion="k_best", k_best=2 * learning.batch_size, max_iter=learning.total
    )
    start = time.process_time()
    rival.fit(matrix, labels)
    return time.process_time() - start


def chooses_as_a_full_sort(learning: Learning, number: int) -> bool:
    left = np.setdiff1d(learning.unlabelled, learning.training(number - 1).rows)
    scores = learning.scorer(number - 1).log_odds(learning.features.sentences.take(left))
    top = left[np.argsort(-scores, kind="stable")[: learning.batch_size]]
    bottom = left[np.argsort(scores, kind="stable")[: learning.batch_size]]
    added = learning.iterations[number]
    return np.array_equal(added.spec, top) and np.array_equal(added.nspec, bottom)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check-every", type=int, default=10, metavar="ITERATIONS")
    every = parser.parse_args().check_every
    seconds, megabytes = whole_job()
    print(f"train medlock, reading included: {seconds:.1f} CPU s, {megabytes:,.0f} MB at most")

    texts = pool_texts(DATA)
    start = time.process_time()
    features = Features.build(texts)
    print(f"Features of {len(texts):,} sentences: {time.process_time() - start:.1f} CPU s")
    sample = Sample.draw(features, np.array(texts, dtype=object).take, Settings())
    seeds = Cleaning(sample, taking(DEFAULT_PATTERNS)).seeds()

    start = time.process_time()
    learning = Learning(features, seeds, Settings()).finish()
    ours = time.process_time() - start
    theirs = scikit_learn_seconds(learning)
    print(
        f"{learning.total} iterations over {len(learning.pool):,} sentences: {ours:.1f} CPU s; "
        f"scikit-learn {theirs:.1f} s; ratio {ours / theirs:.2f}"
    )
    checked = range(every, learning.total + 1, every)
    same = sum(chooses_as_a_full_sort(learning, number) for number in checked)
    print(f"The same choices as a full sort in {same} of {len(checked)} iterations checked")


if __name__ == "__main__":
    main()
