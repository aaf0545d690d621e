"""Whether a term is under a hedge, which is what a curator asks of a search hit."""

from collections.abc import Iterable

from learner.hedges import Hedge
from learner.scopes.model import extent
from learner.scopes.rules import cue_kind, rule_scope
from learner.scopes.tokens import AUXILIARIES, Tokens, tokenise
from learner.text import Span

NO_SUBJECT = {"or", "either", "question"}
LINKING_VERBS = {"remain", "remains", "remained", "represent", "represents", "encode", "encodes"}
OPENS_CLAUSE = {"although", "when", "how", "that", ";"}
NOUNS = {"noun", "name", "number", "citation", ")"}
MAX_SUBJECT = 60
"""Tokens. It keeps the work linear in a sentence that is all cues."""


def under_hedge(text: str, spans: Iterable[Span], hedges: Iterable[Hedge]) -> bool:
    """Whether any of the spans is in a hedge's scope, or is the subject of its clause."""
    reached = _reaches(text, hedges)
    return any(start < right and left < end for start, end in spans for left, right in reached)


def _reaches(text: str, hedges: Iterable[Hedge]) -> list[Span]:
    """Each hedge's scope, widened to the subject of its clause.

    The scope of "may" in "Dpp may bind Tkv" leaves out Dpp, though the doubt is about Dpp too.
    """
    tokens = tokenise(text)
    if not tokens.words:
        return []
    found = []
    for cue, scope in hedges:
        first, last = tokens.covering(extent(cue))
        if scope is None:
            left, right = rule_scope(tokens, first, last)
            scope = (tokens.starts[left], tokens.ends[right])
        found.append(scope)
        if subject := _subject(tokens, first, last):
            found.append((tokens.starts[subject[0]], tokens.ends[subject[-1]]))
    return found


def _subject(tokens: Tokens, first: int, last: int) -> range:
    """The tokens before a cue that are the subject of the verb which the cue is or modifies."""
    kind = cue_kind(tokens, first, last)
    if kind in NO_SUBJECT or (kind == "that" and tokens.tags[first] == "ing"):
        return range(0)
    if kind == "modifier" and tokens.tags[first] != "noun" and not _is_complement(tokens, first):
        return range(0)

    end = first
    while end and (tokens.tags[end - 1] in {*AUXILIARIES, "adverb", "thus", "not", "be"}):
        end -= 1
    before = tokens.tags[end - 1] if end else ""
    if before in ("which", "that"):
        return _antecedent(tokens, end - 1)
    if before in ("and", "but"):
        return _shared_subject(tokens, end - 1)
    if before == "," and tokens.tags[last + 1 : last + 2] == ["ing"]:
        return _shared_subject(tokens, end - 1)
    return range(_subject_start(tokens, end), end)


def _is_complement(tokens: Tokens, first: int) -> bool:
    """As in "Dpp is a putative ligand"."""
    for index in range(first - 1, max(-1, first - 4), -1):
        if tokens.tags[index] in ("is", "be") or tokens.words[index] in LINKING_VERBS:
            return True
        if tokens.tags[index] not in ("the", "adverb", "adjective"):
            return False
    return False


def _subject_start(tokens: Tokens, end: int) -> int:
    """Walk back over lists and asides, up to where another clause ends or this one opens."""
    tags = tokens.tags
    limit = max(0, end - MAX_SUBJECT)
    in_aside = end > 0 and tags[end - 1] == ","
    in_list = False
    depth = 0
    for index in range(end - 1 - in_aside, limit - 1, -1):
        tag = tags[index]
        depth += (tag == ")") - (tag == "(")
        if depth < 0:
            return index + 1
        if depth or (in_aside and tag != ","):
            continue
        if tag == "that" and tags[index - 1] in NOUNS and _opens_with_verb(tokens, index + 1):
            continue
        if tag in OPENS_CLAUSE or (tag == "but" and tags[index + 1] != "not"):
            return index + 1
        if tag in ("and", "or"):
            if _has_verb(tokens, range(_segment_start(tags, index - 1), index)):
                return index + 1
            in_list = True
        elif tag == "," and in_aside:
            in_aside = False
        elif tag == ",":
            item = range(_segment_start(tags, index - 1), index)
            if not in_list or _has_verb(tokens, item) or tags[item.start] in ("in", "thus"):
                return index + 1
    return limit


def _antecedent(tokens: Tokens, pronoun: int) -> range:
    """The noun phrase before "which" or "that"."""
    start = pronoun - (pronoun > 0 and tokens.tags[pronoun - 1] == ",")
    phrase = NOUNS | {"adjective", "the", "of", "(", "symbol"}
    while start > max(0, pronoun - MAX_SUBJECT) and tokens.tags[start - 1] in phrase:
        start -= 1
        if _is_verb(tokens, start):
            return range(start + 1, pronoun)
    return range(start, pronoun)


def _shared_subject(tokens: Tokens, conjunction: int) -> range:
    """In "Dpp binds Tkv and may activate Mad", the subject of the earlier verb."""
    start = conjunction
    while start > max(0, conjunction - MAX_SUBJECT) and tokens.tags[start - 1] not in OPENS_CLAUSE:
        start -= 1
    verbs = (index for index in range(start, conjunction) if _is_verb(tokens, index))
    verb = next(verbs, conjunction)
    return range(_subject_start(tokens, verb), verb)


def _segment_start(tags: list[str], index: int) -> int:
    start = max(index, 0)
    while start > max(0, index - MAX_SUBJECT) and tags[start - 1] not in {",", *OPENS_CLAUSE}:
        start -= 1
    return start


def _opens_with_verb(tokens: Tokens, index: int) -> bool:
    return _is_verb(tokens, index) or tokens.tags[index : index + 2] == ["noun", "the"]


def _has_verb(tokens: Tokens, stretch: range) -> bool:
    return any(_is_verb(tokens, index) for index in stretch)


def _is_verb(tokens: Tokens, index: int) -> bool:
    """With no list of verbs, a word in -s between a noun and an object is taken for one."""
    tags, word = tokens.tags, tokens.words[index]
    if tags[index] in AUXILIARIES or tags[index] == "verb":
        return True
    if not 0 < index < len(tags) - 1 or tags[index - 1] not in NOUNS | {"adverb", "it", "this"}:
        return False
    takes_object = tags[index + 1] in ("noun", "name", "the", "to", "adjective")
    return tags[index] == "noun" and word.endswith("s") and not word.endswith("ss") and takes_object
