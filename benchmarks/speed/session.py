"""A person's work on the running server: over HTTP on loopback, and in Chromium."""

import re
from collections.abc import Iterator
from itertools import cycle
from uuid import uuid4

from benchmarks.installation import Installation, Visitor
from benchmarks.lab import Annotator
from benchmarks.labelling import chromium_page, key_to_next_sentence, script_megabytes
from benchmarks.speed import tasks
from benchmarks.speed.jobs import settle
from benchmarks.speed.study import Study
from benchmarks.timing import Figure, timed
from learner.hedges import NSPEC, SPEC
from learner.teaching import BATCH


def time_start(installation: Installation) -> Figure:
    def start() -> None:
        installation.serve()
        assert Visitor(installation.port).get("/login/").status == 200

    seconds = []
    for _ in range(3):
        seconds += timed(tasks.START, start).seconds
        installation.stop()
    return Figure(tasks.START, seconds)


def time_session(study: Study) -> Iterator[Figure]:
    settle(study)
    yield from time_labelling(study)
    yield from time_lists(study)
    yield from time_review(study)


def time_labelling(study: Study) -> Iterator[Figure]:
    site, cookies = study.installation, study.visitor(study.annotator).cookies
    annotator = Annotator(site.port, study.open.id, cookies["hedgeapp_session"])
    yield timed(tasks.SAVE, annotator.label, tasks.REPEATS)
    with chromium_page(site.url, cookies) as page:
        address = study.address("labelling:label", study.open.id)
        seconds = key_to_next_sentence(page, address, tasks.REPEATS)
        scripts = script_megabytes(page)
    yield Figure(tasks.KEY, seconds)
    yield Figure(tasks.SCRIPTS, megabytes=scripts)


def time_lists(study: Study) -> Iterator[Figure]:
    manager, genes = study.visitor(study.manager), cycle(tasks.GENES)

    def get(route: str, **query: object) -> None:
        answer = manager.get(study.address(route), **query)
        assert answer.status == 200, answer.text

    def time_sorted(name: str, start: int) -> Figure:
        places = iter(range(start, start + 5 * tasks.REPEATS, 5))
        return timed(
            name, lambda: get("review:list", order="likely", place=next(places)), tasks.REPEATS
        )

    for name, depth in tasks.DEPTHS.items():
        yield time_sorted(tasks.SORTED.format(name), int(depth * study.sentences))
    yield timed(
        tasks.SEARCH, lambda: get("api:search", term=next(genes), limit=tasks.HITS), tasks.REPEATS
    )
    yield timed("Search as a page", lambda: get("reading:search", term=next(genes)), tasks.REPEATS)


def time_review(study: Study) -> Iterator[Figure]:
    """The model retrains after every batch, beside the reviewer."""
    manager, address = study.visitor(study.manager), study.address
    page = manager.get(address("review:next")).text
    manager.headers["HX-Request"] = "true"
    labels = cycle([SPEC, NSPEC, NSPEC])

    def review() -> None:
        nonlocal page
        card = dict(re.findall(r'data-(ranking|sentence|place)="(\d+)"', page)[:3])
        answer = manager.post(address("review:save"), key=uuid4(), label=next(labels), **card)
        assert answer.status == 200, answer.text
        page = answer.text

    saves, turns = Figure("Review: save and next"), Figure("Retrain and re-rank after a batch")
    for _ in range(5):
        saves.seconds += timed(saves.name, review, BATCH).seconds
        turns.seconds += timed(turns.name, lambda: settle(study)).seconds
    yield saves
    yield turns
    with chromium_page(study.installation.url, manager.cookies) as browser:
        seconds = key_to_next_sentence(browser, address("review:next"), tasks.REPEATS)
    yield Figure("Review: key to next sentence", seconds)
    settle(study)
