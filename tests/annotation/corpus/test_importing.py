import threading
from http.server import HTTPServer

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.corpus import imports, storing
from annotation.corpus.papers import PAGE
from annotation.jobs.queue import retry
from annotation.labelling.rounds import create_round
from annotation.models import Decision, Import, Job, Paper, Sentence
from annotation.review.rankings import current_ranking
from tests.annotation.formats.test_europepmc import StandIn
from tests.builders import add_paper, url
from tests.sample_files import HEDGED, json_lines, zipped
from tests.transfers import BODY, article, assert_no_leftovers, records, texts


@pytest.fixture
def upload(project, manager, client_of):
    def send(files, **fields):
        sent = [
            SimpleUploadedFile("file", content.encode() if isinstance(content, str) else content)
            for content in files.values()
        ]
        data = {"files": sent, "paths": list(files), **fields}
        return client_of(manager).post(url("corpus:upload", project), data, follow=True)

    return send


def stored_uploads(settings):
    return list(settings.MEDIA_ROOT.glob("projects/*/uploads/*"))


def test_an_upload_is_imported_scored_reported_and_not_kept(project, upload, settings):
    files = {
        "in/wing.xml": article(),
        "in/<b>.xml": "<article>",
        "in/.DS_Store": "x",
        "in/f.png": "x",
    }
    page = upload(files)
    assert [bad.file for bad in page.context["progress"].report.bad_files] == ["in/<b>.xml"]
    assert "in/&lt;b&gt;.xml" in page.text
    assert Paper.objects.of(project).get().file == "in/wing.xml"
    assert current_ranking(project)
    assert not stored_uploads(settings)


def test_an_upload_with_no_files_is_refused(upload):
    assert upload({}).status_code == 400


def test_files_and_the_members_of_an_archive_fan_out_over_the_workers(project, upload, monkeypatch):
    monkeypatch.setattr(imports, "long_workers", lambda: 3)
    monkeypatch.setattr(imports, "BYTES_A_WORKER", 1)
    papers = {f"{n}.txt": f"Gene {n} may act alone." for n in range(12)}
    names = list(papers)
    archive = zipped({name: papers[name] for name in names[:7]})
    progress = upload({"some.zip": archive} | {name: papers[name] for name in names[7:]})
    progress = progress.context["progress"]
    assert (len(progress.jobs), progress.report.papers, progress.report.known) == (3, 12, 0)
    assert all(part.report["papers"] for part in progress.whole.parts.all())
    assert project.jobs.filter(title__startswith="Score").count() == 1


def test_an_import_that_dies_shows_no_half_paper_and_its_retry_completes_it(
    project, upload, monkeypatch, settings
):
    insert_sentences = storing.insert_sentences

    def die_on_the_second_batch(rows):
        if Sentence.objects.exists():
            raise OSError("killed")
        insert_sentences(rows)

    lines = json_lines(*({"text": f"Gene {n} may act.", "label": "spec"} for n in range(700)))
    with monkeypatch.context() as patch:
        patch.setattr(storing, "insert_sentences", die_on_the_second_batch)
        assert "Retry" in upload({"genes.jsonl": lines}).text
    assert Sentence.objects.count() == 500
    assert not texts(project) and not records(project)

    retry(Job.objects.get(state=Job.State.FAILED))
    assert len(texts(project)) == Decision.objects.count() == 700
    assert not stored_uploads(settings)
    assert_no_leftovers()


def test_a_failed_import_can_be_discarded(
    project, upload, monkeypatch, settings, manager, client_of
):
    monkeypatch.setattr(storing, "labels_of_drafts", lambda drafts: 1 / 0)
    upload({"wing.xml": article()})
    client_of(manager).post(url("corpus:dismiss", project, Import.objects.get().id))
    assert not Sentence.objects.exists() and not stored_uploads(settings)
    assert_no_leftovers()


def test_unclear_files_are_previewed_and_read_once_answered(
    project, upload, manager, client_of, settings
):
    tables = {f"{n}.csv": f"claim,verdict\n{text},maybe\n" for n, text in enumerate(BODY[:2])}
    assert "Preview and answer" in upload({"all.zip": zipped(tables | {"c.txt": HEDGED})}).text
    client, address = client_of(manager), url("corpus:question", project, Import.objects.get().id)
    assert BODY[0] in client.get(address).text
    assert "Choose something" in client.post(address, {"about": "all.zip/0.csv"}).text

    columns = {"text_column": "claim", "label_columns": "verdict", "annotator": "ana"}
    client.post(address, columns)
    assert client.get(address).context["asked"].question.unknown_labels == ["maybe"]
    report = (
        client.post(address, columns | {"value_0": "spec"}, follow=True).context["progress"].report
    )

    assert (report.papers, report.known, report.bad) == (3, 0, 0)
    labelled = [(text, "spec", "ana") for text in BODY[:2]]
    assert records(project, "text", "label", "annotator") == [(HEDGED, None, None), *labelled]
    assert not stored_uploads(settings)


def test_papers_are_fetched_from_a_stand_in_for_europe_pmc(
    project, manager, client_of, monkeypatch
):
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.paths, server.failures = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HEDGEAPP_EUROPE_PMC_URL", f"http://127.0.0.1:{server.server_port}")
        asked = {"request": "PMC1 2 99", "limit": 10}
        page = client_of(manager).post(url("corpus:import", project), asked, follow=True)
        server.shutdown()
    report = page.context["progress"].report
    assert (report.papers, report.abstracts) == (2, 1)
    assert list(map(str, report.bad_files)) == ["99: Europe PMC has no such paper"]


def test_an_unclear_file_can_be_left_out(project, upload, manager, client_of, settings):
    upload({"index.csv": "file,year\nwing.xml,2020\n"})
    address = url("corpus:question", project, Import.objects.get().id)
    page = client_of(manager).post(address, {"leave_out": "yes"}, follow=True)
    assert "It was left out" in page.text
    assert not stored_uploads(settings)


def test_a_report_does_not_tell_a_blind_manager_whether_a_label_was_new(project, upload, manager):
    create_round(project, "Pilot", [add_paper(project, [HEDGED], key="d")], [manager])
    page = upload({"a.jsonl": json_lines({"doc": "d", "text": HEDGED, "label": "spec"})})
    assert (Decision.objects.count(), page.context["progress"].report.labels) == (1, 0)
    assert "once you have submitted" in page.text


def test_only_a_manager_imports(project, curator, client_of):
    assert client_of(curator).get(url("corpus:import", project)).status_code == 403
    assert client_of(curator).post(url("corpus:upload", project)).status_code == 403


def test_papers_are_paged_and_filtered_in_a_few_queries(
    project, curator, client_of, django_assert_max_num_queries
):
    papers = [add_paper(project, [HEDGED], title=f"Gene {n}") for n in range(PAGE + 2)]
    add_paper(project, [HEDGED], title="100% of wings", doi="10.5555/Wing")
    client = client_of(curator)

    def listed(**query):
        return client.get(url("corpus:papers", project), query).context["found"]

    with django_assert_max_num_queries(8):
        assert listed() == (papers[:PAGE], False, True)
    assert len(listed(after=papers[PAGE - 1].id).papers) == 3
    assert listed(before=papers[PAGE].id) == (papers[:PAGE], False, True)
    assert listed(q="%").papers == listed(q="5555/wing").papers == [Paper.objects.last()]
    Paper.objects.filter(id=papers[3].id).make_test_papers(project)
    assert listed(test="on").papers == [papers[3]]
