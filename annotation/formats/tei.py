"""TEI XML, as GROBID makes it from a PDF."""

from lxml import etree

from annotation.formats.markup import Element, text_at, text_of
from annotation.formats.outline import ABSTRACT, Outline, is_usual_section
from annotation.formats.parsed import ParsedPaper


def read_document(document: Element) -> ParsedPaper:
    found = document.iterfind("teiHeader/fileDesc/sourceDesc//idno")
    ids = {identifier.get("type"): text_of(identifier).strip() for identifier in found}
    outline = Outline(ids.get("DOI", ""), ids.get("PMID", ""), ids.get("PMCID", ""))
    for spaced in document.iter("s", "formula", "lb"):
        spaced.tail = f" {spaced.tail or ''}"
    etree.strip_elements(document, "formula", "table", "note", with_tail=False)

    outline.add_title(text_at(document, "teiHeader/fileDesc/titleStmt/title"))
    outline.section = ABSTRACT
    for block in document.xpath("teiHeader/profileDesc/abstract//*[self::p or self::head]"):
        add_block(outline, block)
    outline.section = ""
    blocks = "text/body//*[self::p or self::head][not(ancestor::figure or ancestor::p)]"
    for block in document.xpath(blocks):
        if block.tag == "head" and opens_section(block):
            outline.add_section(text_of(block))
        else:
            add_block(outline, block)
    outline.section = "Figures and tables"
    for caption in document.iterfind("text/body//figDesc"):
        outline.add_paragraph(text_of(caption), "caption")
    return outline.paper


def opens_section(heading: Element) -> bool:
    """GROBID does not nest sections, so only its number or its name shows a top-level one."""
    number = heading.get("n", "").rstrip(".")
    return "." not in number if number else is_usual_section(text_of(heading))


def add_block(outline: Outline, block: Element) -> None:
    if block.tag == "head":
        outline.add_heading(text_of(block))
    else:
        outline.add_paragraph(text_of(block))
