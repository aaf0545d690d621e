"""Chooses a file's reader by its content. The name only helps to tell a table from prose."""

import re
from collections.abc import Iterator

from annotation.formats import bioc, bioscope, jats, markup, plain, pubmed, tables, tei, workbooks
from annotation.formats.batches import table_batches
from annotation.formats.decoding import Text
from annotation.formats.json_files import read_json
from annotation.formats.options import ReadOptions
from annotation.formats.parsed import ParsedPaper, UnclearFileError
from annotation.formats.rows import read_batches
from annotation.formats.sources import Source
from learner.errors import InputError

XML_START = re.compile(
    rb"[\xef\xbb\xbf\xff\xfe\s]*<(?!(?:i|b|em|sub|sup)>)(?:[?!]|[A-Za-z][\w:.-]*(?:\s*/?>|\s+[\w:.-]+\s*=))"
)
WEB_PAGE = re.compile(rb"<!doctype html|<html[\s>]", re.IGNORECASE)
JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|\]\s*$|".*"\s*[,\]]))')
XML_RECORDS = ["article", "Document", "document", "PubmedArticle", "PubmedBookArticle", "TEI"]
TABLE_SUFFIXES = {".csv", ".tsv", ".tab"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
NAMED_FORMATS = {".pdf": "a PDF", ".xlsx": "a workbook", ".xml": "XML", ".nxml": "XML"}


def read_source(source: Source, options: ReadOptions) -> Iterator[ParsedPaper]:
    start = source.head[:1024]
    if not source.head.strip():
        raise InputError("it is empty")
    if start.lstrip().startswith(b"%PDF-"):
        from annotation.formats.pdf.reading import read_pdf

        return iter([read_pdf(source.read_whole())])
    if start.startswith(workbooks.SIGNATURES):
        return read_workbook(source, options)
    if XML_START.match(start.replace(b"\0", b"")):
        return read_xml(source, options)
    if start.startswith(b"{\\rtf"):
        raise InputError("RTF cannot be read: save it as plain text")

    text = Text(source)
    if JSON_START.match(text.head) or (source.suffix in JSON_SUFFIXES and "{" in text.head):
        return read_json(text, options)
    if pubmed.MEDLINE_START.match(text.head):
        return pubmed.read_medline(text.lines())
    is_named_table = source.suffix in TABLE_SUFFIXES or (options.text_column and not source.suffix)
    if is_named_table or tables.looks_like_table(text.head):
        return read_batches(table_batches(tables.text_table(text)), options)
    if source.suffix in NAMED_FORMATS:
        raise InputError(
            f"it is named as {NAMED_FORMATS[source.suffix]}, but does not start as one"
        )
    return plain.read_lines(text.lines(), text.head)


def read_xml(source: Source, options: ReadOptions) -> Iterator[ParsedPaper]:
    if WEB_PAGE.search(source.head[:1024]):
        raise InputError("it is a web page: get the paper as XML or PDF, or save it as plain text")
    record = None
    for record in markup.records(source.stream, XML_RECORDS):
        match record.tag:
            case "article":
                yield jats.read_article(record)
            case "Document":
                yield bioscope.read_document(record, options)
            case "document":
                yield bioc.read_xml(record)
            case "TEI":
                yield tei.read_document(record)
            case _:
                yield pubmed.read_article(record)
    if record is None:
        raise InputError("the XML holds no paper in JATS, PubMed, BioC, TEI or BioScope form")


def read_workbook(source: Source, options: ReadOptions) -> Iterator[ParsedPaper]:
    """Every sheet that has a column of text. Sheets of notes or totals are passed over."""
    papers: list[ParsedPaper] = []
    unclear = []
    for table in tables.workbook_tables(source):
        try:
            found = read_batches(table_batches(table), options)
        except UnclearFileError as error:
            if tables.names_text(table.header):
                raise
            unclear.append(error)
            continue
        papers += found
    if unclear and not papers:
        raise unclear[0]
    return iter(papers)
