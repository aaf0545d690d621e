"""A project's sentences as arrays, and the scores that make them a ranking."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from django.db.models import QuerySet

from annotation.models import Paper, Project, Sentence
from annotation.rows import in_batches
from learner.model import Model

BATCH = 5000
PROSE = (Sentence.Kind.BODY, Sentence.Kind.CAPTION)


@dataclass(frozen=True)
class Listing:
    """One row a sentence. Names are held once, and rows hold their places."""

    ids: np.ndarray
    papers: np.ndarray
    sections: np.ndarray
    section_names: np.ndarray
    trainable: np.ndarray
    """False for test papers and copies of their sentences, which are never reviewed."""
    prose: np.ndarray
    """False for titles and headings."""


@dataclass(frozen=True)
class Findings:
    """What a model makes of the rows of a listing."""

    log_odds: np.ndarray
    hedged: np.ndarray
    cue_rows: np.ndarray
    """One entry a cue found: its sentence's row, in rising order."""
    cues: np.ndarray
    """And its place in `cue_names`, which are lower case."""
    cue_names: np.ndarray


@dataclass(frozen=True)
class Scores(Listing, Findings):
    """A ranking's arrays."""

    @classmethod
    def of(cls, listing: Listing, findings: Findings) -> Self:
        return cls(**vars(listing), **vars(findings))

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        return cls(**{field.name: arrays[field.name] for field in fields(cls)})

    def take(self, rows: np.ndarray) -> Self:
        """These rows, in this order."""
        places = np.full(len(self.ids), -1, dtype=np.int32)
        places[rows] = np.arange(len(rows))
        moved = places[self.cue_rows]
        by_row = np.argsort(moved, kind="stable")[np.count_nonzero(moved < 0) :]
        per_row = ("ids", "papers", "sections", "trainable", "prose", "log_odds", "hedged")
        columns = {name: getattr(self, name)[rows] for name in per_row}
        return replace(self, **columns, cue_rows=moved[by_row], cues=self.cues[by_row])

    def rows_with_cue(self, name: str) -> np.ndarray:
        rows = self.cue_rows[(self.cue_names == name)[self.cues]]
        return rows[np.diff(rows, prepend=-1) > 0]


def read_batches(
    project: Project, papers: QuerySet[Paper]
) -> Iterator[tuple[Listing, Sequence[str]]]:
    """The papers' sentences in reading order, a batch at a time."""
    barred = np.array(barred_fingerprints(project), dtype=np.int64)
    columns = ("id", "paper", "section", "kind", "fingerprint", "text")
    sentences = Sentence.objects.filter(paper__in=papers).order_by("paper", "position")
    for batch in in_batches(sentences.values_list(*columns).iterator(BATCH), BATCH):
        ids, paper_ids, sections, kinds, fingerprints, texts = zip(*batch, strict=True)
        names, places = numbered(sections)
        trainable = ~np.isin(np.array(fingerprints), barred)
        prose = np.array([kind in PROSE for kind in kinds])
        yield Listing(np.array(ids), np.array(paper_ids), places, names, trainable, prose), texts


def barred_fingerprints(project: Project) -> QuerySet[Sentence, int]:
    tested = Sentence.objects.filter(paper__in=Paper.objects.of(project).for_testing())
    return tested.values_list("fingerprint", flat=True)


def carried_over(project: Project, scores: Scores, papers: QuerySet[Paper]) -> Scores:
    """The earlier scores of these papers, with test sentences told apart as they now stand."""
    paper_ids = list(papers.values_list("id", flat=True))
    kept = scores.take(np.flatnonzero(np.isin(scores.papers, paper_ids)))
    barred = Sentence.objects.of(project).filter(fingerprint__in=barred_fingerprints(project))
    return replace(kept, trainable=~np.isin(kept.ids, list(barred.values_list("id", flat=True))))


def find_hedges(model: Model, texts: Sequence[str]) -> Findings:
    detections = model.detect(texts, scopes=False)
    found = [
        (row, hedge.words(detection.text).lower())
        for row, detection in enumerate(detections)
        for hedge in detection.hedges
    ]
    names, cues = numbered([name for _, name in found])
    return Findings(
        log_odds=log_odds_of(model, texts, np.array([each.score for each in detections])),
        hedged=np.array([detection.hedged for detection in detections], dtype=bool),
        cue_rows=np.array([row for row, _ in found], dtype=np.int32),
        cues=cues,
        cue_names=names,
    )


def log_odds_of(model: Model, texts: Sequence[str], scores: np.ndarray) -> np.ndarray:
    """Asks the model again only where a probability is too near 0 or 1 to give them back."""
    with np.errstate(divide="ignore"):
        log_odds = np.log(scores) - np.log1p(-scores)
    saturated = np.flatnonzero(np.abs(log_odds) > 20)
    if len(saturated):
        log_odds[saturated] = model.log_odds([texts[row] for row in saturated.tolist()])
    return log_odds.astype(np.float32)


def numbered(names: Sequence[str], longest: int = 100) -> tuple[np.ndarray, np.ndarray]:
    """The distinct names, and each given name's place among them."""
    places: dict[str, int] = {}
    numbers = [places.setdefault(name[:longest], len(places)) for name in names]
    return np.array(list(places), dtype=str), np.array(numbers, dtype=np.int32)


def join_listings(parts: Sequence[Listing]) -> Listing:
    column = _columns(parts)
    names, sections = _renumber([(part.section_names, part.sections) for part in parts])
    return Listing(
        column("ids"), column("papers"), sections, names, column("trainable"), column("prose")
    )


def join_scores(parts: Sequence[Scores]) -> Scores:
    starts = np.cumsum([0, *(len(part.ids) for part in parts[:-1])], dtype=np.int32)
    column = _columns(
        [
            replace(part, cue_rows=part.cue_rows + start)
            for part, start in zip(parts, starts, strict=True)
        ]
    )
    names, cues = _renumber([(part.cue_names, part.cues) for part in parts])
    findings = Findings(column("log_odds"), column("hedged"), column("cue_rows"), cues, names)
    return Scores.of(join_listings(parts), findings)


def _columns(parts: Sequence[Listing]) -> Callable[[str], np.ndarray]:
    return lambda name: np.concatenate([getattr(part, name) for part in parts])


def _renumber(parts: Sequence[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    names = np.unique(np.concatenate([own_names for own_names, _ in parts]))
    places = [np.searchsorted(names, own_names)[numbers] for own_names, numbers in parts]
    return names, np.concatenate(places).astype(np.int32)
