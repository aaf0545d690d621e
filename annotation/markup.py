"""A sentence as HTML, with its cues, scopes and other spans marked."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise

from learner.hedges import Hedge
from learner.text import Span

DEEPEST_SCOPE_DRAWN = 3


def marked_html(
    text: str, hedges: Sequence[Hedge] = (), others: Iterable[tuple[Span, str]] = ()
) -> str:
    """`others` pairs spans with a CSS class. Spans may nest or cross, so pieces are flat."""
    spans = [
        *((span, "cue") for hedge in hedges for span in hedge.cue),
        *((hedge.scope, "scope") for hedge in hedges if hedge.scope),
        *others,
    ]
    if not spans:
        return escape(text)
    return "".join(piece_html(*piece) for piece in pieces(text, spans))


def pieces(text: str, spans: Sequence[tuple[Span, str]]) -> Iterator[tuple[str, list[str]]]:
    """The text cut at every span's edges, with the names of the spans over each piece."""
    edges = sorted({0, len(text), *(edge for span, _ in spans for edge in span)})
    for start, end in pairwise(edges):
        names = [name for (first, last), name in spans if first <= start and end <= last]
        yield text[start:end], names


def piece_html(text: str, classes: list[str]) -> str:
    if not classes:
        return escape(text)
    if (depth := classes.count("scope")) > 1:
        classes.append(f"scope-{min(depth, DEEPEST_SCOPE_DRAWN)}")
    tag = "mark" if "cue" in classes else "span"
    return f'<{tag} class="{" ".join(dict.fromkeys(classes))}">{escape(text)}</{tag}>'
