"""What several operations take and give."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, Generic, Self, TypeVar

from ninja import Schema
from pydantic import BaseModel, Field

from annotation.formats.marks import hedge_fields
from annotation.forms import MAX_NUMBER
from annotation.marks import Mark
from annotation.models import Decision, Sentence

LARGEST_PAGE = 1000

Item = TypeVar("Item")
Row = TypeVar("Row")
Id = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Span = tuple[int, int]


class Paging(Schema):
    after: Id = Field(0, description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=LARGEST_PAGE)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: int | None = Field(description="Pass it as `after` to go on. Null at the end.")


def cut(
    rows: Sequence[Row], paging: Paging, key: Callable[[Row], int]
) -> tuple[list[Row], int | None]:
    """`rows` holds one more than the limit if there is a next page."""
    page = list(rows[: paging.limit])
    return page, key(page[-1]) if len(rows) > paging.limit else None


class Scope(BaseModel):
    cues: list[Span]
    span: Span


class Marked(BaseModel):
    """Offsets count Unicode code points, and the end is exclusive."""

    cues: list[Span] = []
    scopes: list[Scope] = []
    split_cues: list[list[Span]] = Field([], description="Cues in parts, that have no scope.")


class MarkOut(Marked):
    label: str
    source: str = Field(description="`gold`, `person` or `model`.")
    by: str
    score: float | None

    @classmethod
    def of(cls, mark: Mark) -> Self:
        return cls(
            label=mark.label,
            source=mark.source,
            by=mark.by,
            score=mark.score,
            **hedge_fields(mark.hedges),
        )


class LabelOut(Marked):
    """A person's decision."""

    id: int
    sentence_id: int
    round_id: int
    annotator: str
    label: str | None = Field(description="Null if it only takes an earlier label back.")
    rule: str
    note: str
    unsure: bool
    independent: bool
    current: bool
    time: datetime

    @classmethod
    def of(cls, decision: Decision) -> Self:
        same = ("id", "sentence_id", "round_id", "rule", "note", "unsure", "independent", "current")
        return cls(
            annotator=decision.member.name,
            label=decision.label or None,
            time=decision.created,
            **{name: getattr(decision, name) for name in same},
            **hedge_fields(decision.hedges),
        )


class SentenceOut(BaseModel):
    id: int
    paper_id: int
    position: int
    section: str
    kind: str
    text: str

    @classmethod
    def of(cls, sentence: Sentence, **more: Any) -> Self:
        return cls(**{name: getattr(sentence, name) for name in SentenceOut.model_fields}, **more)
