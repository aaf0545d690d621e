from uuid import uuid4

import pytest
from django.db import IntegrityError

from annotation.accounts.blindness import Sight
from annotation.decisions import Choice, Save, Stale, decide
from annotation.labelling.rounds import create_round, submit
from annotation.marks import shown_marks
from annotation.markup import marked_html
from annotation.models import Decision, Sentence
from learner.errors import InputError
from learner.hedges import Hedge
from tests.builders import add_paper, label

TEXT = "The 𝛽 chain may fold in the cold."


@pytest.fixture
def sentence(project):
    return add_paper(project, [TEXT]).sentences.get()


@pytest.fixture
def round(sentence, annotator):
    return create_round(annotator.project, "Test", [sentence.paper], [annotator])


def test_a_repeat_is_harmless_and_a_stale_save_is_refused(annotator, round, sentence):
    save, step = Save(sentence, Choice("spec"), uuid4()), Decision.Step.LABELLING
    assert decide(annotator, round, save, step) == decide(annotator, round, save, step)
    with pytest.raises(Stale):
        decide(annotator, round, Save(sentence, Choice("nspec"), uuid4()), step)
    assert Decision.objects.get().label == "spec"


def test_the_database_allows_one_current_decision(annotator, round, sentence):
    label(annotator, round, sentence, "spec")
    with pytest.raises(IntegrityError):
        round.decisions.create(member=annotator, sentence=sentence, label="nspec")


@pytest.mark.parametrize("span", [(30, 40), (-1, 3), (5, 5)])
def test_a_cue_must_lie_in_its_sentence(annotator, round, sentence, span):
    with pytest.raises(InputError):
        label(annotator, round, sentence, "spec", hedges=(Hedge((span,)),))


def test_a_label_changed_after_submitting_is_not_independent(annotator, round, sentence):
    assert label(annotator, round, sentence, "spec").independent
    submit(round.shares.get())
    assert not label(annotator, round, sentence, "nspec").independent


def test_a_label_after_seeing_the_papers_marks_is_not_independent(curator, sentence):
    assert shown_marks(Sight(curator), [sentence])[sentence.id].hedged
    round = create_round(curator.project, "Test", [sentence.paper], [curator])
    assert not label(curator, round, sentence, "spec").independent


def test_a_copy_of_a_test_sentence_is_neither_marked_nor_learned_from(annotator, round):
    project = annotator.project
    copy, other = add_paper(project, [TEXT.upper(), "It might bend."]).sentences.order_by("id")
    assert list(shown_marks(Sight(annotator), [copy, other])) == [other.id]
    assert list(Sentence.objects.for_training(project)) == [other]


def test_marked_text_stays_text():
    html = marked_html("<b> may & bind", [Hedge(((4, 7),), (4, 14))])
    assert html == (
        '&lt;b&gt; <mark class="cue scope">may</mark><span class="scope"> &amp; bind</span>'
    )
