"""The splitter's boundary F1 on CRAFT's paragraphs, and its speed.

A boundary is the start of any sentence but a paragraph's first. Only the errors in every other
article were looked at while the rules were written; the remaining articles are held out.
"""

import json
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import DATA
from learner.metrics import Scores
from learner.splitter import split


class Paragraph(NamedTuple):
    doc: str
    text: str
    sentences: list[list[int]]


def read_paragraphs(data: Path = DATA) -> list[Paragraph]:
    with (data / "splitting/craft_sentences.jsonl").open(encoding="utf-8") as lines:
        return [Paragraph(**json.loads(line)) for line in lines]


def boundary_scores(paragraphs: list[Paragraph]) -> Scores:
    right = extra = missed = 0
    for paragraph in paragraphs:
        gold = {start for start, _ in paragraph.sentences[1:]}
        found = {start for start, _ in split(paragraph.text)[1:]}
        right += len(gold & found)
        extra += len(found - gold)
        missed += len(gold - found)
    return Scores(right, extra, missed)


def main() -> None:
    paragraphs = read_paragraphs()
    held_out = sorted({paragraph.doc for paragraph in paragraphs})[1::2]
    parts = {
        "development": [each for each in paragraphs if each.doc not in held_out],
        "held out": [each for each in paragraphs if each.doc in held_out],
        "all": paragraphs,
    }
    for name, part in parts.items():
        scores = boundary_scores(part)
        print(
            f"{name:12} {len({each.doc for each in part}):2} articles  F1 {scores.f1:.4f}"
            f"  precision {scores.precision:.4f}  recall {scores.recall:.4f}"
        )
    started = time.process_time()
    sentences = sum(len(split(paragraph.text)) for paragraph in paragraphs * 20)
    print(f"{sentences / (time.process_time() - started):,.0f} sentences a second")


if __name__ == "__main__":
    main()
