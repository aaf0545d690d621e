"""Plain text: paragraphs, wrapped or not, or a sentence a line. No line is lost."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from annotation.formats import limits
from annotation.formats.outline import Outline, is_usual_section
from annotation.formats.parsed import ParsedPaper
from learner.splitter import JOINERS

SHORTEST_WRAP = 25
LIST_ITEM = re.compile(r"(?:[-*•#]+|\(?(?:\d{1,2}|[a-z])[.)])\s")
MARKDOWN_HEADING = re.compile(r"#{1,6} +(.*)")


def read_text(text: str, key: str = "text") -> ParsedPaper:
    outline = Outline(key=key)
    for block in blocks(text.splitlines(), wrap_width(text)):
        add_block(outline, block)
    return outline.paper


def read_lines(lines: Iterable[str], head: str) -> Iterator[ParsedPaper]:
    outline = Outline()
    for block in blocks(lines, wrap_width(head)):
        if len(outline.paper.sentences) >= limits.PART_SENTENCES:
            yield outline.paper
            outline = Outline()
        add_block(outline, block)
    yield outline.paper


def add_block(outline: Outline, block: str) -> None:
    marked = MARKDOWN_HEADING.fullmatch(block)
    heading = marked[1] if marked else block
    if len(heading) < 60 and is_usual_section(heading):
        outline.add_section(heading)
    elif marked:
        outline.add_heading(heading)
    else:
        outline.add_paragraph(block)


def wrap_width(text: str) -> int | None:
    """The width at which the text is wrapped, if its lines often stop in mid-sentence."""
    lines = [line.strip() for line in text[:50_000].splitlines()]
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    widths = sorted(len(line) for line, following in breaks if runs_on(line, following))
    return widths[len(widths) // 2] if 3 * len(widths) > len(breaks) else None


def runs_on(line: str, following: str) -> bool:
    last_word = line.rsplit(maxsplit=1)[-1]
    if last_word in JOINERS or line.endswith(","):
        return True
    return len(line) >= SHORTEST_WRAP and following[0].islower() and not line.endswith(" .")


def blocks(lines: Iterable[str], width: int | None) -> Iterator[str]:
    """Paragraphs, with the lines of a wrapped one joined."""
    pieces: list[str] = []
    size = 0
    previous = ""
    for line in map(str.strip, lines):
        if pieces and not continues(previous, line, width):
            yield "".join(pieces)
            pieces, size = [], 0
        if line:
            glued = not pieces or (previous.endswith("-") and previous[-2:-1].isalnum())
            pieces.append(line if glued else f" {line}")
            size += len(line)
            limits.check_paragraph(size)
        previous = line
    if pieces:
        yield "".join(pieces)


def continues(line: str, following: str, width: int | None) -> bool:
    if not following or line.startswith("# "):
        return False
    if LIST_ITEM.match(following) and line.rsplit(maxsplit=1)[-1] not in JOINERS:
        return line.endswith(("Fig.", "Figure", "Table"))
    next_word = following.split(maxsplit=1)[0]
    is_full = width is not None and len(line) + len(next_word) >= 0.85 * width
    return is_full or runs_on(line, following)
