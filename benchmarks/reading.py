"""Search, the paper view and the overview on the whole pool, and `detect` on one paper.

With TEST_DATABASE_URL set it runs on PostgreSQL, whose own processor time is not counted.
"""

import json
import resource
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.data import DATA
from benchmarks.databases import scratch_database
from benchmarks.installation import Installation, Visitor, wait_for
from benchmarks.lab import API, PROJECT

SEARCHES = {
    "genes": [{"term": gene} for gene in ("dpp", "wg", "p53", "Notch", "actin", "BRCA1", "Sox2")],
    "common words": [{"term": word} for word in ("the", "of", "cells", "in the")],
    "pairs": [{"term": "dpp, decapentaplegic", "second": other} for other in ("tkv", "wg", "the")],
    "with case": [{"term": gene, "match_case": "true"} for gene in ("Dl", "N", "Hh")],
    "a rare symbol": [{"term": "∯"}],
}
ROUNDS = 5

SET_UP = """
import json
from uuid import uuid4
from django.test import Client
from annotation.api.access import create_token
from annotation.projects.people import join

user = User.objects.create(username=uuid4().hex)
join(Project.objects.get(id=1), user, Role.CURATOR)
client = Client()
client.force_login(user)
session = client.cookies["hedgeapp_session"].value
print(json.dumps([session, create_token(user, "reading"), Sentence.objects.count()]))
"""


class Curator:
    def __init__(self, installation: Installation) -> None:
        session, token, self.sentences = json.loads(installation.python(SET_UP))
        installation.serve("--workers", 1)
        assert installation.server
        self.server = psutil.Process(installation.server.pid)
        self.visitor = Visitor(installation.port, {"hedgeapp_session": session})
        self.visitor.headers["Authorization"] = f"Bearer {token}"

    def time(self, name: str, requests: list[tuple[str, dict[str, str]]]) -> None:
        self.visitor.get(requests[0][0], **requests[0][1])
        before, times = sum(self.server.cpu_times()[:2]), []
        for path, query in requests * ROUNDS:
            started = time.perf_counter()
            answer = self.visitor.get(path, **query)
            times.append(1000 * (time.perf_counter() - started))
            assert answer.status == 200, answer.text
        spent = 1000 * (sum(self.server.cpu_times()[:2]) - before) / len(times)
        print(f"{name:36}median {median(times):6.1f} ms, processor {spent:6.1f} ms", flush=True)


def time_pages(curator: Curator) -> None:
    print(f"{curator.sentences:,} sentences")
    for name, queries in SEARCHES.items():
        curator.time(f"search page, {name}", [(f"{PROJECT}/search/", each) for each in queries])
        as_json = [(f"{API}/search", each | {"limit": "20"}) for each in queries]
        curator.time(f"search JSON, {name}", as_json)
    curator.time("paper", [(f"{PROJECT}/read/{id}/", {}) for id in range(100, 2000, 200)])

    overview = f"{PROJECT}/overview/"
    wait_for(lambda: "By section" in curator.visitor.get(overview).text, seconds=1800, pause=2)
    curator.time("overview", [(overview, {})])
    curator.time("sentences behind a bar", [(f"{overview}sentences/", {"cue": "may"})])


def time_detect(installation: Installation) -> None:
    paper = min((DATA / "formats" / "jats").iterdir())
    for format in ("jsonl", "html"):
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        installation.run("detect", paper, "--format", format)
        seconds = time.perf_counter() - started
        spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
        print(f"detect one paper as {format}: {seconds:.2f} s, processor {spent:.2f} s")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="an installation whose project 1 is the pool")
    home = parser.parse_args().home
    with (
        TemporaryDirectory() as folder,
        scratch_database() as database,
        Installation(home or Path(folder), DATABASE_URL=database) as installation,
    ):
        time_detect(installation)
        if not home:
            installation.run("ingest", "pool", *sorted((DATA / "pool").glob("*.tar.xz")))
        time_pages(Curator(installation))


if __name__ == "__main__":
    main()
