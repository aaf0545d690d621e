"""Rows for tests, made directly."""

from uuid import uuid4

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from annotation.decisions import Choice, Save, decide
from annotation.models import Decision, Paper, Role, Sentence
from annotation.projects.people import join
from annotation.search_index import index_sentences
from learner.text import fingerprint

PASSWORD = "wing disc 4711"


def url(name, project, *args):
    return reverse(name, args=[project.id, *args])


def add_member(project, name, role=Role.ANNOTATOR):
    user = User.objects.filter(username=name).first()
    return join(project, user or User.objects.create_user(name, password=PASSWORD), role)


def add_paper(project, texts, key=None, section="Results", **fields):
    paper = Paper.objects.create(
        project=project,
        key=key or uuid4().hex[:8],
        sentence_count=len(texts),
        imported=timezone.now(),
        **fields,
    )
    sentences = Sentence.objects.bulk_create(
        Sentence(
            project=project,
            paper=paper,
            position=position,
            section=section,
            text=text,
            fingerprint=fingerprint(text),
        )
        for position, text in enumerate(texts)
    )
    index_sentences(sentences[0].id, sentences[-1].id)
    project.corpus_changed()
    return paper


def label(member, round, sentence, label, step=Decision.Step.LABELLING, **choice):
    standing = round.decisions.filter(member=member, sentence=sentence, current=True).first()
    save = Save(sentence, Choice(label, **choice), uuid4(), standing and standing.id)
    return decide(member, round, save, step)
