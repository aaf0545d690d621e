"""Labelled papers as text for a terminal: a sentence a line, with the hedged ones' scores."""

import re
from collections.abc import Iterable, Iterator

from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence
from annotation.markup import pieces
from learner.hedges import SPEC

BOLD, UNDERLINED, CUE = "1", "4", "1;30;43"
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
"""A paper's text must not be able to command the terminal."""


def write_text(papers: Iterable[ParsedPaper], colour: bool) -> Iterator[bytes]:
    for paper in papers:
        hedged = sum(sentence.labels[0].label == SPEC for sentence in paper.sentences)
        summary = f"{paper.key}: {hedged:,} of {len(paper.sentences):,} sentences hedged"
        lines = [_styled(summary, [BOLD] if colour else [])]
        lines += [_line(sentence, colour) for sentence in paper.sentences]
        yield "\n".join([*lines, "\n"]).encode()


def _line(sentence: ParsedSentence, colour: bool) -> str:
    label = sentence.labels[0]
    margin = f"? {label.score:.2f}  " if label.label == SPEC else " " * 8
    is_heading = sentence.kind in ("title", "heading")
    if colour:
        text = _coloured(sentence.text, label, [BOLD] if is_heading else [])
    else:
        cues = "".join(f" [{hedge.words(sentence.text)}]" for hedge in label.hedges)
        text = _styled(sentence.text + cues, [])
    return ("\n" if is_heading else "") + margin + text


def _coloured(text: str, label: ParsedLabel, always: list[str]) -> str:
    spans = [(span, CUE) for hedge in label.hedges for span in hedge.cue]
    spans += [(hedge.scope, UNDERLINED) for hedge in label.hedges if hedge.scope]
    return "".join(_styled(piece, always + styles) for piece, styles in pieces(text, spans))


def _styled(text: str, styles: list[str]) -> str:
    text = CONTROL.sub(" ", text)
    return f"\x1b[{';'.join(styles)}m{text}\x1b[0m" if styles else text
