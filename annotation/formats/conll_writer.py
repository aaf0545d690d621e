"""Writes CoNLL-2010 XML. It has room for one label a sentence, so it gets the prevailing one."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from annotation.formats.labels import prevailing
from annotation.formats.markup import DECLARATION, escaped
from annotation.formats.parsed import ParsedPaper, ParsedSentence
from learner.hedges import NSPEC, SPEC, Hedge
from learner.text import Span

PART_TYPES = {
    "title": "Title",
    "heading": "SectionTitle",
    "body": "Text",
    "caption": "FigureLegend",
}
CERTAINTY = {SPEC: "uncertain", NSPEC: "certain"}


class Tag(NamedTuple):
    span: Span
    name: str
    attributes: str


def write(papers: Iterable[ParsedPaper]) -> Iterator[bytes]:
    yield f'{DECLARATION}<Annotation creator="Hedgeapp">\n<DocumentSet>\n'.encode()
    for number, paper in enumerate(papers, 1):
        yield "\n".join(document_lines(paper, number)).encode()
    yield b"</DocumentSet>\n</Annotation>\n"


def document_lines(paper: ParsedPaper, number: int) -> Iterator[str]:
    id_type = {paper.pmid: "PMID", paper.pmcid: "PMCID", paper.doi: "DOI"}.get(paper.key, "Name")
    yield f'<Document>\n<DocID type="{id_type}">{escaped(paper.key)}</DocID>'
    position = 0
    parts = groupby(paper.sentences, lambda each: (each.paragraph, each.kind, each.section))
    for (_, kind, section), sentences in parts:
        yield f'<DocumentPart type="{PART_TYPES[kind]}" section="{escaped(section)}">'
        for sentence in sentences:
            position += 1
            yield sentence_line(sentence, f"{number}.{position}")
        yield "</DocumentPart>"
    yield "</Document>\n"


def sentence_line(sentence: ParsedSentence, name: str) -> str:
    label = prevailing(sentence.labels)
    if label is None or label.label not in CERTAINTY:
        return f'<sentence id="S{name}" certainty="?">{escaped(sentence.text)}</sentence>'
    about = f'certainty="{CERTAINTY[label.label]}" source="{label.source}"'
    text = marked_up(sentence.text, nesting_tags(label.hedges, name))
    return f'<sentence id="S{name}" {about}>{text}</sentence>'


def nesting_tags(hedges: Iterable[Hedge], name: str) -> list[Tag]:
    """XML cannot hold two spans that cross, so the later is left out. Cues come first."""
    cues, scopes = [], []
    for number, hedge in enumerate(hedges, 1):
        reference = f"X{name}.{number}"
        if hedge.scope:
            scopes.append(Tag(hedge.scope, "xcope", f' id="{reference}"'))
            cues += [
                Tag(span, "cue", f' type="speculation" ref="{reference}"') for span in hedge.cue
            ]
        else:
            attributes = f' ref="{reference}"' if len(hedge.cue) > 1 else ""
            cues += [Tag(span, "ccue", attributes) for span in hedge.cue]
    kept: list[Tag] = []
    for tag in cues + scopes:
        if not any(cross(tag.span, other.span) for other in kept):
            kept.append(tag)
    return sorted(kept, key=lambda tag: (tag.span[0], -tag.span[1], tag.name != "xcope"))


def cross(one: Span, other: Span) -> bool:
    return one[0] < other[0] < one[1] < other[1] or other[0] < one[0] < other[1] < one[1]


def marked_up(text: str, tags: list[Tag]) -> str:
    """`tags` nest, and each comes before those inside it."""
    pieces = []
    written = 0
    open_tags: list[Tag] = []
    for tag in [*tags, None]:
        start = tag.span[0] if tag else len(text)
        while open_tags and open_tags[-1].span[1] <= start:
            closing = open_tags.pop()
            pieces += [escaped(text[written : closing.span[1]]), f"</{closing.name}>"]
            written = closing.span[1]
        pieces.append(escaped(text[written:start]))
        written = start
        if tag:
            pieces.append(f"<{tag.name}{tag.attributes}>")
            open_tags.append(tag)
    return "".join(pieces)
