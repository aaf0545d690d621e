"""Patterns that sweep sentences out of the seeds.

A pattern ignores case. It is a piece of text (possibl), whole words in quotes ("may"), or a regular
expression between slashes. In the first two a star stands for the rest of a word ("indicat* that").
RE2 runs them all in linear time, so none can hang.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import numpy as np
import re2

from learner.errors import InputError
from learner.text import Span, words

WITHIN_A_WORD = re.compile(r'\w+\*?|"\w+\*?"')

MAX_PATTERNS = 500
MAX_PATTERN_LENGTH = 200
MAX_PROGRAM_SIZE = 2_000
OPENING_QUOTES = '"“„'
CLOSING_QUOTES = '"”“'


class Searchable:
    """Sentences joined into one text, so that a pattern takes one pass and not a call each."""

    def __init__(self, joined: bytes) -> None:
        self.joined = joined
        self.ends = np.flatnonzero(np.frombuffer(joined, dtype=np.uint8) == ord("\n")) + 1

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        return cls(
            "".join(" ".join(text.split()) + "\n" for text in texts).encode(errors="replace")
        )

    def __getitem__(self, row: int) -> str:
        """The sentence, with single spaces."""
        start = self.ends[row - 1] if row else 0
        return self.joined[start : self.ends[row] - 1].decode()

    def take(self, rows: np.ndarray) -> "Searchable":
        lines = map(slice, np.append(0, self.ends)[rows].tolist(), self.ends[rows].tolist())
        return Searchable(b"".join(self.joined[line] for line in lines))

    def matching(self, pattern: str) -> np.ndarray:
        """The rows that it matches, in order."""
        expression = compile_pattern(pattern)
        found = []
        start = 0
        while start < len(self.joined) and (match := expression.search(self.joined, start)):
            row = self.ends.searchsorted(match.start(), side="right")
            found.append(row)
            start = int(self.ends[row])
        return np.array(found, dtype=np.intp)


def within_a_word(pattern: str) -> bool:
    """Whether a sentence matches just when one of its words does."""
    return WITHIN_A_WORD.fullmatch(pattern) is not None


def needed_piece(pattern: str) -> str | None:
    """Part of a word that every match holds, which narrows a search to a few sentences."""
    if _is_between(pattern, "/"):
        return None
    return max(re.findall(r"\w+", pattern), key=len, default=None)


def read_cue_words(typed: str | Iterable[str]) -> tuple[str, ...]:
    """Words as people list them: with spaces, commas, quotes or line breaks between."""
    text = typed if isinstance(typed, str) else " ".join(typed)
    return tuple(dict.fromkeys(words(text.lower())))


def read_patterns(typed: str | Iterable[str]) -> list[str]:
    """A list of patterns, or a text with one a line."""
    lines = typed.splitlines() if isinstance(typed, str) else typed
    given = [line for line in lines if line.strip()]
    if len(given) > MAX_PATTERNS:
        raise InputError(f"There are {len(given):,} patterns, and the limit is {MAX_PATTERNS}.")
    return list(dict.fromkeys(map(tidy_pattern, given)))


def tidy_pattern(typed: str) -> str:
    """One spelling for patterns that mean the same. A faulty one is refused."""
    pattern = " ".join(typed.split())
    if len(pattern) > 2 and pattern[0] in OPENING_QUOTES and pattern[-1] in CLOSING_QUOTES:
        pattern = f'"{pattern[1:-1].strip()}"'
    if not _is_between(pattern, "/"):
        pattern = pattern.lower()
    compile_pattern(pattern)
    return pattern


def pattern_spans(pattern: str, text: str) -> list[Span]:
    spaced = re.sub(r"\s", " ", text)
    return [match.span() for match in compile_pattern(pattern).finditer(spaced)]


@lru_cache(1_000)
def compile_pattern(pattern: str) -> "re2._Regexp":
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise InputError(f"A pattern may have at most {MAX_PATTERN_LENGTH} characters.")
    if not pattern.strip('/"* '):
        raise InputError("The pattern is empty: type a word or a piece of one.")

    options = re2.Options()
    options.case_sensitive = False
    options.never_nl = True
    options.never_capture = True
    options.log_errors = False
    try:
        expression = re2.compile(f"(?m){_expression(pattern)}", options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace").partition(":")[0]
        raise InputError(f"{pattern} is not a regular expression: {cause}.") from error
    if expression.programsize > MAX_PROGRAM_SIZE:
        raise InputError(f"{pattern} repeats too much: make it simpler.")
    if expression.search(""):
        raise InputError(f"{pattern} needs no text to match, so it would sweep every sentence.")
    return expression


def _expression(pattern: str) -> str:
    if _is_between(pattern, "/"):
        return pattern[1:-1]
    if _is_between(pattern, '"'):
        text = pattern[1:-1]
        return _word_edge(text[0]) + _literal(text) + _word_edge(text[-1])
    return _literal(pattern)


def _literal(text: str) -> str:
    return r"\w*".join(map(re2.escape, text.split("*")))


def _word_edge(character: str) -> str:
    """RE2 knows the edges of ASCII words only."""
    return r"\b" if character.isascii() and character.isalnum() else ""


def _is_between(pattern: str, mark: str) -> bool:
    return len(pattern) > 2 and pattern[0] == pattern[-1] == mark
