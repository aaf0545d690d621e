import csv
import html
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.agreement.causes import telling_words
from annotation.agreement.refreshing import agreement_figures
from annotation.agreement.standing import standing
from annotation.labelling.rounds import create_round, join
from annotation.models import Exposure, Job, Project, Role
from tests.builders import add_member, add_paper, url
from tests.disagreeing import MAY, TEXTS, Disagreeing

PAGES = ["dashboard", "csv", "report", "cell", "disputed", "reconcile", "corrections", "gold"]


@pytest.fixture
def study(project):
    return Disagreeing(project, ana="hhnhnn", ben="hnnhnn")


@pytest.fixture
def get(client_of, curator):
    client = client_of(curator)
    return lambda page, study, **query: client.get(
        url(f"agreement:{page}", study.project, study.round.id), query
    )


def test_original_agreement_is_frozen_while_corrected_follows_the_slips(study, curator):
    before = agreement_figures(curator, study.round)
    assert before["current"]
    assert before["original"]["cohen_kappa"] == pytest.approx(2 / 3)
    assert before["original"]["pairs"][0]["confusion"] == [[2, 1], [0, 3]]

    study.correct("ben", 1, "h")
    study.people["cy"] = add_member(study.project, "cy")
    join(study.round, study.people["cy"])
    study.label("cy", 0, "x")
    after = agreement_figures(curator, study.round)
    assert after["original"]["pairs"][0] == before["original"]["pairs"][0]
    assert after["corrected"]["pairs"][0]["cohen_kappa"] == 1
    assert [person["corrected"] for person in after["people"]] == [0, 1, 0]


def test_a_ruling_is_no_part_of_agreement(study, curator):
    study.rule(curator, 1, "h")
    assert agreement_figures(curator, study.round)["corrected"]["f1_rel"] == pytest.approx(0.8)


def test_labels_given_after_seeing_marks_are_not_original(project, curator):
    study = Disagreeing(project, submitted=False, ana="hn", ben="hn")
    study.round.decisions.filter(member=study.people["ben"], sentence=study.sentences[1]).delete()
    Exposure.objects.create(member=study.people["ben"], paper=study.paper)
    study.label("ben", 1, "n")

    figures = agreement_figures(curator, study.round)
    assert (figures["original"]["n"], figures["corrected"]["n"]) == (1, 2)
    assert figures["people"][1]["not_independent"] == 1


def test_what_is_not_a_sentence_is_left_out_and_counted(project, curator):
    study = Disagreeing(project, ana="hnx", ben="hnh", cy="hnn")
    original = agreement_figures(curator, study.round)["original"]
    assert (original["n"], original["not_sentences"], original["fleiss_kappa"]) == (2, 1, 1)


def test_the_page_polls_for_nothing_until_a_label_changes(project, get):
    study = Disagreeing(project, submitted=False, ana="hn", ben="hn")
    state = get("dashboard", study).context["state"]
    jobs = Job.objects.count()
    assert get("dashboard", study, state=state).status_code == 204
    assert Job.objects.count() == jobs

    study.label("ben", 0, "n")
    assert "1 disputed sentence" in get("dashboard", study, state=state).text


def test_requests_for_a_recount_coalesce(project, get, settings):
    study = Disagreeing(project, submitted=False, ana="hn", ben="hn")
    settings.JOB_QUEUE = "local"
    for letter in "nhn":
        study.label("ben", 0, letter)
        assert "Measuring agreement" in get("dashboard", study).text
    assert Job.objects.filter(task__endswith="measure_agreement").count() == 1


def test_an_undefined_figure_says_why(project, get):
    page = get("dashboard", Disagreeing(project, ana="nn", ben="nn")).text
    assert "Undefined: only one label was used" in page
    assert "Undefined: nothing was labelled hedged" in page


def test_one_person_alone_is_told_what_is_missing(project, get):
    study = Disagreeing(project, ana="hn")
    assert "only ana has given any" in get("dashboard", study).text
    assert get("csv", study).status_code == 400


def test_every_count_opens_as_many_sentences(project, get, client_of, curator):
    study = Disagreeing(project, submitted=False, ana="hhnhnn", ben="hnnnnh")
    study.label("ana", 1, "h", hedges=MAY, rule="Guess & <hope>")
    study.label("ana", 3, "h", hedges=MAY)
    study.submit("ana", "ben")
    study.correct("ben", 1, "h")

    page = get("dashboard", study)
    [rule], [word] = page.context["dashboard"].rules, page.context["dashboard"].words
    assert (rule.name, word.name, word.disputed) == ("Guess & <hope>", "may", 2)
    links = re.findall(r'href="([^"]+/(?:cell|disputed)/[^"]+)">(\d+)<', page.text)
    assert len(links) == 12
    for address, count in links:
        listed = client_of(curator).get(html.unescape(address)).context["entries"]
        assert len(listed) == int(count)


