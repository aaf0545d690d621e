"""Words and punctuation with rough parts of speech: enough to see where clauses meet."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from learner.text import WORD, Span, words

TOKEN = re.compile(rf"and/or|e\.g\.|i\.e\.|et al\.|\d+(?:\.\d+)+|{WORD.pattern}|\S")

CLOSED_CLASSES = {
    "be": "be been being",
    "is": "is are was were am",
    "has": "has have had",
    "does": "do does did",
    "modal": "may might can cannot could would should must will shall",
    "not": "not never neither nor",
    "to": "to",
    "of": "of",
    "that": "that",
    "which": "which who whose where whereby",
    "how": "whether how why what",
    "and": "and",
    "or": "or and/or",
    "but": "but yet",
    "although": "although though whereas while whilst because since unless",
    "when": "when if once until",
    "as": "as than like",
    "it": "it there we they i he she",
    "this": "this these those",
    "the": "the a an its their our some any each every no all both either such several another",
    "thus": "thus therefore however hence moreover furthermore thereby consequently instead "
    "nevertheless finally together then so rather respectively indeed e.g. i.e.",
    "adverb": "also very more most less only still often even well now further perhaps largely",
    "in": "in on at by for with from into through via between among during after before within "
    "without upon under over against across about toward towards despite throughout per",
    "ed": "known shown thought found seen bound taken given made led held understood driven",
    "ref": "figure fig figures table tables ref see data",
    "(": "( [ {",
    ")": ") ] }",
    ".": ". ? !",
    ";": "; :",
}
TAGS = {word: tag for tag, members in CLOSED_CLASSES.items() for word in members.split()}

SUFFIXES = {
    "ed": ("ed",),
    "ing": ("ing",),
    "adverb": ("ly",),
    "adjective": ("al", "ive", "ous", "ble", "ic", "ant", "ent", "ar", "ful", "ary", "ory"),
}
AUXILIARIES = {"is", "has", "does", "modal"}
FINITE = AUXILIARIES | {"verb"}
BEFORE_NOUNS = {"the", "of", "in", "adjective", "to", "be", "ing"} | AUXILIARIES
BEFORE_CITATIONS = {"noun", "verb", "participle", "ed", "ing", "adjective", "adverb", ")"}
BEFORE_OBJECTS = {"the", "that", "this", "it", "noun", "name", "adjective", "number"}


@dataclass(slots=True)
class Tokens:
    words: list[str]
    tags: list[str]
    starts: list[int]
    ends: list[int]

    def covering(self, span: Span) -> tuple[int, int]:
        """The first and last tokens that a span touches."""
        first = min(bisect_right(self.ends, span[0]), len(self.words) - 1)
        return first, max(first, bisect_left(self.starts, span[1]) - 1)


def tokenise(text: str, verbs: frozenset[str] = frozenset()) -> Tokens:
    matches = list(TOKEN.finditer(text))
    tags = [_tag(match[0], verbs) for match in matches]
    _settle_verbs(tags)
    _settle_citations(tags)
    return Tokens(
        words=[match[0].lower() for match in matches],
        tags=tags,
        starts=[match.start() for match in matches],
        ends=[match.end() for match in matches],
    )


def learn_verbs(texts: Iterable[str]) -> frozenset[str]:
    """Present-tense forms that are used more like verbs ("may bind") than nouns ("the bind")."""
    as_verb: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for text in texts:
        for previous, word in pairwise(words(text)):
            if TAGS.get(previous) in ("modal", "it", "which") or previous == "not":
                as_verb[word] += 3
            elif previous == "to":
                as_verb[word] += 1
            elif TAGS.get(previous.lower()) in ("the", "of", "in"):
                as_noun[word] += 1
            if TAGS.get(word) in ("the", "that"):
                as_verb[previous] += 1
            elif word == "of":
                as_noun[previous] += 1

    forms: set[str] = set()
    for word, count in as_verb.items():
        if count >= 3 and word.isalpha() and word.islower():
            candidates = (word, f"{word}s", word.removesuffix("s"))
            forms.update(form for form in candidates if as_noun[form] < count)
    return frozenset(form for form in forms if not form.endswith(("ed", "ing", "ly")))


@lru_cache(maxsize=50_000)
def _tag(token: str, verbs: frozenset[str]) -> str:
    word = token.lower()
    if word in TAGS:
        return TAGS[word]
    if token[0].isdigit() and token[-1].isdigit():
        return "number"
    if not token[0].isalnum():
        return "," if token == "," else "symbol"
    if token in verbs:
        return "verb"
    for tag, suffixes in SUFFIXES.items():
        if len(word) > 3 and word.endswith(suffixes):
            return "adjective" if "-" in word else tag
    return "noun" if token.isalpha() and token[1:].islower() else "name"


def _settle_verbs(tags: list[str]) -> None:
    """Keep `verb` for finite verbs, which is what tells a clause from a phrase."""
    previous = ""
    for index, (tag, following) in enumerate(pairwise([*tags, ""])):
        if tag == "verb" and previous in ("to", "modal", "does"):
            tags[index] = "infinitive"
        elif tag == "verb" and (previous in BEFORE_NOUNS or following in {"of", *AUXILIARIES}):
            tags[index] = "noun"
        elif tag == "ed" and previous in ("is", "be", "has"):
            tags[index] = "participle"
        elif tag == "ed" and previous in BEFORE_NOUNS:
            tags[index] = "adjective"
        elif tag == "ed" and (previous in ("it", "which") or following in BEFORE_OBJECTS):
            tags[index] = "verb"
        if tag not in ("adverb", "not", "thus"):
            previous = tags[index]


def _settle_citations(tags: list[str]) -> None:
    """A raised reference number becomes a bare one in plain text: "may bind DNA 12."."""
    for index in range(1, len(tags) - 1):
        is_last = tags[index] == "number" and tags[index + 1] in (".", ",", ";")
        if is_last and tags[index - 1] in BEFORE_CITATIONS:
            tags[index] = "citation"
