"""Gives papers a model's labels. Never imports Django."""

from collections.abc import Iterable, Iterator

from annotation.formats.parsed import ParsedLabel, ParsedPaper
from learner.model import Model

BATCH = 2000


def detected(
    model: Model, papers: Iterable[ParsedPaper], scopes: bool = True
) -> Iterator[ParsedPaper]:
    """Each sentence comes back with one label, the model's."""
    for batch in _batches(papers):
        sentences = [sentence for paper in batch for sentence in paper.sentences]
        detections = model.detect([sentence.text for sentence in sentences], scopes)
        for sentence, found in zip(sentences, detections, strict=True):
            label = ParsedLabel(found.label, hedges=found.hedges, source="model", score=found.score)
            sentence.labels = (label,)
        yield from batch


def _batches(papers: Iterable[ParsedPaper]) -> Iterator[list[ParsedPaper]]:
    """Abstracts are short, and a model is much faster on many sentences at once."""
    batch: list[ParsedPaper] = []
    size = 0
    for paper in papers:
        batch.append(paper)
        size += len(paper.sentences)
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
