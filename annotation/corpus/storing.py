"""Stores parsed papers. Each is written as an invisible draft, and published once it is whole."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from annotation.corpus.erasing import abandoned_papers, erase
from annotation.corpus.identity import (
    DETAILS,
    Catalogue,
    Incoming,
    Stored,
    match_sentences,
    new_details,
    stored_sentences,
    worth_adding,
)
from annotation.corpus.labels import LabelWriter, Placed, check_labels, moved, placed
from annotation.corpus.report import Report
from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.jobs.running import Work
from annotation.locking import lock
from annotation.models import Paper, Project, Round, Sentence, Sign
from annotation.rows import in_batches, insert_rows
from annotation.search_index import index_sentences
from learner.errors import InputError

USUAL_ROUND = "Imported labels"
BATCH_PAPERS = 250
BATCH_SENTENCES = 5000
BATCH_SECONDS = 2
"""Papers that come slowly, as fetched ones do, still appear as they come."""
LONGEST_KEY = 500
SENTENCE_COLUMNS = (
    *("project_id", "paper_id", "position", "paragraph"),
    *("section", "kind", "text", "fingerprint"),
)


def store_papers(
    project: Project, found: Iterable[ParsedPaper | BadFile], round_name: str = USUAL_ROUND
) -> Report:
    """Labels that name no round go into one called `round_name`."""
    importer = Importer(project)
    importer.store((each, round_name) for each in found)
    return importer.report


class Arrival(NamedTuple):
    incoming: Incoming
    round_name: str


class Importer:
    def __init__(self, project: Project, work: Work | None = None) -> None:
        self.project = project
        self.work = work
        self.job = work.job if work else None
        self.labels = LabelWriter(project)
        self.report = Report()

    def store(self, found: Iterable[tuple[ParsedPaper | BadFile, str]]) -> None:
        """Each paper comes with the name of the round for its labels, should they name none."""
        self.discard(abandoned_papers(self.project, self.job))
        for batch in batches(self.accepted(found)):
            catalogue = Catalogue(self.project, [arrival.incoming for arrival in batch])
            known = {each: paper for each in batch if (paper := catalogue.find(each.incoming))}
            if new := [each for each in batch if each not in known]:
                known |= self.add(new)
            if known:
                self.merge(known, catalogue)

    def accepted(self, found: Iterable[tuple[ParsedPaper | BadFile, str]]) -> Iterator[Arrival]:
        for each, round_name in found:
            if isinstance(each, BadFile):
                self.report.note(each)
                continue
            try:
                check_paper(each)
            except InputError as error:
                self.report.note(BadFile(each.file, str(error)))
            else:
                yield Arrival(Incoming(each), round_name[:150])

    def writing(self) -> AbstractContextManager[None]:
        return self.work.writing() if self.work else transaction.atomic()

    @contextmanager
    def taking_turn(self) -> Iterator[None]:
        """A transaction that no other import of this project runs beside."""
        with self.writing():
            lock(self.project)
            yield

    def discard(self, drafts: QuerySet[Paper]) -> None:
        for _ in erase(drafts, self.writing):
            pass

    # New papers

    def add(self, batch: list[Arrival]) -> dict[Arrival, Paper]:
        """Returns the papers that another import published first."""
        with self.writing():
            papers = Paper.objects.bulk_create(self.draft(each.incoming) for each in batch)
        drafts = dict(zip(batch, papers, strict=True))
        rows = (
            row
            for arrival, paper in drafts.items()
            for row in sentence_rows(paper, arrival.incoming, range(paper.sentence_count), 0)
        )
        for some in in_batches(rows):
            with self.writing():
                insert_sentences(some)
        labels = labels_of_drafts(drafts)
        for some_labels in in_batches(each for group in labels.values() for each in group):
            with self.taking_turn():
                self.labels.write(some_labels)

        with self.taking_turn():
            catalogue = Catalogue(self.project, [arrival.incoming for arrival in batch])
            twins = {each: twin for each in batch if (twin := catalogue.find(each.incoming))}
            beaten = [drafts.pop(arrival).id for arrival in twins]
            self.publish(drafts, labels, catalogue)
        self.discard(Paper.objects.filter(id__in=beaten))
        return twins

    def draft(self, incoming: Incoming) -> Paper:
        parsed = incoming.parsed
        return Paper(
            project_id=self.project.id,
            job=self.job,
            sentence_count=len(parsed.sentences),
            **{name: getattr(parsed, name) for name in ("key", "file", *DETAILS)},
        )

    def publish(
        self, drafts: dict[Arrival, Paper], labels: dict[int, list[Placed]], catalogue: Catalogue
    ) -> None:
        signs: dict[int, int] = {}
        for (incoming, _), paper in drafts.items():
            if catalogue.is_taken(incoming):
                Paper.objects.filter(id=paper.id).update(key=incoming.spare_key)
            signs |= {sign: paper.id for sign in incoming.signs if sign not in catalogue.by_sign}
            self.report.papers += 1
            self.report.sentences += paper.sentence_count
            self.report.labels += len(labels.get(paper.id, ()))
        ids = [paper.id for paper in drafts.values()]
        rows = ((self.project.id, *sign) for sign in signs.items())
        insert_rows(Sign, ("project_id", "value", "paper_id"), rows)
        self.labels.join_rounds(each for id in ids for each in labels.get(id, ()))
        Paper.objects.filter(id__in=ids).update(imported=timezone.now(), job=None)
        self.project.corpus_changed()

    # Known papers

    def merge(self, known: dict[Arrival, Paper], catalogue: Catalogue) -> None:
        # A second person's file joins the first one's round, so that the two can be compared.
        links = Round.papers.through.objects.filter(
            paper__in=known.values(), round__kind=Round.Kind.IMPORTED
        )
        first_rounds = dict(links.order_by("-round").values_list("paper", "round__name"))
        labels = []
        for (incoming, round_name), paper in known.items():
            matches = match_sentences(incoming, catalogue.sentences_of(paper))
            if worth_adding(incoming, matches, paper) or new_details(incoming.parsed, paper):
                with self.taking_turn():
                    matches = self.extend(paper, incoming)
            for sentence, match in zip(incoming.parsed.sentences, matches, strict=True):
                if match and sentence.labels:
                    given = (moved(label, sentence.text, match.text) for label in sentence.labels)
                    labels += placed(
                        paper.id, match.id, given, first_rounds.get(paper.id, round_name)
                    )
        self.report.known += len(known)
        for some in in_batches(labels):
            with self.taking_turn():
                added, replaced = self.labels.add_to_known(some)
            self.report.labels += added
            self.report.replaced += replaced

    def extend(self, paper: Paper, incoming: Incoming) -> list[Stored | None]:
        """Adds the details that the paper lacks, and the sentences, at its end."""
        paper.refresh_from_db()
        stored = stored_sentences([paper])[paper.id]
        matches = match_sentences(incoming, stored)
        places = worth_adding(incoming, matches, paper)
        if places and paper.test_since:
            cause = (
                f"{paper.key} is a test paper and cannot grow, so the {len(places):,} "
                "sentence(s) that it lacks were left out, with any labels on them"
            )
            self.report.note(BadFile(incoming.parsed.file, cause))
            places = []
        Paper.objects.filter(id=paper.id).update(
            sentence_count=len(stored) + len(places), **new_details(incoming.parsed, paper)
        )
        signs = (Sign(project=self.project, paper=paper, value=sign) for sign in incoming.signs)
        Sign.objects.bulk_create(signs, ignore_conflicts=True)
        if not places:
            return matches
        insert_sentences(list(sentence_rows(paper, incoming, places, len(stored))))
        self.project.corpus_changed()
        self.report.sentences += len(places)
        return match_sentences(incoming, stored_sentences([paper])[paper.id])


def check_paper(paper: ParsedPaper) -> None:
    if len(paper.key) > LONGEST_KEY:
        raise InputError(f"the name {paper.key[:40]!r}... is longer than {LONGEST_KEY} characters")
    check_labels(paper)


def batches(arrivals: Iterable[Arrival]) -> Iterator[list[Arrival]]:
    """Two papers that might be one are never in the same batch."""
    batch: list[Arrival] = []
    clues: set[int] = set()
    sentences = 0
    started = time.monotonic()
    for arrival in arrivals:
        is_full = len(batch) >= BATCH_PAPERS or sentences >= BATCH_SENTENCES
        is_due = time.monotonic() - started > BATCH_SECONDS
        if batch and (is_full or is_due or not clues.isdisjoint(arrival.incoming.clues)):
            yield batch
            batch, clues, sentences, started = [], set(), 0, time.monotonic()
        batch.append(arrival)
        clues.update(arrival.incoming.clues)
        sentences += len(arrival.incoming.fingerprints)
    if batch:
        yield batch


def sentence_rows(
    paper: Paper, incoming: Incoming, places: Iterable[int], first_position: int
) -> Iterator[tuple[int | str, ...]]:
    sentences, fingerprints = incoming.parsed.sentences, incoming.fingerprints
    for position, place in enumerate(places, first_position):
        sentence = sentences[place]
        yield (
            *(paper.project_id, paper.id, position, sentence.paragraph),
            *(sentence.section, sentence.kind, sentence.text, fingerprints[place]),
        )


def insert_sentences(rows: Sequence[tuple[int | str, ...]]) -> None:
    insert_rows(Sentence, SENTENCE_COLUMNS, rows)
    if connection.vendor == "sqlite":
        # There is one writer at a time, so the ids are consecutive.
        last_id = Sentence.objects.aggregate(last=Max("id"))["last"]
        index_sentences(last_id - len(rows) + 1, last_id)


def labels_of_drafts(drafts: dict[Arrival, Paper]) -> dict[int, list[Placed]]:
    labelled = {
        paper.id: arrival
        for arrival, paper in drafts.items()
        if any(sentence.labels for sentence in arrival.incoming.parsed.sentences)
    }
    labels: dict[int, list[Placed]] = {paper_id: [] for paper_id in labelled}
    rows = Sentence.objects.filter(paper__in=labelled).order_by("paper", "position")
    for paper_id, position, sentence_id in rows.values_list("paper", "position", "id"):
        incoming, round_name = labelled[paper_id]
        given = incoming.parsed.sentences[position].labels
        labels[paper_id] += placed(paper_id, sentence_id, given, round_name)
    return labels
