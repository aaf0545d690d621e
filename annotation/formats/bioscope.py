"""BioScope XML, and CoNLL-2010 XML, which extends it with `certainty` and `ccue`."""

from collections import defaultdict

from annotation.formats.markup import Element, text_of
from annotation.formats.options import ReadOptions
from annotation.formats.outline import ABSTRACT, Outline, is_usual_section, section_name
from annotation.formats.parsed import MACHINE_SOURCES, ParsedLabel, ParsedPaper, ParsedSentence
from learner.errors import InputError
from learner.hedges import NSPEC, SPEC, Hedge
from learner.text import Span

KINDS = {
    "Title": "title",
    "SectionTitle": "heading",
    "SubSectionTitle": "heading",
    "FigureLegend": "caption",
    "TableLegend": "caption",
}
CERTAINTY = {"uncertain": SPEC, "certain": NSPEC}


def read_document(document: Element, options: ReadOptions) -> ParsedPaper:
    outline = start_outline(document)
    conll = document.find(".//sentence[@certainty]") is not None
    annotator = options.annotator or ("CoNLL-2010" if conll else "BioScope")
    for part in dict.fromkeys(sentence.getparent() for sentence in document.iter("sentence")):
        part_type = part.get("type", "")
        kind = KINDS.get(part_type, "body")
        heading = text_of(part).strip() if kind in {"title", "heading"} else ""
        if kind == "title" and not outline.paper.sentences:
            outline.paper.title = " ".join(heading.split())
        elif kind == "title":
            kind = "heading"
        if "section" in part.attrib:
            outline.section = part.get("section")
        elif part_type == "AbstractText":
            outline.section = ABSTRACT
        elif kind == "heading" and (
            part_type == "SectionTitle" or (part_type == "Title" and is_usual_section(heading))
        ):
            outline.section = section_name(heading)
        found = (read_sentence(each, kind, annotator, conll) for each in part.iterfind("sentence"))
        outline.add_sentences(sentence for sentence in found if sentence.text)
    return outline.paper


def start_outline(document: Element) -> Outline:
    identifier = document.find("DocID")
    name = text_of(identifier).strip()
    match "" if identifier is None else identifier.get("type"):
        case "PMID":
            outline = Outline(pmid=name)
        case "PMCID":
            outline = Outline(pmcid=name)
        case "DOI":
            outline = Outline(doi=name)
        case _:
            outline = Outline()
    outline.paper.key = name
    return outline


def read_sentence(element: Element, kind: str, annotator: str, conll: bool) -> ParsedSentence:
    raw = text_of(element)
    text = raw.strip()
    hedges = read_hedges(element, len(raw.lstrip()) - len(raw), len(text)) if len(element) else ()
    certainty = element.get("certainty")
    if certainty is None and not conll:
        label = SPEC if hedges else NSPEC
    elif certainty in {None, "?"} or element.get("source") in MACHINE_SOURCES:
        return ParsedSentence(text, kind=kind)
    elif certainty in CERTAINTY:
        label = CERTAINTY[certainty]
    else:
        raise InputError(
            f"line {element.sourceline}: certainty is {certainty!r}, not certain or uncertain"
        )
    marked = bool(hedges) or label == NSPEC
    source = "gold" if element.get("source") == "gold" else "person"
    parsed = ParsedLabel(label, annotator, hedges, source, cues_marked=marked)
    return ParsedSentence(text, kind=kind, labels=(parsed,))


def read_hedges(sentence: Element, offset: int, length: int) -> tuple[Hedge, ...]:
    """Cues that name the same scope are the parts of one split cue."""
    cues: dict[object, list[Span]] = defaultdict(list)
    scopes: dict[object, Span] = {}

    def walk(element: Element, start: int) -> int:
        end = start + len(element.text or "")
        for child in element:
            end = walk(child, end) + len(child.tail or "")
        span = (max(start, 0), min(end, length))
        if span[0] >= span[1]:
            return end
        if element.tag == "xcope":
            scopes[element.get("id")] = span
        elif element.tag in {"cue", "ccue"} and element.get("type") != "negation":
            cues[element.get("ref") or span].append(span)
        return end

    walk(sentence, offset)
    return tuple(Hedge(tuple(spans), scopes.get(name)) for name, spans in cues.items())
