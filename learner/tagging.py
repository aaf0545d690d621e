"""Parts of speech and lemmas from HanTa (Wartena 2019), in the BNC's C5 tag set."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from HanTa.HanoverTagger import HanoverTagger

from learner.text import WORD, Span

TOKEN = re.compile(rf"{WORD.pattern}|\S")

REMEMBERED_WORDS = 200_000
# HanTa takes quadratic time in a word's length, and papers hold long DNA sequences.
MAX_ANALYSED_LETTERS = 24
# Its search gives up once a sentence's log probability passes a fixed floor.
MAX_TOKENS_AT_ONCE = 1_000


class Tagged(NamedTuple):
    word: str
    lemma: str
    pos: str


def token_spans(text: str) -> list[Span]:
    """Words and punctuation marks, which is what the tagger was trained on."""
    return [match.span() for match in TOKEN.finditer(text)]


def parts_of_speech(tokens: Sequence[str]) -> list[str]:
    tags: list[str] = []
    for start in range(0, len(tokens), MAX_TOKENS_AT_ONCE):
        tags += _tagger().tag_sent(tokens[start : start + MAX_TOKENS_AT_ONCE], taglevel=0)
    return tags


def tag(tokens: Sequence[str]) -> list[Tagged]:
    return [
        Tagged(token, _lemma(token, pos), pos)
        for token, pos in zip(tokens, parts_of_speech(tokens), strict=True)
    ]


@lru_cache(REMEMBERED_WORDS)
def _lemma(word: str, pos: str) -> str:
    if len(word) > MAX_ANALYSED_LETTERS:
        return word.lower()
    return _tagger().analyze(word, pos)[0]


@cache
def _tagger() -> HanoverTagger:
    # The model is a pickle, and given a bare name HanTa looks in the working folder first.
    tagger = HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))
    analyse = lru_cache(REMEMBERED_WORDS)(tagger.analyze_forward)
    tagger.analyze_forward = lambda word: analyse(word[-MAX_ANALYSED_LETTERS:])
    return tagger
