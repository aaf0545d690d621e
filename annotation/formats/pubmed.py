"""Titles and abstracts from PubMed, as its XML and as MEDLINE text (.nbib)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from annotation.formats.markup import Element, flatten_formulas, text_at, text_of
from annotation.formats.outline import ABSTRACT, Outline, section_name, tidy
from annotation.formats.parsed import ParsedPaper

MEDLINE_START = re.compile(r"\s*(?:PMID[-–]\s?\d+|PMC\s[-–]\sPMC\d+)\s*[\r\n][A-Z\s]{4}[-–]")
MEDLINE_FIELD = re.compile(r"([A-Z]{2}[A-Z\s]{2})[-–](?:\s|$)(.*)")
PART_LABEL = re.compile(r"(?:^|(?<=[.?!)] ))([A-Z]{3,}[A-Z ,/&()-]{0,60}): ")
USUAL_PART = re.compile(
    r"BACKGROUND|INTRODUCTION|OBJECTIVE|PURPOSE|AIM|METHOD|RESULT|FINDINGS|CONCLUSION|IMPORTANCE"
)


def read_article(article: Element) -> ParsedPaper:
    flatten_formulas(article)
    lists = article.xpath("PubmedData/ArticleIdList/* | PubmedBookData/ArticleIdList/*")
    ids = {found.get("IdType"): text_of(found).strip() for found in lists}
    doi = ids.get("doi") or text_at(article, "*/Article/ELocationID[@EIdType='doi']")
    outline = Outline(doi, text_at(article, "*/PMID"), ids.get("pmc", ""))
    outline.add_title(text_at(article, ".//ArticleTitle") or text_at(article, ".//BookTitle"))
    for part in article.iterfind(".//Abstract/AbstractText"):
        add_abstract_part(outline, part.get("Label", ""), text_of(part))
    return outline.paper


def add_abstract_part(outline: Outline, label: str, text: str) -> None:
    """A record is all abstract, so the parts of a structured one are its sections."""
    outline.section = section_name(label) if label not in {"", "UNLABELLED"} else ABSTRACT
    outline.add_paragraph(text)


def read_medline(lines: Iterable[str]) -> Iterator[ParsedPaper]:
    fields: dict[str, list[list[str]]] = defaultdict(list)
    value: list[str] = []
    after_gap = False
    for line in lines:
        field = MEDLINE_FIELD.match(line.rstrip())
        if field:
            tag = field[1].strip()
            if tag in {"PMID", "PMC"} and (after_gap or tag in fields):
                yield medline_paper(fields)
                fields.clear()
            value = [field[2]]
            fields[tag].append(value)
        else:
            value.append(line.strip())
        after_gap = not line.strip()
    yield medline_paper(fields)


def medline_paper(fields: dict[str, list[list[str]]]) -> ParsedPaper:
    def values(*tags: str) -> list[str]:
        return [tidy(" ".join(lines)) for tag in tags for lines in fields.get(tag, ())] or [""]

    dois = (each.removesuffix(" [doi]") for each in values("AID", "LID") if each.endswith("[doi]"))
    outline = Outline(next(dois, ""), values("PMID")[0], values("PMC")[0])
    outline.add_title(values("TI", "BTI")[0])
    for abstract in values("AB"):
        add_abstract(outline, abstract)
    return outline.paper


def add_abstract(outline: Outline, abstract: str) -> None:
    """An abstract in one string, with any parts marked as in "RESULTS: "."""
    opening, *parts = PART_LABEL.split(abstract)
    labels, texts = parts[::2], parts[1::2]
    if not any(map(USUAL_PART.search, labels)):
        opening, labels, texts = abstract, [], []
    for label, text in zip(["", *labels], [opening, *texts], strict=True):
        add_abstract_part(outline, label, text)