def test_words_typical_of_disputes_are_found_without_cues():
    disputed = [{"the", "putative", f"gene{number}"} for number in range(6)]
    agreed = [{"the", "cell"}] * 200 + [{"the", "putative"}] * 3
    assert telling_words(disputed, agreed) == {"putative"}


def test_reports_hold_the_figures_and_keep_names_as_text(project, get):
    study = Disagreeing(project, **{"+ana": "hhnhnn", "ben": "hnnhnn"})
    study.round.name = r"50% <b>of</b> \input{x}"
    study.round.save()
    study.correct("ben", 1, "h")

    rows = csv.DictReader(io.StringIO(get("csv", study).content.decode("utf-8-sig")))
    kappas = [row for row in rows if (row["of"], row["measure"]) == ("pair", "cohen_kappa")]
    assert [float(row["value"]) for row in kappas] == pytest.approx([2 / 3, 1])
    assert kappas[0]["name"] == "'+ana and ben"

    report = get("report", study).text
    assert not re.search(r"<b>|<script|<link|href=|src=", report)
    assert r"50\% \textless{}b\textgreater{}of" in report
    assert r"\textbackslash{}input\{x\}" in report
    assert "Cohen's kappa was 0.667" in html.unescape(report)
    assert "corrected 1 label," in report


@pytest.mark.parametrize("name", PAGES)
def test_a_manager_who_is_still_labelling_is_refused(study, manager, client_of, name):
    join(study.round, manager)
    response = client_of(manager).get(url(f"agreement:{name}", study.project, study.round.id))
    assert response.status_code == 403


def test_lists_give_a_blind_manager_no_counts(study, manager, client_of):
    address = url("agreement:rounds", study.project)
    assert "Decide 1 disagreement" in client_of(manager).get(address).text
    assert standing(manager).state == "5 gold labels, 1 disagreement to decide"

    join(study.round, manager)
    page = client_of(manager).get(address).text
    assert "Decide 1" not in page
    assert "5 gold" not in page
    assert not re.search(r"\d", standing(manager).state)


def test_a_copy_of_a_sentence_one_must_still_label_is_withheld(study, curator, get):
    copy = add_paper(study.project, [TEXTS[1]])
    create_round(study.project, "Second", [copy], [curator])
    assert TEXTS[1] not in get("reconcile", study).text
    assert TEXTS[1] not in get("disputed", study, kind="section", name="Results").text
    assert get("reconcile", study, sentence=study.sentences[1].id).status_code == 403


def test_a_curator_sees_no_names_and_is_no_longer_independent_on_the_paper(study, curator, get):
    page = get("reconcile", study).text
    assert TEXTS[1] in page
    assert not re.search(r"\b(ana|ben)\b", page)
    assert curator.exposures.filter(paper=study.paper).exists()


def test_an_annotator_reaches_only_disagreements_on_their_own_labels(study, annotator, client_of):
    address = url("agreement:corrections", study.project, study.round.id)
    disputed, agreed = study.sentences[1], study.sentences[0]
    assert disputed.text in client_of(study.people["ben"]).get(address).text
    assert standing(study.people["ben"]).address == address
    assert client_of(study.people["ben"]).get(address, {"sentence": agreed.id}).status_code == 404
    assert client_of(annotator).get(address, {"sentence": disputed.id}).status_code == 404


def test_another_projects_round_is_not_found(study, client_of):
    other = Project.objects.create(name="Other")
    client = client_of(add_member(other, "stranger", Role.MANAGER))
    for name in PAGES:
        assert client.get(url(f"agreement:{name}", other, study.round.id)).status_code == 404


@pytest.mark.parametrize("name", ["dashboard", "reconcile", "gold"])
def test_queries_do_not_grow_with_people_or_sentences(project, get, name):
    def queries(study):
        get(name, study)
        with CaptureQueriesContext(connection) as captured:
            get(name, study)
        return len(captured)

    small = Disagreeing(project, ana="hn", ben="nn")
    large = Disagreeing(project, ana="hhhhhh", ben="nnnnnn", cy="hnhnhn", dee="nnhhnn")
    assert queries(large) == queries(small)
