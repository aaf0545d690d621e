"""What an encoder gains over `cues`, alone and as its teacher, and at what cost.

Both are trained on BioScope's abstracts and four BMC papers, and scored on its five PMC papers.
"""

import argparse
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from annotation.formats.reading import read_papers
from benchmarks.data import DATA
from benchmarks.starter import bioscope, fitted
from learner.cues.detector import CueDetector
from learner.hedges import Example
from learner.methods import ENCODER, train
from learner.metrics import cue_scores, label_scores, sign_test
from learner.model import Model, load_model
from learner.text import fingerprint

POOL_PAPERS = 150
TAUGHT = 5000


def fine_tuned(name: str, examples: list[Example], file: Path | None) -> Model:
    if file and file.exists():
        return load_model(file)
    start = time.process_time()
    model = train(ENCODER, {"encoder": name}, examples)
    print(f"encoder: trained in {time.process_time() - start:.0f} s")
    if file:
        model.save(file)
    return model


def lessons(teacher: Model, student: Model, test: Sequence[Example]) -> list[Example]:
    """The teacher's labels on the pool sentences that the student is least sure of."""
    papers = islice(read_papers(sorted((DATA / "pool").glob("*.tar.xz"))), POOL_PAPERS)
    barred = {fingerprint(example.text) for example in test}
    texts = [sentence.text for paper in papers for sentence in paper.sentences]
    texts = [text for text in texts if fingerprint(text) not in barred]
    doubtful = np.argsort(np.abs(student.log_odds(texts)), kind="stable")[:TAUGHT]
    detections = teacher.detect([texts[row] for row in doubtful], scopes=False)
    return [Example(found.text, found.hedged, found.hedges) for found in detections]


def report(name: str, model: Model, test: Sequence[Example]) -> list[bool]:
    start = time.process_time()
    detections = model.detect([example.text for example in test], scopes=False)
    speed = len(test) / (time.process_time() - start)
    labels = [found.hedged for found in detections]
    sentences = label_scores([example.hedged for example in test], labels)
    cues = cue_scores([each.hedges or () for each in test], [each.hedges for each in detections])
    print(f"{name}: sentence F1 {sentences.f1:.1%}, cue F1 {cues.f1:.1%}, {speed:,.0f} a second")
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--keep", type=Path, help="save the encoder here, or reuse it from here")
    args = parser.parse_args()

    examples = bioscope("abstracts") + bioscope("full_papers")
    test = [example for example in examples if example.paper.startswith("PMC")]
    training = [example for example in examples if not example.paper.startswith("PMC")]
    student = fitted(CueDetector(), training).model_
    baseline = report("cues", student, test)

    teacher = fine_tuned(args.encoder, training, args.keep)
    taught = fitted(CueDetector(), training + lessons(teacher, student, test)).model_
    for name, model in (("encoder", teacher), ("cues, taught by the encoder", taught)):
        labels = report(name, model, test)
        wins, losses, p = sign_test([example.hedged for example in test], labels, baseline)
        print(f"  against cues: {wins} sentences better, {losses} worse, sign test p = {p:.2f}")


if __name__ == "__main__":
    main()
