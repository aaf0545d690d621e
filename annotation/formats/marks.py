"""Cues and scopes, to and from the fields of the sentence record."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from learner.errors import InputError
from learner.hedges import Hedge
from learner.text import Span


def hedge_fields(hedges: Sequence[Hedge]) -> dict[str, Any]:
    ordered = in_order(hedges)
    fields: dict[str, Any] = {
        "cues": sorted({span for hedge in ordered for span in hedge.cue}),
        "scopes": [{"cues": hedge.cue, "span": hedge.scope} for hedge in ordered if hedge.scope],
    }
    if split := [hedge.cue for hedge in ordered if len(hedge.cue) > 1 and not hedge.scope]:
        fields["split_cues"] = split
    return fields


def read_hedges(text: str, cues: Any, scopes: Any, split_cues: Any) -> tuple[Hedge, ...]:
    hedges = [Hedge(read_cue(text, parts)) for parts in as_list(split_cues, "split_cues")]
    for scope in as_list(scopes, "scopes"):
        if not isinstance(scope, dict):
            raise InputError('a scope must look like {"cues": [[4, 7]], "span": [4, 16]}')
        span = None if scope.get("span") is None else read_span(text, scope["span"])
        hedges.append(Hedge(read_cue(text, scope.get("cues")), span))
    taken = {span for hedge in hedges for span in hedge.cue}
    spans = {read_span(text, cue) for cue in as_list(cues, "cues")}
    return in_order(hedges + [Hedge((span,)) for span in spans - taken])


def in_order(hedges: Sequence[Hedge]) -> tuple[Hedge, ...]:
    if len(hedges) == 1:
        return tuple(hedges)
    return tuple(sorted(hedges, key=lambda hedge: (hedge.cue, hedge.scope or ())))


def as_list(value: Any, field: str) -> list[Any]:
    """A table holds a list as JSON in a cell."""
    if isinstance(value, str) and value:
        try:
            value = orjson.loads(value)
        except orjson.JSONDecodeError:
            raise InputError(f"{field} must be a list of offsets, not {value[:40]!r}") from None
    if value and not isinstance(value, list):
        raise InputError(f"{field} must be a list")
    return value or []


def read_cue(text: str, parts: Any) -> tuple[Span, ...]:
    if not parts or not isinstance(parts, list):
        raise InputError("a scope or a split cue must list its cues, such as [[4, 7]]")
    return tuple(sorted([read_span(text, part) for part in parts]))


def read_span(text: str, pair: Any) -> Span:
    start, end = pair if isinstance(pair, list) and len(pair) == 2 else (None, None)
    if type(start) is not int or type(end) is not int:
        start, end = whole_number(start), whole_number(end)
    if start is not None and end is not None and 0 <= start < end <= len(text):
        return start, end
    raise InputError(f"{str(pair)[:40]} is not a span in a text of {len(text)} characters")


def whole_number(value: Any) -> int | None:
    """Some programs write 4 as 4.0 or as "4"."""
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def paired(cues: Iterable[Span], scopes: Sequence[Span]) -> tuple[Hedge, ...]:
    """Other tools mark cues and scopes apart. A cue takes the narrowest scope around it."""

    def scope_of(cue: Span) -> Span | None:
        around = (scope for scope in scopes if scope[0] <= cue[0] and cue[1] <= scope[1])
        return min(around, key=lambda scope: scope[1] - scope[0], default=None)

    return in_order([Hedge((cue,), scope_of(cue)) for cue in set(cues)])


def within(hedges: Iterable[Hedge], start: int, end: int) -> tuple[Hedge, ...]:
    """The hedges of one sentence of a longer text, counted from that sentence's start."""

    def moved(span: Span) -> Span:
        return max(span[0], start) - start, min(span[1], end) - start

    def touches(span: Span) -> bool:
        return span[0] < end and start < span[1]

    return tuple(
        Hedge(cue, moved(hedge.scope) if hedge.scope and touches(hedge.scope) else None)
        for hedge in hedges
        if (cue := tuple(moved(span) for span in hedge.cue if touches(span)))
    )
