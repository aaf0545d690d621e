"""Fetches papers from Europe PMC's REST service (https://europepmc.org/RestfulWebService)."""

import html
import io
import re
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from itertools import islice
from typing import Any
from urllib.error import HTTPError
from urllib.parse import unquote, urlencode
from urllib.request import Request, urlopen

import orjson

from annotation.formats import limits
from annotation.formats.columns import Record
from annotation.formats.outline import Outline
from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.formats.pubmed import add_abstract_part
from annotation.formats.reading import read_stream
from learner.errors import InputError

BASE_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
PAGE_SIZE = 100
ATTEMPTS = 4
TIMEOUT_SECONDS = 30
LONGEST_WAIT_SECONDS = 30
ABSTRACT_ONLY = "Europe PMC (abstract only: no open full text)"

PREFIX = re.compile(
    r"(?i)\b(?:pmid|pmcid|doi)(?::\s*|\s+|(?=\d))|https?://(?:dx\.)?doi\.org/"
    r"|https?://pubmed\.ncbi\.nlm\.nih\.gov/|https?://[\w./]{1,80}/(?=PMC\d)"
)
DOI = re.compile(r'10\.\d{4,9}/[^\s"\\]+')
PMCID = re.compile(r"PMC[0-9]+")
PMID = re.compile(r"[0-9]{1,9}")
HEADING = re.compile(r"<h\d>([^<]*)</h\d>")
INLINE_TAG = re.compile(r"</?(?:i|b|u|em|strong|sub|sup|sc|italic|bold)>")
BLOCK_TAG = re.compile(r"</?(?:p|br|div|title|sec) ?/?>")


class RefusedError(InputError):
    """The service answered, but not with what was asked for."""


