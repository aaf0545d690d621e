"""A lab at work on a real installation: annotators labelling, and a manager starting jobs."""

import http.client
import json
import random
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from benchmarks.installation import Installation, Visitor, wait_for

PROJECT = "/projects/1"
API = "/api/projects/1"
HEDGES = ["suggest that it", "likely", "may", "might", "probably", "seems to"]
PAPER_SENTENCES = 200

SET_UP = """
import json
from django.test import Client
from annotation.api.access import create_token
from annotation.labelling.rounds import create_round
from annotation.models import Role
from annotation.projects.people import join

project = Project.objects.get(id=1)
users = [User.objects.create(username=f"annotator{{n}}") for n in range({people})]
members = [join(project, user, Role.ANNOTATOR) for user in users]
papers = Paper.objects.of(project).order_by("id")[:{papers}]
round = create_round(project, "Test set", papers, members)
sessions = []
for user in users:
    client = Client()
    client.force_login(user)
    sessions.append(client.cookies["hedgeapp_session"].value)
token = create_token(User.objects.order_by("id").first(), "lab")
print(json.dumps([round.id, sessions, token]))
"""

AUDIT = """
import json
from django.db import connection
from django.db.models import Count, F
from annotation.review.rankings import current_ranking, model_of, scores_of
from annotation.storage import stored_model

project = Project.objects.get(id=1)
papers = Paper.objects.of(project).annotate(stored=Count("sentences"))
if connection.vendor == "sqlite":
    check = "INSERT INTO sentence_search (sentence_search, rank) VALUES ('integrity-check', 1)"
    connection.cursor().execute(check)
for run in Run.objects.exclude(model_file=""):
    stored_model(run.model_file)
if ranking := current_ranking(project):
    model_of(ranking)
    if ranking.corpus_version == project.corpus_version:
        assert len(scores_of(ranking).log_odds) == Sentence.objects.of(project).count()
print(json.dumps({
    "labels": [[each.key.hex, each.sentence_id, each.label] for each in Decision.objects.all()],
    "papers": papers.count(),
    "half_papers": papers.exclude(stored=F("sentence_count")).count(),
}))
"""


def write_made_up_papers(path: Path, sentences: int, seed: int) -> Path:
    """Nonsense with the length and vocabulary of real sentences, a fifth of it hedged."""
    chance = random.Random(seed)
    words = [f"term{number}" for number in range(20_000)]
    with path.open("w") as file:
        for number in range(sentences):
            hedge = chance.choice(HEDGES) if chance.random() < 0.2 else ""
            rest = " ".join(words[int(len(words) * chance.random() ** 4)] for _ in range(18))
            text = f"The protein is bound and {hedge} binds {rest}."
            record = {"doc": f"paper-{seed}-{number // PAPER_SENTENCES}", "text": text}
            print(json.dumps(record), file=file)
    return path


@dataclass(frozen=True)
class Audit:
    lost: int
    """Confirmed labels that are missing or changed."""
    doubled: int
    papers: int
    half_papers: int


class Annotator(threading.Thread):
    """Saves as the page does: the same save, with the same key, until it is confirmed."""

    def __init__(self, port: int, round_id: int, session: str) -> None:
        super().__init__(daemon=True)
        self.visitor = Visitor(port, {"hedgeapp_session": session})
        self.round = f"{PROJECT}/rounds/{round_id}"
        self.pause = 1.0
        self.stopping = threading.Event()
        self.confirmed: list[tuple[str, int, str]] = []
        self.seconds: list[float] = []
        self.errors: list[str] = []
        self.visitor.get(f"{self.round}/label/")
        self.visitor.headers["HX-Request"] = "true"
        self.screen = json.loads(self.visitor.get(f"{self.round}/move/").body)["screen"]

    def run(self) -> None:
        due = time.monotonic() + random.random() * self.pause
        while self.screen and not self.stopping.wait(due - time.monotonic()):
            self.label()
            due = max(due + self.pause, time.monotonic())

    def label(self) -> None:
        key, sentence, label = (
            uuid4().hex,
            self.screen["sentence"],
            random.choice(["spec", "nspec"]),
        )
        started = time.perf_counter()
        answer = wait_for(lambda: self.attempt(key=key, sentence=sentence, label=label), 300, 0.2)
        self.seconds.append(time.perf_counter() - started)
        self.confirmed.append((key, sentence, label))
        self.screen = answer["screen"]

    def attempt(self, **fields: object) -> Any:
        try:
            answer = self.visitor.post(f"{self.round}/save/", **fields)
        except (OSError, http.client.HTTPException) as error:
            self.errors.append(repr(error))
            return None
        if answer.status != 200:
            self.errors.append(f"{answer.status} {answer.text[:200]}")
            return None
        return json.loads(answer.body)


class Lab:
    """Project 1 of the installation, which must already hold papers, is the lab's."""

    def __init__(self, installation: Installation, people: int, test_papers: int) -> None:
        self.installation = installation
        installation.serve()
        self.manager = installation.first_account()
        made = installation.python(SET_UP.format(people=people, papers=test_papers))
        self.round_id, sessions, token = json.loads(made)
        self.manager.headers["Authorization"] = f"Bearer {token}"
        self.annotators = [Annotator(installation.port, self.round_id, each) for each in sessions]

    def start_labelling(self, pause: float) -> None:
        for annotator in self.annotators:
            annotator.pause = pause
            annotator.start()

    def stop_labelling(self) -> None:
        for annotator in self.annotators:
            annotator.stopping.set()
        for annotator in self.annotators:
            annotator.join()

    def start_import(self, file: Path) -> None:
        answer = self.manager.upload(f"{API}/imports", file)
        assert answer.status == 202, answer.text

    def draw_seeds(self) -> None:
        self.manager.submit(f"{PROJECT}/seeds/")
        self.settle()

    def start_run(self) -> None:
        self.manager.submit(f"{PROJECT}/runs/new/")

    def jobs(self, *states: str) -> list[dict[str, Any]]:
        listed = json.loads(self.manager.get(f"{API}/jobs", limit=200).body)["items"]
        return [job for job in listed if job["state"] in states]

    def settle(self) -> int:
        """Wait for every job, retrying those that fail. Returns how many retries that took."""
        for retries in range(10):
            wait_for(lambda: not self.jobs("queued", "running"), seconds=1800, pause=0.2)
            if not (failed := self.jobs("failed")):
                return retries
            self.manager.post(f"{API}/jobs/{failed[0]['id']}/retry")
        raise RuntimeError(f"still failing: {failed}")

    def audit(self) -> Audit:
        found = json.loads(self.installation.python(AUDIT))
        stored = [tuple(label) for label in found["labels"]]
        confirmed = {label for each in self.annotators for label in each.confirmed}
        lost = len(confirmed - set(stored))
        doubled = len(stored) - len(confirmed) + lost
        return Audit(lost, doubled, found["papers"], found["half_papers"])
