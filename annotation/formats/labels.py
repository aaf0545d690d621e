"""Labels as people type them, and which of a sentence's labels prevails."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from annotation.formats.options import NO_LABEL
from annotation.formats.parsed import NOT_A_SENTENCE, ParsedLabel
from learner.errors import InputError
from learner.hedges import NSPEC, SPEC

SCOPE = "scope"
MEANINGS = (SPEC, NSPEC, NOT_A_SENTENCE, SCOPE, NO_LABEL)

HEDGED = ("spec", "speculative", "speculation", "hedge", "hedged", "hedging", "uncertain")
WORDS = {
    **dict.fromkeys(HEDGED, SPEC),
    **{
        f"{negation}{word}": NSPEC
        for negation in ("n", "no", "not", "non", "un")
        for word in HEDGED
    },
    **dict.fromkeys(("certain", "asserted", "factual"), NSPEC),
    "notasentence": NOT_A_SENTENCE,
}
TRUTH_VALUES = {
    **dict.fromkeys(("1", "1.0", "1,0", "true", "t", "yes", "y"), SPEC),
    **dict.fromkeys(("0", "0.0", "0,0", "false", "f", "no", "n"), NSPEC),
}
MARKS = {
    **dict.fromkeys(("cue", "ccue", "hedgecue", "speculationcue", "uncertaintycue"), SPEC),
    **dict.fromkeys(("scope", "xcope", "hedgescope", "speculationscope"), SCOPE),
}
SEPARATORS = re.compile(r"(?<=\w)[\s_-]+")


def plain_form(name: str) -> str:
    """Makes " Not hedged" and "not_hedged" the same."""
    return SEPARATORS.sub("", unicodedata.normalize("NFKC", name).strip().rstrip(".:").casefold())


@lru_cache(maxsize=1024)
def understood(value: str) -> str | None:
    form = plain_form(value)
    return WORDS.get(form) or TRUTH_VALUES.get(form)


class Vocabulary:
    """Translates one file's labels, and remembers where it first met each that it cannot."""

    MOST_UNKNOWN = 50

    def __init__(self, label_map: dict[str, str]) -> None:
        for value, meaning in label_map.items():
            if meaning not in MEANINGS:
                raise InputError(
                    f"{value!r} can be mapped to {', '.join(MEANINGS)}, not {meaning!r}"
                )
        self.given = {plain_form(value): meaning for value, meaning in label_map.items()}
        self.known: dict[str, str] = {}
        self.unknown: dict[str, str] = {}

    def meaning(self, value: str, place: str) -> str:
        if known := self.known.get(value):
            return known
        form = plain_form(value)
        if meaning := self.given.get(form) or understood(value) or MARKS.get(form):
            self.known[value] = meaning
            return meaning
        if len(self.unknown) < self.MOST_UNKNOWN:
            self.unknown.setdefault(value.strip(), place)
        return NO_LABEL

    def complaint(self) -> str:
        named = [f"{value[:60]!r} ({place})" for value, place in self.unknown.items()]
        more = " and more" if len(named) > 5 else ""
        return (
            f"unknown label{'s' if len(named) > 1 else ''} {', '.join(named[:5])}{more}: "
            "say what each means, with --map VALUE=spec, =nspec or =skip"
        )


def prevailing(labels: Sequence[ParsedLabel]) -> ParsedLabel | None:
    """Gold outranks people, and people a model. Equals decide by majority; a tie gives None."""
    if len(labels) < 2:
        return labels[0] if labels else None
    ranks = ["gold", "person", "acquired", "model"]
    source = min((label.source for label in labels), key=ranks.index)
    votes = [label for label in labels if label.source == source]
    (winner, most), *others = Counter(vote.label for vote in votes).most_common()
    if others and others[0][1] == most:
        return None
    winners = [vote for vote in votes if vote.label == winner]
    markings = Counter(vote.hedges for vote in winners if vote.hedges or vote.cues_marked)
    return max(winners, key=lambda vote: markings[vote.hedges])
