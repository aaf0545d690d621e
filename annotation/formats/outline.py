"""Builds a paper from its title, headings and paragraphs, in reading order."""

import re
from collections.abc import Iterable

from annotation.formats import limits
from annotation.formats.parsed import ParsedPaper, ParsedSentence
from learner.errors import InputError
from learner.splitter import sentences

ABSTRACT = "Abstract"

SECTION_NUMBER = re.compile(r"^(?:\d+(?:\.\d+)*\.?|[IVX]+\.)\s+")
USUAL_SECTION = re.compile(
    r"abstract|summary|introduction|background|related work|results?(?: (?:and|&) discussions?)?"
    r"|(?:general )?discussions?|conclusions?|concluding remarks|experimental procedures"
    r"|(?:(?:materials?|patients|subjects) (?:and|&) |online )?methods?(?: and materials)?",
    re.IGNORECASE,
)
BACK_MATTER = re.compile(
    r"(?i)references?(?: and notes| cited)?|literature cited|bibliography|acknowledge?ments?"
    r"|competing interests?|conflicts? of interests?|funding|authors?[’']? contributions?"
    r"|abbreviations|additional information and declarations|author details"
    r"|list of abbreviations|supplementary materials?|supporting information"
    r"|pre-publication history"
)


def tidy(text: str) -> str:
    return " ".join(text.split())


def section_name(heading: str) -> str:
    """Makes "3. RESULTS" and "Results" one section, so that papers can be compared."""
    name = SECTION_NUMBER.sub("", tidy(heading)).rstrip(".:")
    return name.capitalize() if name.isupper() or USUAL_SECTION.fullmatch(name) else name


def is_usual_section(heading: str) -> bool:
    return bool(USUAL_SECTION.fullmatch(section_name(heading)))


def is_back_matter(heading: str) -> bool:
    return bool(BACK_MATTER.fullmatch(section_name(heading)))


class Outline:
    def __init__(self, doi: str = "", pmid: str = "", pmcid: str = "", key: str = "") -> None:
        if pmcid.isdigit():
            pmcid = f"PMC{pmcid}"
        key = pmcid or doi or (f"PMID{pmid}" if pmid else key)
        self.paper = ParsedPaper(key, doi=doi, pmid=pmid, pmcid=pmcid)
        self.section = ""
        self.paragraphs = 0

    def add_title(self, text: str) -> None:
        self.paper.title = tidy(text)
        self.add_whole(text, "title")

    def add_section(self, heading: str) -> None:
        self.section = section_name(heading)
        self.add_heading(heading)

    def add_heading(self, text: str) -> None:
        self.add_whole(text, "heading")

    def add_whole(self, text: str, kind: str) -> None:
        if text := tidy(text):
            self.add_sentences([ParsedSentence(text, kind=kind)])

    def add_paragraph(self, text: str, kind: str = "body") -> None:
        self.add_sentences(ParsedSentence(part, kind=kind) for part in sentences(tidy(text)))

    def add_sentences(self, paragraph: Iterable[ParsedSentence]) -> None:
        found = self.paper.sentences
        before = len(found)
        for sentence in paragraph:
            limits.check_sentence(sentence.text)
            sentence.section = self.section
            sentence.paragraph = self.paragraphs
            found.append(sentence)
        self.paragraphs += len(found) > before
        if len(found) > limits.PAPER_SENTENCES:
            raise InputError(f"a paper has more than {limits.PAPER_SENTENCES:,} sentences")
