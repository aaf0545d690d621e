"""A labelled paper as templates/reading/article.html draws it. Never imports Django."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import NamedTuple

from annotation.formats.parsed import ParsedLabel, ParsedSentence
from annotation.markup import Markup, marked_html
from learner.hedges import SPEC

HEADINGS = ("title", "heading")


@dataclass(slots=True)
class Line:
    """A sentence with at most one label: the one to show."""

    id: int
    sentence: ParsedSentence

    @property
    def label(self) -> ParsedLabel | None:
        return self.sentence.labels[0] if self.sentence.labels else None

    @property
    def hedged(self) -> bool:
        return bool(self.label and self.label.label == SPEC)

    def html(self) -> str:
        label = self.label
        if not label:
            return f'<span id="s{self.id}" class="line">{escape(self.sentence.text)}</span>'
        classes = f"line {label.label}" + ("" if label.source == "model" else " by-person")
        if self.hedged and not label.hedges:
            classes += " no-cue"
        return (
            f'<span id="s{self.id}" class="{classes}" title="{escape(verdict(label))}">'
            f"{marked_html(self.sentence.text, label.hedges)}</span>"
        )


class Block(NamedTuple):
    kind: str
    """`title`, `section`, `heading`, `body` or `caption`."""
    html: Markup


@dataclass
class Section:
    name: str
    start: int
    lines: list[Line]

    @property
    def hedged(self) -> int:
        return sum(line.hedged for line in self.lines)

    def blocks(self) -> Iterator[Block]:
        """Its paragraphs, under its name even where the file gave that no heading."""
        named = self.lines[0].sentence.kind in HEADINGS
        if self.name and not named:
            yield Block("section", Markup(escape(self.name)))
        for number, ((kind, _), lines) in enumerate(groupby(self.lines, _paragraph)):
            html = Markup(" ".join(line.html() for line in lines))
            yield Block("section" if kind == "heading" and not number else kind, html)


@dataclass
class Article:
    title: str
    lines: list[Line]
    sections: list[Section]

    @property
    def hedged(self) -> int:
        return sum(line.hedged for line in self.lines)

    @property
    def not_hedged(self) -> int:
        return sum(bool(line.label) and not line.hedged for line in self.lines)

    @property
    def has_title(self) -> bool:
        return any(line.sentence.kind == "title" for line in self.lines[:1])

    def ticks(self) -> Markup:
        """The strip's marks: one unit of width a sentence."""
        return Markup(
            "".join(
                f'<a href="#s{line.id}" tabindex="-1"><rect x="{place}" width="1" height="1"/></a>'
                for place, line in enumerate(self.lines)
                if line.hedged
            )
        )


def lay_out(title: str, lines: Iterable[Line]) -> Article:
    lines = list(lines)
    sections = []
    start = 0
    for name, members in groupby(lines, lambda line: line.sentence.section):
        sections.append(Section(name, start, list(members)))
        start += len(sections[-1].lines)
    return Article(title, lines, sections)


def verdict(label: ParsedLabel) -> str:
    """What the label says, and on whose word."""
    says = "Hedged" if label.label == SPEC else "Not hedged"
    if label.source == "model":
        return f"{says}, by the model (score {label.score:.2f})"
    if label.source == "gold":
        return f"{says}, in the gold of {label.annotator}"
    return f"{says}, by {label.annotator}"


def _paragraph(line: Line) -> tuple[str, int]:
    return line.sentence.kind, line.sentence.paragraph
