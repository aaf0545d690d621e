import json
import re
from html import unescape
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.labelling.rounds import create_round
from annotation.marks import training_labels
from annotation.models import Decision, Gold, Paper, Project, Round
from annotation.reading.forms import MAX_PASTED_CHARACTERS
from annotation.reading.papers import PART
from learner.hedges import Hedge
from tests.builders import add_paper, url

TEXTS = ["Dpp may bind Tkv in the wing.", "Wg is secreted by <b>margin</b> cells."]


@pytest.fixture
def paper(project):
    return add_paper(project, TEXTS, title="Wing growth")


@pytest.fixture
def client(curator, client_of):
    return client_of(curator)


def correct(client, sentence, label, hedges=(), replaces=""):
    fields = {"sentence": sentence.id, "key": uuid4(), "label": label, "replaces": replaces}
    address = url("reading:correct", sentence.project)
    return client.post(address, fields | {"hedges": json.dumps(hedges)})


def lines_of(page):
    return page.context["article"].lines


def test_a_new_paper_shows_the_starters_cues_and_scopes_at_once(project, paper, client):
    page = client.get(url("reading:paper", project, paper.id))
    assert lines_of(page)[0].label.hedges == (Hedge(((4, 7),), (4, 28)),)
    assert '<mark class="cue scope">may</mark>' in page.text
    assert "&lt;b&gt;margin" in page.text


def test_a_correction_outranks_the_model_and_feeds_training(project, paper, client):
    sentence = paper.sentences.last()
    answer = correct(client, sentence, "spec", [[[[6, 14]], None]]).json()
    assert answer["verdict"] == "Hedged, by curator"
    assert Decision.objects.get().step == Decision.Step.READING
    (example,) = training_labels(project, [Round.Kind.REVIEW]).values()
    assert example.hedges[0].words(example.text) == "secreted"
    line = lines_of(client.get(url("reading:paper", project, paper.id)))[1]
    assert "spec by-person" in line.html()


def test_taking_a_correction_back_shows_the_model_again(paper, client):
    sentence = paper.sentences.first()
    replaces = correct(client, sentence, "nspec").json()["replaces"]
    answer = correct(client, sentence, "", replaces=replaces).json()
    assert answer["verdict"].startswith("Hedged, by the model")
    assert Decision.objects.count() == 2


def test_a_correction_from_an_old_tab_is_refused(paper, client):
    correct(client, paper.sentences.first(), "nspec")
    assert correct(client, paper.sentences.first(), "spec").status_code == 409


def test_gold_is_not_corrected_here(project, paper, client):
    round = project.rounds.create(name="Test", kind=Round.Kind.TEST, scheme="cue")
    gold = Gold.objects.create(project=project, round=round, scheme="cue")
    gold.labels.create(sentence=paper.sentences.first(), label="nspec")
    assert correct(client, paper.sentences.first(), "spec").status_code == 400
    assert not Decision.objects.exists()


def test_a_blind_curator_reads_the_text_and_nothing_else(project, paper, curator, client):
    create_round(project, "Test", Paper.objects.filter(id=paper.id), [curator])
    sentence = paper.sentences.first()
    page = client.get(url("reading:paper", project, paper.id))
    assert TEXTS[0] in page.text
    assert [line.label for line in lines_of(page)] == [None, None]
    assert client.get(url("reading:sentence", project), {"at": sentence.id}).status_code == 403
    assert correct(client, sentence, "spec").status_code == 403
    assert client.get(url("reading:overview", project)).status_code == 403
    assert client.post(url("reading:paste", project), {"text": TEXTS[0]}).status_code == 403


def test_another_projects_paper_and_sentence_are_not_found(project, client):
    other = add_paper(Project.objects.create(name="Other"), TEXTS)
    assert client.get(url("reading:paper", project, other.id)).status_code == 404
    at = {"at": other.sentences.first().id}
    assert client.get(url("reading:sentence", project), at).status_code == 404


def test_a_long_paper_comes_in_parts_at_no_more_queries(project, paper, client):
    long = add_paper(project, [f"Cell {number} divides." for number in range(PART + 5)])
    counts = []
    for shown in (paper, long):
        with CaptureQueriesContext(connection) as captured:
            page = client.get(url("reading:paper", project, shown.id))
        counts.append(len(captured))
    assert len(lines_of(page)) == PART
    assert counts[1] <= counts[0]
    at = {"at": long.sentences.order_by("id").last().id}
    assert len(lines_of(client.get(url("reading:paper", project, long.id), at))) == 5


def test_each_bar_of_the_overview_opens_the_sentences_it_counts(project, client):
    add_paper(project, ["Dpp may bind, and Wg may too.", "Hh might act."], section="Discussion")
    add_paper(project, ["Hh may act.", "Hh acts.", "Wg acts.", "Dpp acts."], section="A & B")
    add_paper(project, ["Mad might act."], section="")
    client.get(url("reading:overview", project))
    context = client.get(url("reading:overview", project)).context

    def opened(chart):
        pages = {bar.label: (bar.value, client.get(bar.link)) for bar in context[chart].bars}
        return {
            name: (value, len(page.context["results"].hits))
            for name, (value, page) in pages.items()
        }

    assert opened("by_cue") == {"may": (2, 2), "might": (2, 2)}
    assert opened("by_section") == {
        "Discussion": (1, 2),
        "A & B": (0.25, 1),
        "(no section)": (1, 1),
    }
    assert [bar.note for bar in context["by_paper"].bars] == ["2 of 2", "1 of 1", "1 of 4"]
    assert client.get(context["by_paper"].bars[0].link).context["show"] == "spec"


def test_the_sentences_behind_a_bar_page_and_export(project, client):
    texts = [f"Ligand {number} may bind." for number in range(25)]
    add_paper(project, texts)
    client.get(url("reading:overview", project))
    first = client.get(url("reading:hedged", project), {"cue": "may"})
    more = {"cue": "may", "after": first.context["results"].next}
    second = client.get(url("reading:hedged", project), more)
    hits = first.context["results"].hits + second.context["results"].hits
    assert [hit.sentence.text for hit in hits] == texts
    export = unescape(re.search(r'href="([^"]*format=jsonl)"', first.text)[1])
    assert len(client.get(export).getvalue().splitlines()) == 25


@pytest.mark.parametrize("route", ["reading:search", "reading:overview"])
def test_an_empty_project_says_what_to_do(project, client, route):
    assert "No papers yet" in client.get(url(route, project)).text


def test_pasted_text_is_split_and_marked(project, client):
    page = client.post(url("reading:paste", project), {"text": "\r\n".join(TEXTS)})
    assert [line.hedged for line in lines_of(page)] == [True, False]
    assert "<b>margin" not in page.text


def test_too_long_a_paste_is_refused_and_kept(project, client):
    text = "It may. " * (MAX_PASTED_CHARACTERS // 7)
    page = client.post(url("reading:paste", project), {"text": text})
    assert "the limit is 200,000" in page.text
    assert text.strip() in page.text
