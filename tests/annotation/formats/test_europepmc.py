"""The client against a stand-in for Europe PMC on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from annotation.formats.europepmc import ABSTRACT_ONLY, EuropePMC, identifiers
from learner.errors import InputError
from tests.sample_files import HEDGED, jats

ABSTRACT = "<h4>Results</h4>In <i>Mus</i> it may bind (p<0.05, n>3)."
HITS = {
    "PMCID:PMC1": {"pmcid": "PMC1", "isOpenAccess": "Y"},
    "EXT_ID:2 AND SRC:MED": {
        "pmid": "2",
        "pmcid": "PMC2",
        "isOpenAccess": "N",
        "abstractText": ABSTRACT,
    },
    'DOI:"10.5555/w"': {"doi": "10.5555/w"},
    "PMCID:PMC4": {"pmcid": "PMC4", "isOpenAccess": "Y", "abstractText": "It grows."},
}


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.paths.append(address.path)
        if self.server.failures:
            self.answer(self.server.failures.pop(0), "")
        elif address.path == "/search":
            self.answer(200, json.dumps(self.search(dict(parse_qsl(address.query)))))
        elif address.path == "/PMC1/fullTextXML":
            self.answer(200, jats(f"<p>{HEDGED}</p>"))
        else:
            self.answer(404, "")

    def search(self, asked):
        query, cursor = asked["query"], asked["cursorMark"]
        if query == "(":
            return {"errCode": 404, "errMsg": "Invalid query"}
        hits = [hit for name, hit in HITS.items() if query in (name, "wing & disc")]
        start = 0 if cursor == "*" else len(cursor)
        page = {"hitCount": len(hits), "resultList": {"result": hits[start : start + 3]}}
        return page | ({"nextCursorMark": "+" * (start + 3)} if hits[start + 3 :] else {})

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.paths, server.failures = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def service(server):
    return EuropePMC(f"http://127.0.0.1:{server.server_port}", pause=0)


def test_identifiers_give_full_text_else_the_abstract_else_the_reason(service, server):
    full, abstract, neither, withheld, unknown = service.papers("PMC1, 2\n10.5555/w PMC4 99", 10)
    assert (full.key, full.sentences[0].text) == ("PMC1", HEDGED)
    assert [(each.section, each.text) for each in abstract.sentences] == [
        ("Results", "In Mus it may bind (p<0.05, n>3).")
    ]
    assert abstract.file == withheld.file == ABSTRACT_ONLY
    assert "neither its open full text nor its abstract" in neither.cause
    assert str(unknown) == "99: Europe PMC has no such paper"
    assert "/PMC2/fullTextXML" not in server.paths


@pytest.mark.parametrize(("limit", "papers", "pages"), [(10, 4, 2), (2, 2, 1)])
def test_a_search_follows_the_cursor_up_to_the_limit(service, server, limit, papers, pages):
    totals = []
    assert len(list(service.papers("wing & disc", limit, totals.append))) == papers
    assert (totals, server.paths.count("/search")) == ([papers], pages)


def test_a_busy_service_is_asked_again(service, server):
    server.failures += [429, 503]
    assert [paper.key for paper in service.papers("PMC1", 1)] == ["PMC1"]


@pytest.mark.parametrize(
    ("failures", "request_text", "message"),
    [
        ([503] * 4, "PMC1", "error 503"),
        ([400], "PMC1", "error 400"),
        ([200], "PMC1", "not a search result"),
        ([], "(", "Invalid query"),
    ],
)
def test_a_failure_is_reported_with_its_cause(service, server, failures, request_text, message):
    server.failures += failures
    with pytest.raises(InputError, match=message):
        list(service.papers(request_text, 1))


def test_a_service_that_hangs_up_is_reported(service, monkeypatch):
    monkeypatch.setattr(StandIn, "do_GET", lambda handler: None)
    with pytest.raises(InputError, match="cannot be reached"):
        list(service.papers("PMC1", 1))


def test_identifiers_are_understood_as_people_paste_them():
    pasted = "PMID: 12;pmc34, https://doi.org/10.5555/a(1)2, doi:10.5555/b. PMID12 https://pubmed.ncbi.nlm.nih.gov/5/"
    assert identifiers(pasted) == ["12", "PMC34", "10.5555/a(1)2", "10.5555/b", "5"]
    assert identifiers("p53 2019") == []
