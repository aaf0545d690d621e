"""A sentence as HTML, with its cues, scopes and other spans marked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise

from learner.hedges import Hedge
from learner.text import Span

DEEPEST_SCOPE_DRAWN = 3


class Markup(str):
    """Text that is already escaped, which templates then leave alone."""

    def __html__(self) -> str:
        return self


def marked_html(
    text: str, hedges: Sequence[Hedge] = (), others: Iterable[tuple[Span, str]] = ()
) -> Markup:
    """`others` pairs spans with a CSS class. Spans may nest or cross, so pieces are flat."""
    spans = [
        *((span, "cue") for hedge in hedges for span in hedge.cue),
        *((hedge.scope, "scope") for hedge in hedges if hedge.scope),
        *others,
    ]
    if not spans:
        return Markup(escape(text))
    return Markup("".join(piece_html(*piece) for piece in pieces(text, spans)))


def pieces(text: str, spans: Sequence[tuple[Span, str]]) -> Iterator[tuple[str, list[str]]]:
    """The text cut at every span's edges, with the names of the spans over each piece."""
    changes: dict[int, list[tuple[str, int]]] = {0: [], len(text): []}
    for (start, end), name in spans:
        changes.setdefault(start, []).append((name, 1))
        changes.setdefault(end, []).append((name, -1))
    depths = Counter({name: 0 for _, name in spans})
    for start, end in pairwise(sorted(changes)):
        for name, change in changes[start]:
            depths[name] += change
        yield text[start:end], list(depths.elements())


def piece_html(text: str, classes: list[str]) -> str:
    if not classes:
        return escape(text)
    if (depth := classes.count("scope")) > 1:
        classes.append(f"scope-{min(depth, DEEPEST_SCOPE_DRAWN)}")
    tag = "mark" if "cue" in classes else "span"
    return f'<{tag} class="{" ".join(dict.fromkeys(classes))}">{escape(text)}</{tag}>'
