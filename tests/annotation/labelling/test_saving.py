from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.decisions import Choice, Save
from annotation.labelling.guidelines import current_guideline
from annotation.labelling.progress import Progress
from annotation.labelling.rounds import create_round, leave, submit
from annotation.labelling.saving import save_label
from annotation.models import Decision
from learner.errors import InputError
from tests.builders import add_paper, label, url

TEXTS = [f"Gene {number} may act in the wing." for number in range(30)]


@pytest.fixture
def round(project, annotator, curator):
    papers = [add_paper(project, TEXTS)]
    return create_round(project, "First", papers, [annotator, curator], asks_scopes=True)


@pytest.fixture
def sentences(round):
    return list(round.papers.get().sentences.order_by("position"))


@pytest.fixture
def save(round, annotator, client_of):
    client = client_of(annotator)

    def post(sentence, **fields):
        fields = {"sentence": sentence.id, "key": uuid4(), "label": "spec", **fields}
        address = url("labelling:save", round.project, round.id)
        return client.post(address, fields, headers={"HX-Request": "true"})

    return post


def test_a_save_answers_with_the_next_sentence_and_a_repeat_is_harmless(save, sentences):
    key = uuid4()
    first, again = (save(sentences[0], key=key).json() for _ in range(2))
    assert first == again
    assert first["screen"]["text"] == TEXTS[1]
    assert Decision.objects.get().guideline.version == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rule": "Made up"}, "no rule"),
        ({"rule": "Says it is not known", "label": "nspec"}, "no rule"),
        ({"hedges": "[[[[7, 10]], null]]"}, "scope of every cue"),
        ({"hedges": "[[[[7, 10]], [0, 5]]]"}, "must hold its cue"),
        ({"share": 0}, "someone else"),
        ({"version": "new"}, "whole number"),
    ],
)
def test_a_wrong_save_is_refused_with_its_cause(save, sentences, fields, cause):
    response = save(sentences[0], **fields)
    assert response.status_code == 400
    assert cause in response.text
    assert not Decision.objects.exists()


def test_only_sentences_of_an_open_share_can_be_labelled(save, sentences, annotator):
    stranger = add_paper(annotator.project, ["Not in the round."]).sentences.get()
    assert "not in your share" in save(stranger).text
    leave(annotator.shares.get())
    assert "no longer in this round" in save(sentences[0]).text
    annotator.shares.update(left=None, submitted=timezone.now())
    assert "have submitted" in save(sentences[0]).text
    assert not Decision.objects.exists()


def test_work_resumes_after_the_last_label_on_another_device(
    save, sentences, round, annotator, client_of
):
    save(sentences[4])
    response = client_of(annotator).get(url("labelling:label", round.project, round.id))
    assert response.context["reply"]["screen"]["text"] == TEXTS[5]


def test_no_page_of_ones_share_shows_another_persons_label(
    sentences, round, annotator, curator, client_of
):
    label(annotator, round, sentences[0], "spec", note="a giveaway")
    client = client_of(curator)
    for name, *ids in [
        ("label", round.id),
        ("move", round.id),
        ("paper", round.id, sentences[0].paper_id),
        ("history", sentences[0].id),
    ]:
        response = client.get(url(f"labelling:{name}", round.project, *ids))
        assert response.status_code == 200
        assert "giveaway" not in response.text


def test_saving_and_opening_the_page_take_no_more_queries_as_labels_pile_up(
    save, sentences, round, annotator, client_of
):
    client = client_of(annotator)
    counts = []
    for sentence in sentences[:12]:
        with CaptureQueriesContext(connection) as queries:
            save(sentence)
            client.get(url("labelling:label", round.project, round.id))
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_pace_leaves_breaks_out(sentences, round, annotator):
    moment = timezone.now()
    for sentence, gap in zip(sentences, [0, 10, 10, 3600, 20, 20], strict=False):
        moment += timedelta(seconds=gap)
        decision = label(annotator, round, sentence, "nspec")
        Decision.objects.filter(id=decision.id).update(created=moment)
    progress = Progress(annotator.shares.get())
    assert (progress.done, progress.seconds_each, progress.time_left) == (6, 15, "6 min")


@pytest.mark.parametrize(
    "hedges", ["[" * 100_000, f"[{'9' * 5000}]", "7"], ids=["deep", "long", "bare"]
)
def test_cues_that_cannot_be_read_are_refused(save, sentences, hedges):
    assert save(sentences[0], hedges=hedges).status_code == 400


def test_a_key_that_was_used_for_another_sentence_is_refused(save, sentences):
    key = uuid4()
    assert [save(sentence, key=key).status_code for sentence in sentences[:2]] == [200, 409]


def test_a_save_that_is_overtaken_by_submitting_is_refused(round, sentences, annotator):
    share = round.shares.get(member=annotator)
    for sentence in sentences:
        last = label(annotator, round, sentence, "nspec")
    submit(round.shares.get(member=annotator))
    undo = Save(last.sentence, Choice(""), uuid4(), last.id)
    with pytest.raises(InputError, match="submitted"):
        save_label(annotator, share, undo, current_guideline(round.project))
    assert Decision.objects.labels().count() == len(sentences)
