"""Parts of speech and lemmas from HanTa (Wartena 2019), in the BNC's C5 tag set."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from HanTa.HanoverTagger import HanoverTagger

from learner.text import WORD, Span

TOKEN = re.compile(rf"{WORD.pattern}|\S")
FINITE_VERB_TAGS = frozenset(["VM0", *(f"V{verb}{form}" for verb in "BDHV" for form in "BDZ")])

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


@cache
def finite_verb_shares() -> dict[str, float]:
    """For each word in the tagger's lexicon, the share of its uses that are as a finite verb."""
    tagger = _tagger()
    shares = {}
    for word, tags in tagger.cache.items():
        uses = {tagger.int2tag[number]: math.exp(weight) for number, weight in tags}
        finite = sum(uses[pos] for pos in uses if pos in FINITE_VERB_TAGS)
        shares[word] = finite / sum(uses.values())
    return shares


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
