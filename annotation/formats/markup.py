"""Safe, streamed XML: no DTD, file or address that a document names is ever opened."""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import IO, TypeAlias

from lxml import etree

from annotation.formats import limits
from learner.errors import InputError

Element: TypeAlias = etree._Element

CHUNK_BYTES = 2**16
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class NothingOutside(etree.Resolver):
    """Without `collect_ids`, libxml2 asks for the DTD whatever `load_dtd` says."""

    def resolve(self, address: str, public_id: str, context: object) -> object:
        return self.resolve_string(" ", context)


def records(stream: IO[bytes], names: list[str]) -> Iterator[Element]:
    """The outermost elements with these names, in any namespace. Each is freed after its turn."""
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(
        tag=tags,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    parser.resolvers.add(NothingOutside())
    held = 0
    try:
        chunk = stream.read(CHUNK_BYTES).lstrip()
        while chunk:
            held += len(chunk)
            limits.check_record(held, "the XML of one paper")
            parser.feed(chunk)
            for _, record in parser.read_events():
                if next(record.iterancestors(tags), None) is None:
                    yield normalised(record)
                    free(record)
                    held = 0
            chunk = stream.read(CHUNK_BYTES)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"the XML is not well formed: {error.msg}") from error


def normalised(record: Element) -> Element:
    """Reads named entities, and takes the record's own namespace off its elements."""
    entities = list(record.iter(etree.Entity))
    declared = declared_entities(record) if entities else {}
    for entity in entities:
        # The DTDs of publishing take their entities from the same ISO sets as HTML does.
        text = declared.get(entity.name) or html5.get(f"{entity.name};", entity.text)
        replace_with_text(entity, text)
    if namespace := etree.QName(record).namespace:
        for element in record.iter(f"{{{namespace}}}*"):
            element.tag = element.tag[len(namespace) + 2 :]
    return record


def declared_entities(record: Element) -> dict[str, str]:
    """The document's own short entities. One that holds another could multiply without end."""
    own = record.getroottree().docinfo.internalDTD
    return {
        entity.name: entity.content
        for entity in (() if own is None else own.iterentities())
        if entity.content and len(entity.content) < 200 and "&" not in entity.content
    }


def free(record: Element) -> None:
    record.clear()
    for element in (record, *record.iterancestors()):
        while element.getprevious() is not None and element.getparent() is not None:
            del element.getparent()[0]


def replace_with_text(element: Element, text: str) -> None:
    """The text gets an element of its own: to add it to its neighbour's would copy that again."""
    run = etree.Element("run")
    run.text, run.tail = text, element.tail
    element.getparent().replace(element, run)


def flatten_formulas(record: Element) -> None:
    """MathML is indented, and may repeat itself in TeX."""
    for formula in list(record.iter("{*}math")):
        if formula.getparent() is not None:
            etree.strip_elements(formula, "{*}annotation", "{*}annotation-xml")
            replace_with_text(formula, "".join(text_of(formula).split()))


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return etree.tostring(element, method="text", encoding=str, with_tail=False)


def text_at(element: Element, path: str) -> str:
    return text_of(element.find(path)).strip()


def escaped(text: str) -> str:
    """For text or an attribute. What XML cannot hold becomes a space, so offsets stay true."""
    text = html.escape(text)
    if text.isprintable():
        return text
    text = NOT_IN_XML.sub(" ", text)
    return text.replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#9;")
