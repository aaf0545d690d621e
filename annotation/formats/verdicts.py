"""What a record says of its text, in our fields or in those of other labelling tools."""

import re
from typing import Any

from annotation.formats import marks
from annotation.formats.columns import Record
from annotation.formats.labels import SCOPE, Vocabulary
from annotation.formats.options import NO_LABEL
from learner.errors import InputError
from learner.hedges import NSPEC, SPEC, Hedge
from learner.text import Span

VERDICT_FIELDS = ("label", "cues", "scopes", "split_cues", "accept", "spans", "answer")
IS_JSON = re.compile(r'\[[\[{"\]]|\{"')
OPPOSITE = {SPEC: NSPEC, NSPEC: SPEC}


class Verdict:
    """Gathers the choices and marked spans of one record."""

    def __init__(self, text: str, vocabulary: Vocabulary, place: str) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.place = place
        self.choices: set[str] = set()
        self.cues: list[Span] = []
        self.scopes: list[Span] = []

    def add(self, value: Any) -> None:
        match value:
            case None | "":
                pass
            case str() if IS_JSON.match(value):
                self.add(marks.as_list(f"[{value}]", "label"))
            case str() | int() | float():
                self.choices.add(self.vocabulary.meaning(str(value), self.place))
            case [int(start), int(end), str(name)]:
                self.add_span(start, end, name)
            case list():
                for each in value:
                    self.add(each)
            case {"start": start, "end": end, "labels": [*names]}:
                for name in names:
                    self.add_span(start, end, name)
            case {"start": start, "end": end, "label": name}:
                self.add_span(start, end, name)
            case {"start_offset": start, "end_offset": end, "label": name}:
                self.add_span(start, end, name)
            case {"choices": choices}:
                self.add(choices)
            case dict() if all(weight in (0, 1) for weight in value.values()):
                self.add([name for name, weight in value.items() if weight])
            case _:
                raise InputError(f"{str(value)[:60]} cannot be read as a label")

    def add_span(self, start: Any, end: Any, name: Any) -> None:
        meaning = self.vocabulary.meaning(str(name), self.place)
        if meaning in {SPEC, SCOPE}:
            spans = self.cues if meaning == SPEC else self.scopes
            spans.append(marks.read_span(self.text, [start, end]))
        elif meaning == NSPEC:
            self.choices.add(NSPEC)


def read_verdict(
    record: Record, text: str, vocabulary: Vocabulary, place: str
) -> tuple[str | None, tuple[Hedge, ...]]:
    """The label, if there is one, and the hedges."""
    verdict = Verdict(text, vocabulary, place)
    for field in ("label", "accept", "spans"):
        if (value := record.get(field)) is not None:
            verdict.add(value)
    choices = verdict.choices - {NO_LABEL, SCOPE}
    if len(choices) > 1:
        raise InputError(f"it is labelled both {' and '.join(sorted(choices))}")
    label = choices.pop() if choices else None

    hedges = marks.paired(verdict.cues, verdict.scopes) if verdict.cues else ()
    if record.get("cues") or record.get("scopes"):
        fields = (record.get(field) for field in ("cues", "scopes", "split_cues"))
        hedges = marks.read_hedges(text, *fields)

    match record.get("answer"):
        case "ignore":
            return None, ()
        case "reject":
            # In Prodigy this denies the one label shown; of anything else it says nothing.
            return OPPOSITE.get(label or "") if record.get("label") and not hedges else None, ()
        case "accept" if record.get("spans") is not None and not hedges and not verdict.choices:
            return NSPEC, ()
    return label or (SPEC if hedges else None), hedges
