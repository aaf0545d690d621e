"""Recognises a paper that the project already has, whatever its format or its file's name."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import PurePosixPath
from typing import NamedTuple

from annotation.formats.parsed import ParsedPaper
from annotation.models import Paper, Project, Sentence, Sign
from learner.text import fingerprint

DETAILS = ("title", "doi", "pmid", "pmcid")
TELLING_LENGTH = 30
"""Shorter sentences, such as headings, recur in papers that have nothing to do with each other."""
SHORT = 100
"""Papers with fewer sentences are read in one query, since a batch has many."""


class Stored(NamedTuple):
    """A sentence of a known paper."""

    id: int
    text: str
    fingerprint: int


class Incoming:
    """A paper on its way in."""

    def __init__(self, parsed: ParsedPaper) -> None:
        self.parsed = parsed
        self.fingerprints = [fingerprint(sentence.text) for sentence in parsed.sentences]
        self.identifiers = identifiers_of(parsed)
        self.has_title = parsed.sentences[0].kind == "title"

    @cached_property
    def signs(self) -> list[int]:
        """The first sentence outlasts new rows and a new format; the lowest hash, a new order."""
        pairs = zip(self.parsed.sentences, self.fingerprints, strict=True)
        telling = [mark for sentence, mark in pairs if len(sentence.text) >= TELLING_LENGTH]
        telling = telling or self.fingerprints
        return [*map(sign_of, self.identifiers.values()), telling[0], min(telling)]

    @cached_property
    def clues(self) -> list[int]:
        """A table may give an identifier as its `doc`."""
        return [sign_of(self.parsed.key), *self.signs]

    @cached_property
    def spare_key(self) -> str:
        """For when another paper has its key. It is the same at every import."""
        texts = [*self.identifiers.values(), *(each.text for each in self.parsed.sentences)]
        digest = blake2b("\n".join(texts).encode(), digest_size=4)
        return f"{self.parsed.key} ({digest.hexdigest()})"


def identifiers_of(paper: Paper | ParsedPaper) -> dict[str, str]:
    """Each in the form it takes as a key."""
    given = {"doi": paper.doi, "pmid": paper.pmid and f"PMID{paper.pmid}", "pmcid": paper.pmcid}
    return {kind: value.casefold() for kind, value in given.items() if value}


def sign_of(identifier: str) -> int:
    digest = blake2b(identifier.casefold().encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def is_named_after_file(paper: Paper | ParsedPaper) -> bool:
    return bool(paper.file) and paper.key.startswith(PurePosixPath(paper.file).name)


def stored_sentences(papers: Sequence[Paper]) -> dict[int, list[Stored]]:
    rows = Sentence.objects.filter(paper__in=papers).order_by("paper", "position")
    sentences: dict[int, list[Stored]] = {paper.id: [] for paper in papers}
    for paper_id, *sentence in rows.values_list("paper", *Stored._fields):
        sentences[paper_id].append(Stored(*sentence))
    return sentences


class Catalogue:
    """The project's papers that any of a batch might be."""

    def __init__(self, project: Project, batch: Sequence[Incoming]) -> None:
        self.papers = Paper.objects.of(project)
        self.by_key = self.with_keys(each.parsed.key for each in batch)
        self.by_key |= self.with_keys(each.spare_key for each in batch if self.is_taken(each))
        clues = [clue for each in batch for clue in each.clues]
        signs = Sign.objects.filter(project=project, value__in=clues).select_related("paper")
        self.by_sign = {sign.value: sign.paper for sign in signs}
        candidates = {*self.by_key.values(), *self.by_sign.values()}
        self.short = stored_sentences([each for each in candidates if each.sentence_count < SHORT])

    def with_keys(self, keys: Iterable[str]) -> dict[str, Paper]:
        return {paper.key: paper for paper in self.papers.filter(key__in=list(keys))}

    def sentences_of(self, paper: Paper) -> list[Stored]:
        return self.short.get(paper.id) or stored_sentences([paper])[paper.id]

    def is_taken(self, incoming: Incoming) -> bool:
        return incoming.parsed.key in self.by_key

    def find(self, incoming: Incoming) -> Paper | None:
        if self.is_taken(incoming) and incoming.spare_key in self.by_key:
            return self.by_key[incoming.spare_key]
        candidates = [self.by_key.get(incoming.parsed.key), *map(self.by_sign.get, incoming.clues)]
        distinct = dict.fromkeys(paper for paper in candidates if paper)
        return next((paper for paper in distinct if self.is_same(incoming, paper)), None)

    def is_same(self, incoming: Incoming, paper: Paper) -> bool:
        parsed = incoming.parsed
        ours, theirs = incoming.identifiers, identifiers_of(paper)
        if {parsed.key.casefold(), *ours.values()} & set(theirs.values()):
            # The abstracts of a conference can share one DOI.
            titles = {fingerprint(title) for title in (parsed.title, paper.title) if title}
            return len(titles) < 2 or overlap(incoming, self.sentences_of(paper)) > 0.1
        if ours.keys() & theirs.keys():
            return False
        # Rows that give two names for their papers mean two papers, even with the same text.
        same_name = paper.key == parsed.key or paper.key.startswith(f"{parsed.key} (")
        nameless = is_named_after_file(parsed) or is_named_after_file(paper)
        if same_name or nameless or incoming.has_title:
            return overlap(incoming, self.sentences_of(paper)) > 0.5
        return False


def overlap(incoming: Incoming, stored: list[Stored]) -> float:
    """The share of the shorter one's text that is in the other."""
    lengths = (len(sentence.text) for sentence in incoming.parsed.sentences)
    ours = dict(zip(incoming.fingerprints, lengths, strict=True))
    theirs = {each.fingerprint: len(each.text) for each in stored}
    shared = sum(length for mark, length in ours.items() if mark in theirs)
    return shared / max(min(sum(ours.values()), sum(theirs.values())), 1)


def match_sentences(incoming: Incoming, stored: list[Stored]) -> list[Stored | None]:
    """Each sentence's stored twin: one with its very text, else one that differs in trifles."""
    matches: list[Stored | None] = [None] * len(incoming.fingerprints)
    texts = [sentence.text for sentence in incoming.parsed.sentences]
    for field, values in (("text", texts), ("fingerprint", incoming.fingerprints)):
        taken = set(matches)
        free: dict[object, deque[Stored]] = defaultdict(deque)
        for sentence in stored:
            if sentence not in taken:
                free[getattr(sentence, field)].append(sentence)
        for place, value in enumerate(values):
            if not matches[place] and free.get(value):
                matches[place] = free[value].popleft()
    return matches


def new_details(parsed: ParsedPaper, paper: Paper) -> dict[str, str]:
    details = {name: getattr(parsed, name) for name in DETAILS}
    return {name: value for name, value in details.items() if value and not getattr(paper, name)}


def worth_adding(incoming: Incoming, matches: list[Stored | None], paper: Paper) -> list[int]:
    """The places of the sentences to add to a known paper.

    Another format of an article differs only by how it was cut, so its strays are left out unless
    they carry labels. New rows of a table, and the full text that follows an abstract, are added.
    """
    sentences = incoming.parsed.sentences
    missing = [place for place, match in enumerate(matches) if not match]
    holds_it_all = len(sentences) - len(missing) == paper.sentence_count
    is_fuller = holds_it_all or len(sentences) > 2 * paper.sentence_count
    if incoming.has_title and not is_fuller:
        return [place for place in missing if sentences[place].labels]
    return missing
