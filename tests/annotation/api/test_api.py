import json
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from annotation.api.access import create_token
from annotation.labelling.rounds import create_round
from annotation.models import Decision, Project, Role, Token
from tests.builders import add_member, add_paper, label
from tests.sample_files import HEDGED
from tests.transfers import BODY, article


class Caller:
    def __init__(self, member):
        token = create_token(member.user, "tests")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})
        self.base = f"/api/projects/{member.project_id}"

    def get(self, path, **query):
        return self.client.get(self.base + path, query)

    def post(self, path, **body):
        return self.client.post(self.base + path, body, content_type="application/json")

    def every(self, path, **query):
        page = {"next": 0}
        while page["next"] is not None:
            page = self.get(path, after=page["next"], **query).json()
            yield from page["items"]


@pytest.fixture
def paper(project):
    return add_paper(project, [HEDGED, BODY[0], BODY[1]])


@pytest.fixture
def round(project, paper, annotator, curator):
    return create_round(project, "Pilot", [paper], [annotator, curator])


def test_a_token_is_shown_once_stored_hashed_and_stops_working_when_revoked(manager, client_of):
    browser = client_of(manager)
    secret = browser.post(reverse("api:tokens"), {"name": "Notebook"}).context["secret"]
    assert secret not in browser.get(reverse("api:tokens")).text
    assert secret not in str(Token.objects.values().get())

    script = Client(headers={"Authorization": f"Bearer {secret}"})
    assert script.get("/api/projects").json()["items"][0]["role"] == "manager"
    assert Token.objects.get().last_used
    browser.post(reverse("api:revoke", args=[Token.objects.get().id]))
    assert script.get("/api/projects").status_code == 401


def test_nobody_revokes_anothers_token(manager, curator, client_of):
    create_token(manager.user, "Notebook")
    address = reverse("api:revoke", args=[Token.objects.get().id])
    assert client_of(curator).post(address).status_code == 404


def test_neither_a_session_nor_a_closed_accounts_token_is_let_in(manager, client_of):
    assert client_of(manager).get("/api/projects").status_code == 401
    manager.user.is_active = False
    manager.user.save()
    assert Caller(manager).get("").status_code == 401


def test_roles_are_those_of_the_pages(project, annotator, curator):
    outsider = Caller(add_member(Project.objects.create(name="Eyes"), "eve", Role.MANAGER))
    outsider.base = f"/api/projects/{project.id}"
    assert outsider.get("/papers").status_code == outsider.post("/imports").status_code == 404
    assert Caller(annotator).get("/papers").status_code == 403
    assert Caller(curator).post("/imports").status_code == 403


def test_a_project_is_created_with_its_caller_as_manager(project, annotator):
    client = Caller(annotator).client
    created = client.post("/api/projects", {"name": "Eyes"}, content_type="application/json")
    assert (created.status_code, created.json()["role"]) == (201, "manager")
    again = client.post("/api/projects", {"name": "Eyes"}, content_type="application/json")
    assert (again.status_code, "taken" in again.json()["detail"]) == (400, True)


def test_files_are_imported_followed_and_exported(manager):
    api = Caller(manager)
    files = [
        SimpleUploadedFile("wing.xml", article().encode()),
        SimpleUploadedFile("a.csv", f"text,label\n{HEDGED},maybe\n".encode()),
        SimpleUploadedFile("bad.xml", b"<article>"),
    ]
    options = {"label_map": '{"maybe": "spec"}'}
    started = api.client.post(f"{api.base}/imports", {"files": files, **options})
    found = api.get(f"/imports/{started.json()['id']}").json()
    assert (started.status_code, found["state"], found["report"]["papers"]) == (202, "done", 2)
    assert found["report"]["bad_files"][0]["file"] == "bad.xml"
    assert api.get(f"/jobs/{found['jobs'][0]['id']}").json()["progress"] == 1
    assert [job["state"] for job in api.every("/jobs", limit=1)] == ["done", "done"]
    assert api.get("").json()["sentences"] == 5
    lines = b"".join(api.get("/export", hedged_only=True).streaming_content).splitlines()
    assert [json.loads(line)["text"] for line in lines] == [HEDGED]


@pytest.mark.parametrize("limit", [1, 2, 3, 100])
def test_paging_gives_everything_once(project, paper, curator, limit):
    add_paper(project, BODY)
    api = Caller(curator)
    found = [each["text"] for each in api.every("/sentences", limit=limit)]
    assert found == [HEDGED, BODY[0], BODY[1], *BODY]
    assert len(list(api.every("/sentences", limit=limit, paper_id=paper.id))) == 3
    assert len(list(api.every("/papers", limit=limit))) == 2


def test_a_page_of_sentences_takes_a_few_queries(project, curator, django_assert_max_num_queries):
    for _ in range(20):
        add_paper(project, BODY)
    api = Caller(curator)
    with django_assert_max_num_queries(18):
        assert len(api.get("/sentences", labels=True, marks=True).json()["items"]) == 60


def test_search_and_detect_find_the_hedge(paper, curator):
    api = Caller(curator)
    hit = api.get("/search", term="tkv").json()["items"][0]
    assert (hit["text"], hit["group"], hit["terms"]) == (HEDGED, "hedged", [[13, 16]])
    first, second = api.post("/detect", text=f"{HEDGED} {BODY[1]}").json()["items"]
    assert (first["label"], first["cues"], second["label"]) == ("spec", [[4, 7]], "nspec")


