"""What a curator searches for. A term is always plain text, never query syntax."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from learner.errors import InputError
from learner.text import Span

MAX_SYNONYMS = 50
MAX_TERM_CHARACTERS = 1000

# The comma in "1,25-dihydroxyvitamin", "2',3'-cGAMP" or "N,N-dimethyl" is part of a name.
BETWEEN_SYNONYMS = re.compile(r",(?!(?<=[\d'′’],)\d|(?<=\bN,)N['′]?-)")
ALIKE = ("-‐‑‒–—−", "'’′", '"“”″')
"""Typeset papers and keyboards have different characters for these."""


@dataclass(frozen=True)
class Term:
    synonyms: tuple[str, ...]
    match_case: bool = False

    def __str__(self) -> str:
        return " or ".join(f"“{synonym}”" for synonym in self.synonyms)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.synonyms, key=len, reverse=True)
        choices = "|".join(map(_whole, longest_first))
        return re.compile(choices, re.NOFLAG if self.match_case else re.IGNORECASE)

    def spans(self, text: str) -> list[Span]:
        return [match.span() for match in self.pattern.finditer(text)]


def read_terms(*typed: str, match_case: bool = False) -> list[Term]:
    """One term for each text that is not blank. Commas part its synonyms."""
    return [_term(text, match_case) for text in typed if text.strip()]


def alike(character: str) -> str:
    return next((group for group in ALIKE if character in group), character)


def _term(typed: str, match_case: bool) -> Term:
    if len(typed) > MAX_TERM_CHARACTERS:
        raise InputError(f"A term and its synonyms can have {MAX_TERM_CHARACTERS:,} characters.")
    if "\0" in typed:
        raise InputError("A term cannot hold a NUL character.")
    parts = BETWEEN_SYNONYMS.split(unicodedata.normalize("NFC", typed))
    synonyms = dict.fromkeys(" ".join(part.split()) for part in parts if part.strip())
    if len(synonyms) > MAX_SYNONYMS:
        raise InputError(f"A term can have {MAX_SYNONYMS} synonyms.")
    return Term(tuple(synonyms) or (typed.strip(),), match_case)


def _whole(synonym: str) -> str:
    """`dpp` is found in "dpp-lacZ" and "dpp's", but not in "dppa"."""
    before = r"(?<![^\W_])" if synonym[0].isalnum() else ""
    after = r"(?![^\W_])" if synonym[-1].isalnum() else ""
    return before + "".join(map(_character, synonym)) + after


def _character(character: str) -> str:
    return r"\s+" if character == " " else f"[{re.escape(alike(character))}]"
