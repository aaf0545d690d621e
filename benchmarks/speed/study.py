"""People and their labels for project 1, so that every page has something to show.

Ten simulated people give the starter model's labels, cues and scopes, with seeded mistakes.
"""

import random
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotation.api.access import create_token
from annotation.corpus.papers import size_of
from annotation.labelling.rounds import create_round
from annotation.models import Decision, Member, Paper, Project, Role, Round, Sentence
from annotation.projects.people import join
from annotation.rows import hedges_as_text, insert_rows
from benchmarks.installation import Installation, Visitor
from learner.cues.starter import load_starter
from learner.hedges import NSPEC, SPEC, Detection, Hedge

PEOPLE = 10
TEST_SENTENCES = 20_000
MISSED, INVENTED, SHORTENED = 0.04, 0.003, 0.1


class Study:
    """`manager` has finished one round with nine others. `annotator` is at work on another."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.project = project = Project.objects.get(id=1)
        if not project.rounds.exists():
            make_rounds(project)
        self.sentences = size_of(project).sentences
        self.finished, self.open = project.rounds.filter(kind=Round.Kind.TEST).order_by("id")
        self.manager = project.members.get(name="manager")
        self.annotator = project.members.get(name="annotator")

    def address(self, route: str, *ids: int) -> str:
        return reverse(route, args=[self.project.id, *ids])

    def client(self, member: Member) -> Client:
        """Calls the application in this process, with both a session and a token."""
        assert member.user
        bearer = f"Bearer {create_token(member.user, 'benchmark')}"
        client = Client(SERVER_NAME="localhost", HTTP_AUTHORIZATION=bearer)
        client.force_login(member.user)
        return client

    def visitor(self, member: Member) -> Visitor:
        """The same over HTTP, to the running server."""
        client, session = self.client(member), settings.SESSION_COOKIE_NAME
        visitor = Visitor(self.installation.port, {session: client.cookies[session].value})
        visitor.headers["Authorization"] = client.defaults["HTTP_AUTHORIZATION"]
        visitor.get(reverse("accounts:account"))
        return visitor


@transaction.atomic
def make_rounds(project: Project) -> None:
    def add(name: str, role: Role) -> Member:
        user, _ = User.objects.get_or_create(username=name, is_superuser=role == Role.MANAGER)
        return join(project, user, role)

    people = [add(f"person{number}", Role.ANNOTATOR) for number in range(1, PEOPLE)]
    people.append(add("manager", Role.MANAGER))
    papers = list(first_papers(project, min(TEST_SENTENCES, size_of(project).sentences // 4)))
    finished = create_round(project, "Simulated", papers, people, asks_scopes=True)
    columns = ("key", "round_id", "member_id", "sentence_id", "label", "hedges", "step")
    insert_rows(Decision, columns, list(simulated_decisions(finished, people)))
    finished.shares.update(submitted=timezone.now())
    create_round(project, "Open", papers, [add("annotator", Role.ANNOTATOR)])


def first_papers(project: Project, sentences: int) -> Iterator[Paper]:
    for paper in Paper.objects.of(project).order_by("id"):
        yield paper
        sentences -= paper.sentence_count
        if sentences <= 0:
            return


def simulated_decisions(round: Round, people: list[Member]) -> Iterator[tuple[Any, ...]]:
    chance = random.Random(0)
    sentences = Sentence.objects.filter(paper__rounds=round).order_by("id")
    texts = dict(sentences.values_list("id", "text"))
    for id, found in zip(texts, load_starter().detect(list(texts.values())), strict=True):
        for person in people:
            label, hedges = simulated_label(found, chance)
            yield uuid4().hex, round.id, person.id, id, label, hedges_as_text(hedges), "labelling"


def simulated_label(found: Detection, chance: random.Random) -> tuple[str, tuple[Hedge, ...]]:
    if not found.hedged:
        return SPEC if chance.random() < INVENTED else NSPEC, ()
    if chance.random() < MISSED:
        return NSPEC, ()
    if chance.random() < SHORTENED:
        return SPEC, tuple(Hedge(cue, (cue[0][0], end[1])) for cue, end in found.hedges if end)
    return SPEC, found.hedges
