"""What every reader gives and every writer takes."""

from dataclasses import dataclass, field
from datetime import datetime

from learner.hedges import Hedge

NOT_A_SENTENCE = "not_a_sentence"


@dataclass(slots=True)
class ParsedLabel:
    label: str
    """`spec`, `nspec` or `not_a_sentence`."""
    annotator: str = ""
    hedges: tuple[Hedge, ...] = ()
    source: str = "person"
    """`person`, `gold`, `acquired` or `model`."""
    score: float | None = None
    round: str = ""
    rule: str = ""
    note: str = ""
    unsure: bool = False
    time: datetime | None = None


@dataclass(slots=True)
class ParsedSentence:
    text: str
    section: str = ""
    kind: str = "body"
    """`title`, `heading`, `body` or `caption`."""
    paragraph: int = 0
    labels: tuple[ParsedLabel, ...] = ()


@dataclass(slots=True)
class ParsedPaper:
    key: str
    """The `doc` of its records: an identifier if it has one, else its file's name."""
    title: str = ""
    doi: str = ""
    pmid: str = ""
    pmcid: str = ""
    file: str = ""
    sentences: list[ParsedSentence] = field(default_factory=list)


@dataclass(slots=True)
class BadFile:
    file: str
    cause: str

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"
