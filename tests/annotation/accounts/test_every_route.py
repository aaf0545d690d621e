"""Walks every route as each kind of person. A new route fails here until it has a rule."""

import re
from dataclasses import replace

import pytest
from django.db.models import Case, Value, When
from django.test import Client

from annotation.agreement.refreshing import round_changed
from annotation.api.access import create_token
from annotation.labelling.rounds import create_round, submit
from annotation.models import Decision, Exposure, Paper, Role, Round, Sentence
from annotation.review.scoring import put_to_use
from benchmarks.routes import all_routes, linked_addresses
from learner.cues.model import CueModel
from tests.builders import add_member, label
from tests.routes import full_project

ROUTES = all_routes()
IN_A_PROJECT = [route for route in ROUTES if "project_id" in route.parameters]
OPEN_TO_ANYONE = {
    ":health",
    "projects:list",
    "accounts:login",
    "accounts:logout",
    "accounts:first",
    "accounts:invitation",
    "accounts:reset",
    "api:api-root",
    "api:openapi-json",
    "api:openapi-view",
}
DIFFERS_EACH_TIME = re.compile(r"\b\w{64}\b|\b[0-9a-f-]{32,36}\b|\d\d:\d\d[\d:.]*")


@pytest.fixture
def visitor(client_of):
    """Carries both a session and a token, since the walk covers pages and the API."""

    def log_in(member):
        client = client_of(member)
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {create_token(member.user, 'walk')}"
        return client

    return log_in


def statuses(client, route, ids):
    """A method that the route does not take tells nothing."""
    answers = [client.generic(method, route.address(ids)) for method in route.methods]
    return {answer.status_code for answer in answers} - {405}


def test_every_route_has_a_rule():
    assert [route.name for route in ROUTES if not route.rule] == []
    assert [route.name for route in IN_A_PROJECT if not route.rule.role] == []
    assert {route.name for route in ROUTES if route.rule.public} == OPEN_TO_ANYONE


def test_nobody_passes_a_rule_that_is_not_theirs(database, visitor):
    manager, ids = full_project("owner")
    outsider, foreign_ids = full_project("outsider")
    clients = {role: visitor(add_member(manager.project, role.name, role)) for role in Role}
    own, stranger = visitor(manager), visitor(outsider)

    for route in ROUTES:
        if not route.rule.public:
            assert statuses(Client(), route, ids | {"token_id": 1}) <= {302, 401}, route
    for route in IN_A_PROJECT:
        assert statuses(stranger, route, ids) == {404}, route
        assert statuses(clients[Role.NONE], route, ids) == {404}, route
        for role in range(Role.ANNOTATOR, route.rule.role):
            assert statuses(clients[role], route, ids) == {403}, route
        if len(route.parameters) > 1:
            mixed = foreign_ids | {"project_id": ids["project_id"]}
            assert statuses(own, route, mixed) <= {404, 422}, route


def test_blind_means_blind_on_every_route(database, visitor, monkeypatch):
    """Whatever a blind person is sent stays the same when the hidden marks are all reversed."""
    manager, ids = full_project("owner")
    project = manager.project
    blind = [add_member(project, role.name, role) for role in Role if role]
    papers = Paper.objects.of(project).for_testing()
    sentences = list(Sentence.objects.filter(paper__in=papers))
    live = create_round(project, "Second opinion", papers, [manager, *blind])
    for sentence in sentences:
        label(manager, live, sentence, "spec" if sentence.id % 2 else "nspec", note="Canary")
    submit(live.shares.get(member=manager))

    addresses = set(linked_addresses(visitor(manager), project))
    for round_id in (ids["round_id"], live.id):
        routes = [route for route in IN_A_PROJECT if "GET" in route.methods]
        addresses |= {route.address(ids | {"round_id": round_id}) for route in routes}
    search = [route for route in IN_A_PROJECT if route.name.endswith("search")]
    addresses |= {f"{route.address(ids)}?q=Quillon" for route in search}
    assert len(addresses) > 100
    clients = [visitor(member) for member in blind]
    sighted = visitor(manager)

    def sent_to(client):
        return {address: content(client.get(address)) for address in addresses if watched(address)}

    before, sighted_before = list(map(sent_to, clients)), sent_to(sighted)
    reverse_marks(project, {sentence.text for sentence in sentences}, monkeypatch)
    after, sighted_after = list(map(sent_to, clients)), sent_to(sighted)

    for first, second in zip(before, after, strict=True):
        assert [address for address in first if first[address] != second[address]] == []
        assert [address for address in first if "Canary" in first[address]] == []
    assert sum(sighted_before[each] != sighted_after[each] for each in sighted_before) > 20
    assert not Exposure.objects.filter(member__in=blind, paper__in=papers).exists()


def watched(address):
    """Reversing the marks runs jobs, so the list of jobs grows."""
    return not re.search(r"/jobs/?$", address)


def content(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    text = DIFFERS_EACH_TIME.sub("", body.decode(errors="replace"))
    text = re.sub(r'(ranking"? ?(value)?=")\d+', "", text)
    return f"{response.status_code} {text}"


def reverse_marks(project, texts, monkeypatch):
    tests = project.rounds.filter(kind=Round.Kind.TEST)
    opposite = Case(When(label="spec", then=Value("nspec")), default=Value("spec"))
    Decision.objects.filter(round__in=tests).update(label=opposite, hedges=[])
    detect = CueModel.detect

    def reversed_detect(model, batch, scopes=True):
        return [
            replace(found, score=1 - found.score, hedged=not found.hedged, hedges=())
            if found.text in texts
            else found
            for found in detect(model, batch, scopes)
        ]

    monkeypatch.setattr(CueModel, "detect", reversed_detect)
    put_to_use(project)
    for round in tests:
        round_changed(round)
