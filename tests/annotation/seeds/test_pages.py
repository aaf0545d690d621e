from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.corpus.deletion import delete_paper
from annotation.labelling.rounds import create_round
from annotation.models import Decision, Paper, SeedDecision, Sentence
from annotation.seeds.forms import DrawForm
from annotation.seeds.sets import current_seed_set
from annotation.seeds.standing import standing
from annotation.seeds.state import cleaning_of
from tests.annotation.seeds.papers import add_pool, draw
from tests.builders import add_paper, url

HTMX = {"HX-Request": "true"}
PAGES = ["seeds:home", "seeds:clean", "seeds:history"]


@pytest.fixture
def seed_set(curator):
    add_pool(curator.project)
    return draw(curator)


@pytest.fixture
def client(client_of, curator):
    return client_of(curator)


@pytest.fixture
def post(client, seed_set):
    def post(kind, query="", **fields):
        data = {"key": uuid4(), "seed_set": seed_set.id, "kind": kind, **fields}
        return client.post(url("seeds:clean", seed_set.project) + query, data, headers=HTMX)

    return post


def shown(client, project, **query):
    return client.get(url("seeds:clean", project), query).context["bench"].sentence


def nspec_ids(seed_set):
    return set(cleaning_of(seed_set).seeds().nspec.tolist())


def submit_draw(client, project, **fields):
    data = {**DrawForm.like(current_seed_set(project)).initial, **fields}
    return client.post(url("seeds:home", project), data, follow=True)


def test_an_empty_project_says_that_it_needs_papers(client, project, curator):
    for page in PAGES:
        assert "No papers to draw from" in client.get(url(page, project), follow=True).text
    assert standing(curator).action == "Draw seeds"


def test_the_default_draw_sweeps_the_sample_and_makes_no_label(client, project, curator):
    add_pool(project)
    assert "Patterns swept" in submit_draw(client, project).text
    left = Sentence.objects.filter(id__in=nspec_ids(current_seed_set(project)))
    assert left and not left.filter(text__regex="may|might|perhaps|suggest")
    assert not Decision.objects.exists()
    assert standing(curator).done


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"patterns": "may\n/(might/"}, "/(might/ is not a regular expression"),
        ({"cue_words": " , "}, "Type at least one word"),
        ({"cue_words": "vermutlich"}, "No sentence in the pool has the word vermutlich"),
        ({"min_words": 99}, "The pool has 0 of the 600 sentences"),
    ],
)
def test_a_draw_that_cannot_work_says_why_and_keeps_the_last(client, seed_set, fields, message):
    assert message in submit_draw(client, seed_set.project, **fields).text
    assert current_seed_set(seed_set.project) == seed_set


def test_drawing_again_keeps_the_patterns_as_they_stand(client, post, seed_set):
    post("take", pattern="Might", label="nspec")
    post("take", pattern='"is likely"', label="spec")
    post("refuse", pattern="perhaps", label="nspec")
    submit_draw(client, seed_set.project, seed=1)
    cleaning = cleaning_of(current_seed_set(seed_set.project))
    assert (cleaning.patterns(False), cleaning.patterns(True)) == (
        ["may", "might"],
        ['"is likely"'],
    )
    assert "drawn again" in post("take", pattern="zorbly", label="nspec").text


def test_a_removal_is_recorded_once_and_its_undo_is_one_more_row(client, post, seed_set, curator):
    before, sentence = nspec_ids(seed_set), shown(client, seed_set.project)
    fields = {"key": uuid4(), "sentence": sentence.id, "label": "spec"}
    assert post("read", **fields).status_code == post("read", **fields).status_code == 200
    assert post("read", sentence=sentence.id, label="nspec").status_code == 409
    assert nspec_ids(seed_set) == before - {sentence.id}

    removal = SeedDecision.objects.get(sentence=sentence)
    post("undo", undoes=removal.id)
    assert nspec_ids(seed_set) == before
    assert SeedDecision.objects.get(undoes=removal).member == curator
    assert "Undone by curator" in client.get(url("seeds:history", seed_set.project)).text
    assert post("undo", undoes=removal.id).status_code == 400


