"""Every page and API call, timed in this process so that its queries can be counted."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from annotation.export.jobs import export_jobs
from annotation.labelling.guidelines import current_guideline
from annotation.labelling.shares import unlabelled
from annotation.models import Paper, Sentence
from benchmarks.routes import all_routes, linked_addresses
from benchmarks.speed.study import Study
from benchmarks.timing import Figure, timed
from learner.hedges import NSPEC

REPEATS = 3
VARIANTS = 4
"""Of one route, told apart by the names in their queries."""
AT_THE_DESK = {"labelling:label", "labelling:move", "labelling:pace", "labelling:paper"}
HTMX = {"HX-Request": "true"}
TYPED = {
    "api:list_papers": ["q=wing"],
    "api:list_sentences": ["marks=true&labels=true"],
    "api:search": ["term=dpp", "term=Dl&match_case=true"],
    "corpus:papers": ["q=wing"],
    "reading:export": ["term=dpp"],
    "reading:search": ["term=dpp", "term=dpp&second=the", "term=Dl&match_case=true"],
    "review:list": ["order=likely&cue=may", "order=likely&section=Results", "lowest=0.99"],
    "review:next": ["order=likely&cue=may", "order=likely&highest=0.01"],
    "seeds:pattern": ["of=nspec&pattern=possibl"],
}
"""Queries that people type, which no link leads to."""


def time_pages(study: Study) -> Iterator[Figure]:
    manager, annotator = study.client(study.manager), study.client(study.annotator)
    names: dict[str, set[str]] = defaultdict(set)
    for client, address in visits(study, manager, annotator):
        parts = urlsplit(address)
        route = resolve(parts.path).view_name
        name = " ".join(["GET", route, *dict(parse_qsl(parts.query))])
        is_new = name not in names[route] and len(names[route]) < VARIANTS
        if is_new and client.get(address).status_code == 200:
            names[route].add(name)
            yield timed_request(name, partial(client.get, address))
    yield from time_saves(study, manager, annotator)


def timed_request(name: str, send: Callable[[], Any]) -> Figure:
    """A download is timed until its first bytes."""

    def request() -> None:
        response = send()
        assert response.status_code < 400, (name, response.text)
        if response.streaming:
            next(iter(response.streaming_content), None)

    with CaptureQueriesContext(connection) as queries:
        request()
    count = len(queries)
    figure = timed(name, request, REPEATS)
    figure.queries = count
    return figure


def visits(study: Study, manager: Client, annotator: Client) -> Iterator[tuple[Client, str]]:
    """Every route, then whatever the pages link to."""
    ids = ids_of(study)
    first, second = study.finished.shares.values_list("member", flat=True)[:2]
    cell = f"first={first}&first_label=spec&second={second}&second_label=nspec"
    queries = TYPED | {
        "agreement:cell": [f"version=original&{cell}"],
        "reading:sentence": [f"at={ids['sentence_id']}"],
    }
    for route in all_routes():
        if route.name in AT_THE_DESK:
            yield annotator, route.address(ids | {"round_id": study.open.id})
        elif "GET" in route.methods and set(route.parameters) <= set(ids):
            for query in ["", *queries.get(route.name, ())]:
                yield manager, f"{route.address(ids)}?{query}"
    for address in linked_addresses(manager, study.project, most_a_route=1):
        yield manager, address


def ids_of(study: Study) -> dict[str, int]:
    project = study.project
    paper = study.finished.papers.latest("sentence_count")
    made_by_jobs = {
        "run_id": project.runs.last(),
        "comparison_id": project.comparisons.last(),
        "job_id": export_jobs(project).first(),
    }
    return {name: row.id for name, row in made_by_jobs.items() if row} | {
        "project_id": project.id,
        "paper_id": paper.id,
        "sentence_id": paper.sentences.latest("id").id,
        "import_id": project.imports.latest("id").id,
        "round_id": study.finished.id,
        "guideline_id": current_guideline(project).id,
    }


def time_saves(study: Study, manager: Client, annotator: Client) -> Iterator[Figure]:
    address, round = study.address, study.finished
    share = study.annotator.shares.get()
    to_label = iter(unlabelled(share).values_list("sentence", flat=True)[:100])
    disputed = iter(round.disagreements.filter(state="open").values_list("sentence", flat=True))
    ordinary = Paper.objects.of(study.project).filter(test_since=None).order_by("-id")[:20]
    fresh = Sentence.objects.filter(paper__in=list(ordinary), decisions=None)
    to_review = iter(fresh.values_list("id", flat=True)[:500])
    ranking = study.project.rankings.latest("id").id
    text = " ".join(fresh.values_list("text", flat=True)[:100])

    def decision(client: Client, path: str, ids: Iterator[int], **more: object) -> Any:
        fields = {"sentence": next(ids), "key": uuid4(), "label": NSPEC, **more}
        return client.post(path, fields, headers=HTMX)

    def api_label(client: Client, path: str, ids: Iterator[int]) -> Any:
        return client.post(path, {"sentence_id": next(ids), "label": NSPEC}, "application/json")

    def bulk() -> Any:
        ids = [next(to_review) for _ in range(25)]
        fields = {"sentences": ids, "batch": uuid4(), "label": NSPEC, "ranking": ranking}
        return manager.post(address("review:bulk"), fields)

    save = address("labelling:save", study.open.id)
    requests: dict[str, Callable[[], Any]] = {
        "labelling:save": lambda: decision(annotator, save, to_label),
        "review:save": lambda: decision(
            manager, address("review:save"), to_review, ranking=ranking
        ),
        "review:bulk, 25 sentences": bulk,
        "reading:correct": lambda: decision(manager, address("reading:correct"), to_review),
        "agreement:reconcile": lambda: decision(
            manager, address("agreement:reconcile", round.id), disputed
        ),
        "reading:paste, 100 sentences": lambda: manager.post(
            address("reading:paste"), {"text": text}
        ),
        "api:detect, 100 sentences": lambda: manager.post(
            address("api:detect"), {"text": text}, "application/json"
        ),
        "api:label_in_a_round": lambda: api_label(
            annotator, address("api:label_in_a_round", study.open.id), to_label
        ),
        "api:label_in_the_review": lambda: api_label(
            manager, address("api:label_in_the_review"), to_review
        ),
    }
    if study.project.seed_sets.exists():
        requests["seeds:clean"] = seed_cleaner(study, manager)
    for name, send in requests.items():
        yield timed_request(f"POST {name}", send)


def seed_cleaner(study: Study, manager: Client) -> Callable[[], Any]:
    """Judges the sentence on show, which brings the next."""
    address = study.address("seeds:clean")
    page = manager.get(address)
    seed_set = study.project.seed_sets.latest("id").id

    def judge() -> Any:
        nonlocal page
        shown = re.findall(r'data-sentence="(\d+)"', page.text)[0]
        fields = {"sentence": shown, "seed_set": seed_set, "kind": "read", "label": NSPEC}
        page = manager.post(address, fields | {"key": uuid4()}, headers=HTMX)
        return page

    return judge
