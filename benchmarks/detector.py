"""The cue detector on unseen papers: accuracy, calibration and speed.

Each of BioScope's nine papers is left out in turn, with the abstracts always in training.
"""

import time

import numpy as np

from benchmarks.starter import bioscope, fitted
from learner.cues.detector import CueDetector
from learner.cues.starter import load_starter
from learner.hedges import Detection, Example
from learner.metrics import Scores, cue_scores, label_scores

SCORE_BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9)


def leave_each_out(
    detector: CueDetector, abstracts: list[Example], papers: list[Example]
) -> list[Detection]:
    detections = []
    for paper in dict.fromkeys(example.paper for example in papers):
        others = [example for example in papers if example.paper != paper]
        texts = [example.text for example in papers if example.paper == paper]
        detections += fitted(detector, abstracts + others).model_.detect(texts, scopes=False)
    return detections


def report_accuracy(papers: list[Example], detections: list[Detection]) -> None:
    gold = np.array([example.hedged for example in papers])
    print_scores("Sentences", label_scores(gold, [found.hedged for found in detections]))
    marked = [example.hedges or () for example in papers]
    print_scores("Exact cues", cue_scores(marked, [found.hedges for found in detections]))

    scores = np.array([found.score for found in detections])
    bands = np.digitize(scores, SCORE_BANDS) - 1
    error = np.abs(np.bincount(bands, scores - gold)).sum() / len(gold)
    print(f"Brier score {np.mean((scores - gold) ** 2):.3f}, calibration error {error:.3f}")
    for band in np.unique(bands):
        inside = bands == band
        print(
            f"  from {SCORE_BANDS[band]:.1f}: {inside.sum():5} sentences, "
            f"mean score {scores[inside].mean():.2f}, hedged {gold[inside].mean():.2f}"
        )


def print_scores(name: str, scores: Scores) -> None:
    print(
        f"{name}: precision {scores.precision:.1%}, recall {scores.recall:.1%}, F1 {scores.f1:.1%}"
    )


def report_speed(texts: list[str]) -> None:
    model = load_starter()
    for name, scopes in (("Labels and cues", False), ("With scopes", True)):
        began = time.process_time()
        model.detect(texts, scopes=scopes)
        print(f"{name}: {len(texts) / (time.process_time() - began):,.0f} sentences a second")


def main() -> None:
    abstracts, papers = bioscope("abstracts"), bioscope("full_papers")
    # First, while no word is cached.
    report_speed([example.text for example in abstracts + papers])
    report_accuracy(papers, leave_each_out(CueDetector(), abstracts, papers))


if __name__ == "__main__":
    main()