def test_a_preview_counts_what_taking_the_pattern_removes(client, post, seed_set):
    before = nspec_ids(seed_set)
    address = url("seeds:pattern", seed_set.project)
    preview = client.get(address, {"pattern": "might"}, headers=HTMX).text
    assert nspec_ids(seed_set) == before
    post("refuse", pattern="might", label="nspec")
    post("take", pattern="might", label="nspec")
    swept = len(before - nspec_ids(seed_set))
    assert swept and f"Take: sweep {swept} " in preview
    assert "already been taken" in post("take", pattern=" MIGHT", label="nspec").text


def test_one_swept_sentence_can_be_kept(client, seed_set):
    project = seed_set.project
    back = url("seeds:pattern", project) + "?pattern=may"
    swept = client.get(back).context["removed"].lines[0].sentence_id
    data = {"key": uuid4(), "seed_set": seed_set.id, "kind": "read", "label": "nspec"}
    response = client.post(url("seeds:change", project), {**data, "sentence": swept, "back": back})
    assert response.url == back
    assert swept in nspec_ids(seed_set)


def test_sentences_and_patterns_stay_text(client, curator):
    markup = "We suggest that <script>alert(1)</script> is in this one sentence here."
    add_paper(curator.project, [markup])
    add_pool(curator.project)
    draw(curator, spec_patterns=["<script>"])
    query = {"of": "spec", "pattern": "<script>"}
    for page in ["seeds:pattern", "seeds:home", "seeds:history"]:
        html = client.get(url(page, curator.project), query).text
        assert "&lt;script&gt;" in html and "<script>" not in html


def test_an_audit_of_the_hedged_seeds_estimates_their_strays(client, post, seed_set):
    for said in ["spec", "nspec", "spec", ""]:
        sentence = shown(client, seed_set.project, of="spec", audit=1)
        answer = post("audit", "?of=spec&audit=1", sentence=sentence.id, label=said)
    assert "from 1 among 3 read at random" in answer.text


def test_seeds_that_used_a_test_paper_are_flagged_and_closed(client, post, seed_set, curator):
    project = seed_set.project
    Paper.objects.filter(key="paper-0").make_test_papers(project)
    assert "is now a test paper" in client.get(url("seeds:clean", project), follow=True).text
    assert post("take", pattern="might", label="nspec").status_code == 400
    assert not standing(curator).done
    assert "now a test paper" not in submit_draw(client, project).text


def test_cleaning_goes_on_after_a_paper_is_deleted(client, seed_set):
    gone = shown(client, seed_set.project)
    gone.paper.delete()
    assert shown(client, seed_set.project).paper_id != gone.paper_id


def test_annotators_and_blind_curators_are_kept_out(client_of, seed_set, annotator, curator):
    project = seed_set.project
    create_round(project, "Test", [add_paper(project, ["It binds."])], [curator])
    for person in (annotator, curator):
        assert {client_of(person).get(url(page, project)).status_code for page in PAGES} == {403}


def test_queries_do_not_grow_with_the_decisions(client, post, seed_set):
    def queries():
        counts = []
        for page in PAGES:
            client.get(url(page, seed_set.project))
            with CaptureQueriesContext(connection) as captured:
                client.get(url(page, seed_set.project))
            counts.append(len(captured))
        return counts

    post("read", sentence=shown(client, seed_set.project).id, label="spec")
    few = queries()
    for number in range(8):
        post("take", pattern=f'"disc{number} disc1"', label="nspec")
        post("read", sentence=shown(client, seed_set.project).id, label="spec")
    assert queries() == few


def test_a_pattern_lists_nothing_from_a_deleted_paper(client, seed_set):
    def listed():
        page = client.get(url("seeds:pattern", seed_set.project), {"pattern": "may"})
        return {line.sentence_id for line in page.context["removed"].lines}

    before = listed()
    delete_paper(Sentence.objects.get(id=min(before)).paper)
    assert listed() == set(Sentence.objects.filter(id__in=before).values_list("id", flat=True))
