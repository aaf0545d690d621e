"""What is seen at each place where a scope could stop, walking outwards from its cue.

Each place has a few named facts, and its features are their combinations.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from learner.hashing import Templates, code
from learner.scopes.rules import clause_start, cue_kind, rule_scope
from learner.scopes.tokens import FINITE, Tokens

SLOT_BITS = 19
MAX_REACH = 150
"""Tokens to one side of a cue. It keeps the work linear in a sentence that is all cues."""
LOOKAHEAD = 14
CONTENT = {"noun", "name", "adjective", "number", "citation", "symbol", "adverb", "ref"}


class CueFacts(NamedTuple):
    cue: str
    kind: str
    before_cue: str
    after_cue: str
    tags_before: str
    tags_after: str
    opener: str
    verbs_before: str


class PlaceFacts(NamedTuple):
    """`inner` is the outermost token of the scope, `outer` the next, and `far` the one beyond."""

    inner: str
    outer: str
    far: str
    inner_tag: str
    outer_tag: str
    far_tag: str
    second_tag: str
    depth: str
    distance: str
    commas: str
    verbs: str
    crossed: str
    last_crossed: str
    ahead: str
    verb_ahead: str
    remainder: str
    by_rule: str
    parallel: str


FACTS = CueFacts._fields + PlaceFacts._fields
AT_THE_EDGE = ("inner_tag", "outer_tag", "far_tag", "second_tag", "outer", "depth")
TEMPLATES = [
    *((fact,) for fact in PlaceFacts._fields),
    *((cue, place) for cue in CueFacts._fields for place in PlaceFacts._fields),
    *combinations(PlaceFacts._fields, 2),
    *(("kind", *pair) for pair in combinations(PlaceFacts._fields[3:], 2)),
    *(("cue", fact, "by_rule") for fact in CueFacts._fields[2:]),
    *(("kind", fact, "by_rule") for fact in CueFacts._fields[2:]),
    *((*pair, "remainder") for pair in combinations(AT_THE_EDGE, 2)),
    ("outer", "far_tag", "verb_ahead"),
    ("outer", "far", "verb_ahead"),
    ("outer_tag", "far_tag", "verbs"),
    ("outer_tag", "far_tag", "commas"),
    ("inner_tag", "outer_tag", "far_tag"),
]
LEFT = Templates("left", FACTS, TEMPLATES, SLOT_BITS)
RIGHT = Templates("right", FACTS, TEMPLATES, SLOT_BITS)


@dataclass(slots=True)
class Side:
    """The places to one side of a cue: their tokens, and the slots of their features."""

    places: range
    slots: np.ndarray


def sides(tokens: Tokens, first: int, last: int) -> tuple[Side, Side]:
    """Where the scope of the cue from token `first` to token `last` could start, and end."""
    cue = _cue_facts(tokens, first, last)
    start, end = rule_scope(tokens, first, last)
    leftwards = range(first, max(-1, first - MAX_REACH), -1)
    rightwards = range(last, min(len(tokens.tags), last + MAX_REACH))
    left = _codes(cue, _walk(tokens, leftwards, start, last + 1))
    right = _codes(cue, _walk(tokens, rightwards, end, first - 1))
    return Side(leftwards, LEFT.slots(left)), Side(rightwards, RIGHT.slots(right))


def _cue_facts(tokens: Tokens, first: int, last: int) -> CueFacts:
    start = clause_start(tokens, first)
    earlier = tokens.tags[max(0, first - MAX_REACH) : first]
    return CueFacts(
        cue=" ".join(tokens.words[first : last + 1][:3]),
        kind=cue_kind(tokens, first, last),
        before_cue=_at(tokens.words, first - 1),
        after_cue=_at(tokens.words, last + 1),
        tags_before=" ".join(tokens.tags[max(0, first - 2) : first]),
        tags_after=" ".join(tokens.tags[last + 1 : last + 3]),
        opener=f"{_at(tokens.tags, start - 1)} {tokens.tags[start] == 'which'} {start < 2}",
        verbs_before=str(not FINITE.isdisjoint(earlier)),
    )


def _walk(tokens: Tokens, places: range, by_rule: int, opposite: int) -> list[PlaceFacts]:
    """`opposite` is the token on the cue's other side, which "A or B" tends to mirror."""
    words = [tokens.words[index] for index in places] + ["", ""]
    tags = [tokens.tags[index] for index in places] + ["", ""]
    opening, closing = ("(", ")") if places.step > 0 else (")", "(")
    mirror_word, mirror_tag = _at(tokens.words, opposite), _at(tokens.tags, opposite)
    last_word = max((step for step, word in enumerate(words) if word.isalpha()), default=0)

    facts = []
    depth = commas = verbs = 0
    crossed: list[str] = []
    for step, index in enumerate(places):
        tag = tags[step]
        if step:
            depth += (tag == opening) - (tag == closing)
        if step and depth <= 0 and tag not in CONTENT and tag != closing:
            commas += tag == ","
            verbs += tag in FINITE
            crossed.append(tag)
        ahead = [tag for tag in tags[step + 1 : step + LOOKAHEAD] if tag not in CONTENT]
        same_word = words[step][:4] == mirror_word[:4]
        facts.append(
            PlaceFacts(
                inner=words[step],
                outer=words[step + 1],
                far=words[step + 2],
                inner_tag=tag,
                outer_tag=tags[step + 1],
                far_tag=tags[step + 2],
                second_tag=tags[step - 1] if step else "cue",
                depth=str(max(-1, min(depth, 1))),
                distance=str(step.bit_length()),
                commas=str(min(commas, 3)),
                verbs=str(min(verbs, 3)),
                crossed=" ".join(crossed[-2:]),
                last_crossed=crossed[-1] if crossed else "",
                ahead=" ".join(ahead[:3]),
                verb_ahead=_first_landmark(ahead),
                remainder=str(min(max(0, last_word - step).bit_length(), 4)),
                by_rule="at" if index == by_rule else str((index - by_rule) * places.step > 0),
                parallel=f"{same_word} {tag == mirror_tag}",
            )
        )
    return facts


def _first_landmark(ahead: list[str]) -> str:
    """Whether what lies beyond is a clause of its own: a verb comes before any further break."""
    for position, tag in enumerate(ahead):
        if tag in FINITE:
            return "verb"
        if position and tag in (",", "that", "which", ";", ".", ")", "("):
            return tag
    return ""


def _at(items: list[str], index: int) -> str:
    return items[index] if 0 <= index < len(items) else ""


def _codes(cue: CueFacts, places: list[PlaceFacts]) -> np.ndarray:
    return np.array([list(map(code, cue + place)) for place in places], dtype=np.uint32)
