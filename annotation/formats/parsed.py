"""What every reader gives and every writer takes."""

from dataclasses import dataclass, field
from datetime import datetime

from learner.errors import InputError
from learner.hedges import Hedge

NOT_A_SENTENCE = "not_a_sentence"

MACHINE_SOURCES = ("model", "acquired")
"""Labels from these are written, and never read back as labels."""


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
    cues_marked: bool = False
    """The file marks cues, so no hedges means that there are none, not that nobody looked."""


@dataclass(slots=True)
class ParsedSentence:
    text: str
    section: str = ""
    kind: str = "body"
    """`title`, `heading`, `body` or `caption`."""
    paragraph: int = 0
    labels: tuple[ParsedLabel, ...] = ()
    position: int | None = None
    """Its place in the paper, if a record says so or a writer is given only some sentences."""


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
class Question:
    """What a file leaves open, and enough of it for a person to answer in `ReadOptions`."""

    columns: list[str]
    preview: list[list[str]]
    """The first rows, a cell for each column."""
    unknown_labels: list[str] = field(default_factory=list)
    """Values for `label_map`. If there are none, the question is which column holds what."""
    lacks_text: bool = False


class UnclearFileError(InputError):
    def __init__(self, message: str, question: Question) -> None:
        super().__init__(message)
        self.question = question


@dataclass(slots=True)
class BadFile:
    file: str
    cause: str
    question: Question | None = None
    """Set if the file can be read once this is answered."""

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"