def test_a_repeated_save_is_harmless_and_a_stale_one_is_refused(paper, round, annotator):
    api, path = Caller(annotator), f"/rounds/{round.id}/labels"
    save = {"sentence_id": paper.sentences.first().id, "label": "spec", "cues": [[4, 7]]}
    key = str(uuid4())
    first = api.post(path, key=key, **save).json()
    assert api.post(path, key=key, **save).json() == first
    assert api.post(path, **save).status_code == 409
    assert api.post(path, replaces=first["id"], **save).json()["cues"] == [[4, 7]]
    other = {"sentence_id": paper.sentences.last().id, "label": "spec"}
    assert api.post(path, key=key, **other).status_code == 409
    assert Decision.objects.count() == 2


def test_two_people_label_submit_and_get_their_agreement(round, annotator, curator):
    for member in (annotator, curator):
        api = Caller(member)
        assert next(api.every("/rounds"))["share_is_open"]
        assert api.post(f"/rounds/{round.id}/submit").status_code == 400
        for sentence in api.every(f"/rounds/{round.id}/share", limit=2):
            assert sentence["decision"] is None
            choice = "spec" if "may" in sentence["text"] else "nspec"
            api.post(f"/rounds/{round.id}/labels", sentence_id=sentence["id"], label=choice)
        assert api.post(f"/rounds/{round.id}/submit").status_code == 204
    figures = api.get(f"/rounds/{round.id}/agreement").json()
    assert (figures["current"], figures["original"]["pairs"][0]["cohen_kappa"]) == (True, 1)
    late = api.post(f"/rounds/{round.id}/labels", sentence_id=sentence["id"], label="spec")
    assert late.status_code == 400


def test_a_curators_label_outranks_the_model_and_keeps_its_history(paper, curator):
    api, sentence = Caller(curator), paper.sentences.first()
    saved = api.post("/labels", sentence_id=sentence.id, label="nspec").json()
    found = api.get("/sentences", labels=True, marks=True).json()["items"][0]
    assert (found["labels"], found["mark"]["source"]) == ([saved], "person")
    api.post("/labels", sentence_id=sentence.id, label=None, replaces=saved["id"])
    history = api.get(f"/sentences/{sentence.id}/labels").json()
    assert [each["label"] for each in history] == ["nspec", None]


def test_blind_means_blind_on_a_paper_and_on_its_copies(project, paper, round, annotator, curator):
    sentence = paper.sentences.get(text=BODY[0])
    label(annotator, round, sentence, "spec")
    add_paper(project, [BODY[0], BODY[2]])
    api = Caller(curator)

    *hidden, shown = api.get("/sentences", labels=True, marks=True).json()["items"]
    assert {(each["withheld"], each["labels"], each["mark"]) for each in hidden} == {
        (True, None, None)
    }
    assert shown["mark"]["source"] == "model"
    assert api.get("/search", term="Dpp").json() == {"items": [], "next": None, "withheld": 3}
    refused = [
        api.get(f"/sentences/{sentence.id}/labels"),
        api.get(f"/rounds/{round.id}/agreement"),
        api.get("/export"),
        api.post("/detect", text=BODY[0]),
        api.post("/labels", sentence_id=sentence.id, label="spec"),
    ]
    assert [each.status_code for each in refused] == [403] * 5
    assert not curator.exposures.filter(paper=paper).exists()


def test_reading_others_labels_is_recorded(paper, round, annotator, manager):
    api = Caller(manager)
    api.get("/sentences", labels=True)
    assert not manager.exposures.exists()
    label(annotator, round, paper.sentences.first(), "spec")
    api.get("/sentences", labels=True)
    assert manager.exposures.get().paper == paper


def test_bad_requests_get_their_cause_as_json(project, paper, curator):
    api, id = Caller(curator), paper.sentences.first().id
    foreign = add_paper(Project.objects.create(name="Eyes"), BODY)
    answers = [
        (422, api.get("/sentences", limit=0)),
        (422, api.get("/papers", q="\0")),
        (422, api.post("/labels", sentence_id=id, label="perhaps")),
        (422, api.post("/labels", sentence_id=id, label="spec", cue=[[4, 7]])),
        (400, api.post("/labels", sentence_id=id, label="spec", cues=[[4, 700]])),
        (400, api.post("/labels", sentence_id=id, label="spec", note="\ud800")),
        (400, api.post("/detect")),
        (400, api.post("/detect", sentences=["a" * 20_001])),
        (400, api.get("/search", term=" ")),
        (400, api.get("/sentences", after=foreign.sentences.first().id)),
        (404, api.get("/sentences", paper_id=foreign.id)),
        (404, api.post("/labels", sentence_id=foreign.sentences.first().id, label="spec")),
        (404, api.get(f"/rounds/{10**30}/share")),
    ]
    assert [each.status_code for _, each in answers] == [status for status, _ in answers]
    assert all(each.json()["detail"] for _, each in answers)


def test_the_schema_describes_every_operation_and_its_token(client):
    paths = client.get(reverse("api:openapi-json")).json()["paths"]
    assert "/api/projects/{project_id}/detect" in paths
    assert all(each["security"] for path in paths.values() for each in path.values())
