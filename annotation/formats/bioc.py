"""BioC, as XML or JSON: from PubMed, PMC, PubTator and our own export."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from annotation.formats import marks
from annotation.formats.columns import Record
from annotation.formats.labels import understood
from annotation.formats.markup import Element, text_of
from annotation.formats.outline import ABSTRACT, Outline, is_usual_section, section_name, tidy
from annotation.formats.parsed import MACHINE_SOURCES, ParsedLabel, ParsedPaper, ParsedSentence
from learner.errors import InputError
from learner.hedges import Hedge
from learner.text import Span

NOT_PROSE_TYPES = {"ref", "table", "table_foot", "table_footnote", "footnote"}
NOT_PROSE_SECTIONS = {
    *("REF", "ACK_FUND", "AUTH_CONT", "COMP_INT", "ABBR", "SUPPL", "REVIEW_INFO", "KEYWORD")
}
SECTIONS = {
    "INTRO": "Introduction",
    "METHODS": "Methods",
    "RESULTS": "Results",
    "DISCUSS": "Discussion",
    "CONCL": "Conclusions",
}
LISTS = ("passage", "sentence", "annotation", "location")


def read_json(records: Iterable[Record]) -> Iterator[ParsedPaper]:
    try:
        for record in records:
            yield from map(read_document, record.get("documents", [record]))
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(f"it is not laid out as BioC JSON is ({error})") from error


def read_xml(document: Element) -> ParsedPaper:
    return read_document(as_json(document))


def as_json(element: Element) -> dict[str, Any]:
    """The same part of a document as BioC JSON has it."""
    part: dict[str, Any] = {"infons": {}, **{f"{name}s": [] for name in LISTS}}
    for child in element:
        if child.tag == "infon":
            part["infons"][child.get("key")] = text_of(child)
        elif child.tag in LISTS:
            part[f"{child.tag}s"].append(as_json(child))
        elif child.tag in {"id", "offset", "text"}:
            part[child.tag] = text_of(child)
    return part | {
        name: element.get(name) for name in ("id", "offset", "length") if element.get(name)
    }


def read_document(document: Record) -> ParsedPaper:
    passages = document.get("passages") or []
    outline = start_outline(document, passages[0] if passages else {})
    for passage in passages:
        about = passage.get("infons") or {}
        passage_type = (about.get("type") or "").lower()
        if passage_type in NOT_PROSE_TYPES or about.get("section_type") in NOT_PROSE_SECTIONS:
            continue
        sentences = [read_sentence(each) for each in passage.get("sentences") or ()]
        text = passage.get("text") or " ".join(sentence.text for sentence in sentences)
        kind = kind_of(passage_type, first=not outline.paper.sentences)

        if "section" in about:
            outline.section = about["section"].strip()
        elif passage_type.startswith("abstract"):
            outline.section = ABSTRACT
        elif passage_type == "title_1":
            outline.section = section_name(text)
        elif sentences and is_usual_section(sentences[0].text):
            outline.section = section_name(sentences[0].text)
        elif outline.section in {"", ABSTRACT}:
            outline.section = SECTIONS.get(about.get("section_type", ""), "")
        if kind == "title":
            outline.paper.title = outline.paper.title or tidy(text)

        if sentences:
            for sentence in sentences:
                sentence.kind = "heading" if is_usual_section(sentence.text) else kind
            outline.add_sentences(sentence for sentence in sentences if sentence.text)
        elif kind in {"title", "heading"}:
            outline.add_whole(text, kind)
        else:
            outline.add_paragraph(text, kind)
    return outline.paper


def start_outline(document: Record, first_passage: Record) -> Outline:
    name = str(document.get("id") or "").strip()
    own = document.get("infons") or {}
    about = {**(first_passage.get("infons") or {}), **own}

    def identifier(*keys: str) -> str:
        found = (about.get(key) or document.get(key) for key in keys)
        return str(next(filter(None, found), ""))

    pmcid = identifier("pmcid", "article-id_pmc") or (name if re.fullmatch(r"PMC\d+", name) else "")
    outline = Outline(
        identifier("doi", "article-id_doi"), identifier("pmid", "article-id_pmid"), pmcid
    )
    outline.paper.key = name
    outline.paper.title = str(own.get("title") or "")
    return outline


def kind_of(passage_type: str, first: bool) -> str:
    if "caption" in passage_type:
        return "caption"
    if passage_type in {"title", "front"} and first:
        return "title"
    return "heading" if "title" in passage_type or passage_type == "heading" else "body"


def read_sentence(sentence: Record) -> ParsedSentence:
    text = sentence.get("text") or ""
    annotations = [each for each in sentence.get("annotations") or () if each.get("infons")]

    def spans(annotation: Record) -> tuple[Span, ...]:
        found = []
        for location in annotation["locations"]:
            start = offset(location.get("offset")) - offset(sentence.get("offset"))
            found.append(marks.read_span(text, [start, start + offset(location.get("length"))]))
        if not found:
            raise InputError("a cue or scope has no location")
        return tuple(found)

    def belonging(kind: str, owner: Record) -> list[Record]:
        wanted = {"type": kind, "of": owner.get("id")}
        return [each for each in annotations if wanted.items() <= each["infons"].items()]

    labels = []
    for annotation in annotations:
        about = annotation["infons"]
        label = about.get("type") == "hedging" and understood(about.get("label", ""))
        if label and about.get("source") not in MACHINE_SOURCES:
            hedges = tuple(
                Hedge(spans(cue), next((spans(s)[0] for s in belonging("hedge_scope", cue)), None))
                for cue in belonging("hedge_cue", annotation)
            )
            source = "gold" if about.get("source") == "gold" else "person"
            annotator, round_name = str(about.get("annotator", "")), str(about.get("round", ""))
            labels.append(ParsedLabel(label, annotator, hedges, source, round=round_name))
    return ParsedSentence(text if labels else tidy(text), labels=tuple(labels))


def offset(value: Any) -> int:
    if (number := marks.whole_number(value)) is None:
        raise InputError(f"{str(value)[:40]!r} is not an offset or a length")
    return number
