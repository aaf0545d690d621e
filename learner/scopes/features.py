"""What is seen at each place where a scope could stop, walking outwards from its cue.

Each place has a few named facts, and its features are their combinations.
"""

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


class Direction(NamedTuple):
    """Passing over places in mid-phrase saves half the work, and loses few scopes."""

    templates: Templates
    opening: str
    closing: str
    never_inner: set[str]
    never_outer: set[str]


JOINING = {"of", "to", "and", ",", "is", "modal"}
LEFT = Direction(
    Templates("left", FACTS, TEMPLATES, SLOT_BITS),
    opening=")",
    closing="(",
    never_inner=JOINING | {")"},
    never_outer={"adjective", "the", "of", "in", "to", "is", "it", "this"},
)
RIGHT = Direction(
    Templates("right", FACTS, TEMPLATES, SLOT_BITS),
    opening="(",
    closing=")",
    never_inner=JOINING | {"(", "in", "that", "be"},
    never_outer={"adjective", "the", "of", "noun", "name", "participle", "infinitive"},
)


class Side(NamedTuple):
    """The places to one side of a cue: their tokens, and the slots of their features."""

    places: list[int]
    slots: np.ndarray


def sides(tokens: Tokens, first: int, last: int) -> tuple[Side, Side]:
    """Where the scope of the cue from token `first` to token `last` could start, and end."""
    cue = _cue_facts(tokens, first, last)
    start, end = rule_scope(tokens, first, last)
    leftwards = range(first, max(-1, first - MAX_REACH), -1)
    rightwards = range(last, min(len(tokens.tags), last + MAX_REACH))
    return (
        _side(cue, LEFT, _walk(tokens, cue, LEFT, leftwards, start, opposite=last + 1)),
        _side(cue, RIGHT, _walk(tokens, cue, RIGHT, rightwards, end, opposite=first - 1)),
    )


def _side(cue: CueFacts, direction: Direction, places: dict[int, PlaceFacts]) -> Side:
    shared = list(map(code, cue))
    codes = np.array([[*shared, *map(code, facts)] for facts in places.values()], dtype=np.uint32)
    return Side(list(places), direction.templates.slots(codes))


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


def _walk(
    tokens: Tokens, cue: CueFacts, way: Direction, stretch: range, by_rule: int, opposite: int
) -> dict[int, PlaceFacts]:
    """`opposite` is the token on the cue's other side, which "A or B" tends to mirror."""
    words = [tokens.words[index] for index in stretch] + ["", ""]
    tags = [tokens.tags[index] for index in stretch] + ["", ""]
    mirror_word, mirror_tag = _at(tokens.words, opposite), _at(tokens.tags, opposite)
    last_word = max((step for step, word in enumerate(words) if word.isalpha()), default=0)
    stops_anywhere = cue.kind in ("or", "either")

    places = {}
    depth = commas = verbs = 0
    crossed: list[str] = []
    for step, index in enumerate(stretch):
        tag = tags[step]
        if step:
            depth += (tag == way.opening) - (tag == way.closing)
            if depth <= 0 and tag not in CONTENT and tag != way.closing:
                commas += tag == ","
                verbs += tag in FINITE
                crossed.append(tag)
            in_phrase = tag in way.never_inner or tags[step + 1] in way.never_outer
            if in_phrase and not stops_anywhere and index != by_rule:
                continue
        ahead = [tag for tag in tags[step + 1 : step + LOOKAHEAD] if tag not in CONTENT]
        places[index] = PlaceFacts(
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
            by_rule="at" if index == by_rule else str((index - by_rule) * stretch.step > 0),
            parallel=f"{words[step][:4] == mirror_word[:4]} {tag == mirror_tag}",
        )
    return places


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