class EuropePMC:
    """Asks for one thing at a time, with `pause` seconds between: well under ten a second."""

    def __init__(self, base_url: str = BASE_URL, pause: float = 0.2) -> None:
        self.base_url = base_url.rstrip("/")
        self.pause = pause
        self.next_turn = 0.0

    def papers(
        self, request: str, limit: int, on_total: Callable[[int], None] = lambda total: None
    ) -> Iterator[ParsedPaper | BadFile]:
        """The papers for a list of PMCIDs, PMIDs and DOIs, or the first `limit` hits of a query.

        `on_total` hears how many will come. Raises `InputError` if the service cannot be reached.
        """
        if not request.strip():
            raise InputError("Give a search query, or some PMCIDs, PMIDs or DOIs.")
        wanted = identifiers(request)
        if not wanted:
            hits = self.search(request.strip(), lambda total: on_total(min(total, limit)))
            yield from map(self.paper, islice(hits, limit))
            return
        if len(wanted) > limit:
            raise InputError(f"There are {len(wanted):,} identifiers, and the limit is {limit:,}.")
        on_total(len(wanted))
        for identifier in wanted:
            hit = next(self.search(query_for(identifier), lambda total: None), None)
            yield self.paper(hit) if hit else BadFile(identifier, "Europe PMC has no such paper")

    def search(self, query: str, on_total: Callable[[int], None]) -> Iterator[Record]:
        """The last page has no `nextCursorMark`, or repeats the one it was asked for."""
        cursor = "*"
        while True:
            page = self.page(query, cursor)
            hits = page["resultList"].get("result") or []
            if cursor == "*":
                on_total(page.get("hitCount", 0))
            yield from hits
            if not hits or page.get("nextCursorMark") in {None, "", cursor}:
                return
            cursor = page["nextCursorMark"]

    def page(self, query: str, cursor: str) -> Any:
        fixed = {"format": "json", "resultType": "core", "pageSize": PAGE_SIZE}
        body = self.get(f"search?{urlencode({'query': query, 'cursorMark': cursor, **fixed})}")
        try:
            page = orjson.loads(body or b"")
        except orjson.JSONDecodeError:
            page = None
        match page:
            case {"resultList": dict()}:
                return page
            case {"errMsg": message}:  # It comes with status 200.
                raise InputError(f"Europe PMC refused the search: {message}")
        raise InputError("Europe PMC's answer is not a search result. Try again later.")

    def paper(self, hit: Record) -> ParsedPaper | BadFile:
        pmcid = hit.get("pmcid") or ""
        name = pmcid or hit.get("doi") or f"{hit.get('source')} {hit.get('id')}"
        try:
            is_open = PMCID.fullmatch(pmcid) and hit.get("isOpenAccess") == "Y"
            article = self.get(f"{pmcid}/fullTextXML") if is_open else None
            if article is None:
                return abstract_only(hit, name)
        except RefusedError as error:
            return BadFile(name, str(error))
        paper = next(read_stream(f"{name}.xml", io.BytesIO(article)))
        if isinstance(paper, ParsedPaper):
            paper.key = paper.pmcid = pmcid
            paper.file = "Europe PMC"
        return paper

    def get(self, path: str) -> bytes | None:
        """None if there is no such thing. Tries again, ever later, while the service is busy."""
        request = Request(f"{self.base_url}/{path}", headers={"User-Agent": "Hedgeapp"})
        for attempt in range(1, ATTEMPTS + 1):
            time.sleep(max(0.0, self.next_turn - time.monotonic()))
            self.next_turn = time.monotonic() + self.pause
            wait = self.pause * 4**attempt
            try:
                with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                    body: bytes = response.read(limits.RECORD_BYTES + 1)
                    limits.check_record(len(body), "Europe PMC's answer")
                    if response.length:
                        raise HTTPException("the answer was cut short")
                    return body
            except HTTPError as error:
                error.close()
                if error.code == HTTPStatus.NOT_FOUND:
                    return None
                failure: InputError = RefusedError(f"Europe PMC answered with error {error.code}.")
                if error.code < 500 and error.code != HTTPStatus.TOO_MANY_REQUESTS:
                    break
                if (asked := error.headers.get("Retry-After", "")).isdecimal():
                    wait = int(asked)
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                failure = InputError(f"Europe PMC cannot be reached ({cause}).")
            if attempt < ATTEMPTS:
                self.next_turn = time.monotonic() + min(wait, LONGEST_WAIT_SECONDS)
        raise failure


def identifiers(request: str) -> list[str]:
    """Empty unless the request is nothing but identifiers, as people paste them."""
    found = []
    for word in PREFIX.sub(" ", unquote(request)).split():
        if DOI.fullmatch(word):
            found.append(word.rstrip(",;."))
            continue
        for part in filter(None, re.split(r"[,;/.]", word.upper())):
            if not PMCID.fullmatch(part) and not PMID.fullmatch(part):
                return []
            found.append(part)
    return list(dict.fromkeys(found))


def query_for(identifier: str) -> str:
    if PMCID.fullmatch(identifier):
        return f"PMCID:{identifier}"
    return (
        f"EXT_ID:{identifier} AND SRC:MED" if PMID.fullmatch(identifier) else f'DOI:"{identifier}"'
    )


def abstract_only(hit: Record, name: str) -> ParsedPaper | BadFile:
    if not hit.get("abstractText"):
        return BadFile(name, "Europe PMC has neither its open full text nor its abstract")
    outline = Outline(hit.get("doi", ""), hit.get("pmid", ""), hit.get("pmcid", ""), key=name)
    outline.add_title(without_tags(html.unescape(hit.get("title", ""))))
    parts = ["", *HEADING.split(hit["abstractText"])]
    for label, text in zip(parts[::2], parts[1::2], strict=True):
        add_abstract_part(outline, label, html.unescape(without_tags(text)))
    outline.paper.file = ABSTRACT_ONLY
    return outline.paper


def without_tags(text: str) -> str:
    """Only known tags go, because "p<0.05" is not escaped."""
    return BLOCK_TAG.sub(" ", INLINE_TAG.sub("", text))
