"""Sentence F1 of `ngrams` on Wikipedia, in five folds by document."""

import time

from annotation.formats.examples import read_examples
from benchmarks.data import DATA
from benchmarks.folds import folds
from learner.metrics import Scores, label_scores
from learner.ngrams.estimator import NgramClassifier


def main() -> None:
    examples = read_examples([DATA / "wikipedia" / "train.jsonl"])
    total = Scores()
    for fold, (train, test) in enumerate(folds(examples), 1):
        classifier = NgramClassifier().fit(
            [example.text for example in train], [example.hedged for example in train]
        )
        predicted = classifier.predict(example.text for example in test)
        scores = label_scores([example.hedged for example in test], predicted)
        print(f"fold {fold}: F1 {100 * scores.f1:.1f}")
        total += scores
    print(
        f"all: F1 {100 * total.f1:.1f}, "
        f"precision {100 * total.precision:.1f}, recall {100 * total.recall:.1f}"
    )

    start = time.process_time()
    classifier.predict(example.text for example in examples)
    print(f"{len(examples) / (time.process_time() - start):,.0f} sentences a second")


if __name__ == "__main__":
    main()
