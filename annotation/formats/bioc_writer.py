"""Writes BioC XML. A label is an annotation over its sentence; cues and scopes name that label."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import count, groupby

from annotation.formats.markup import DECLARATION, escaped
from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence
from learner.text import Span

PASSAGE_TYPES = {"title": "title", "heading": "heading", "body": "paragraph", "caption": "caption"}


def write(papers: Iterable[ParsedPaper]) -> Iterator[bytes]:
    yield (
        f'{DECLARATION}<!DOCTYPE collection SYSTEM "BioC.dtd">\n<collection>\n'
        f"<source>Hedgeapp</source><date>{date.today():%Y%m%d}</date><key>hedgeapp.key</key>\n"
    ).encode()
    for paper in papers:
        if paper.sentences:
            yield "\n".join(document_lines(paper)).encode()
    yield b"</collection>\n"


def document_lines(paper: ParsedPaper) -> Iterator[str]:
    about = infons(title=paper.title, doi=paper.doi, pmid=paper.pmid, pmcid=paper.pmcid)
    yield f"<document><id>{escaped(paper.key)}</id>{about}"
    offset = 0
    ids = count(1)
    passages = groupby(paper.sentences, lambda each: (each.paragraph, each.kind, each.section))
    for (_, kind, section), sentences in passages:
        about = infons(type=PASSAGE_TYPES[kind], section=section)
        yield f"<passage>{about}<offset>{offset}</offset>"
        for sentence in sentences:
            yield f"<sentence><offset>{offset}</offset><text>{escaped(sentence.text)}</text>"
            for label in sentence.labels:
                yield from label_lines(sentence, offset, label, ids)
            yield "</sentence>"
            offset += len(sentence.text) + 1
        yield "</passage>"
    yield "</document>\n"


def label_lines(
    sentence: ParsedSentence, offset: int, label: ParsedLabel, ids: Iterator[int]
) -> Iterator[str]:
    def annotation(number: int, about: str, spans: Iterable[Span]) -> str:
        locations = "".join(
            f'<location offset="{offset + start}" length="{end - start}"/>' for start, end in spans
        )
        text = escaped(" ".join(sentence.text[start:end] for start, end in spans))
        return f'<annotation id="{number}">{about}{locations}<text>{text}</text></annotation>'

    label_id = next(ids)
    about = infons(
        type="hedging",
        label=label.label,
        annotator=label.annotator,
        source=label.source,
        score="" if label.score is None else repr(float(label.score)),
        round=label.round,
    )
    yield annotation(label_id, about, [(0, len(sentence.text))])
    for hedge in label.hedges:
        cue_id = next(ids)
        yield annotation(cue_id, infons(type="hedge_cue", of=str(label_id)), hedge.cue)
        if hedge.scope:
            yield annotation(next(ids), infons(type="hedge_scope", of=str(cue_id)), [hedge.scope])


def infons(**values: str) -> str:
    return "".join(
        f'<infon key="{key}">{escaped(value)}</infon>' for key, value in values.items() if value
    )
