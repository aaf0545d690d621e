"""The sample project: made-up papers taken through every step by the functions that pages call."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction

from annotation.corpus.storing import store_papers
from annotation.decisions import Choice, Save, decide, review_round
from annotation.formats.parsed import ParsedPaper, ParsedSentence
from annotation.jobs.queue import enqueue, jobs_run_here
from annotation.jobs.running import Work
from annotation.labelling.rounds import create_round, submit
from annotation.models import Decision, Label, Member, Paper, Project, Role, Round, Sentence
from annotation.projects.people import join
from annotation.review.scoring import put_to_use
from annotation.runs.starting import start_run
from annotation.seeds.sets import Recipe, draw_seeds
from annotation.wording import unused_name
from learner.hedges import Hedge

LABEL_SETS = ("A", "B")
TEST_PAPERS = 2
REVIEWED = 4


@dataclass(frozen=True)
class Line:
    text: str
    hedges: tuple[Hedge, ...]
    only: str
    """The one set of labels that finds it hedged, if they disagree."""

    def choice(self, label_set: str) -> Choice:
        if self.hedges and self.only in ("", label_set):
            return Choice(Label.HEDGED, self.hedges)
        return Choice(Label.NOT_HEDGED)


@transaction.atomic
def create_sample(user: User) -> Project:
    name = unused_name("Sample project", set(Project.objects.values_list("name", flat=True)))
    project = Project.objects.create(name=name, is_sample=True)
    manager = join(project, user, Role.MANAGER)
    enqueue(fill_sample, project, "Load the sample", role=Role.MANAGER, manager_id=manager.id)
    return project


def fill_sample(work: Work, manager_id: int) -> None:
    project = work.project
    papers, lines = read_sample()
    with jobs_run_here():
        work.progress(0, 3, "Labelling the test set")
        store_papers(project, papers)
        if not project.rounds.filter(kind=Round.Kind.TEST).exists():
            with work.writing():
                label_sample(project, lines)
        work.progress(1, 3, "Drawing seeds")
        draw_seeds(project.members.get(id=manager_id), Recipe())
        work.progress(2, 3, "Learning")
        settings = {"batch": 0.05, "iterations": 6}
        start_run(project, "medlock", settings=settings, gold=project.golds.first())
        put_to_use(project)


def label_sample(project: Project, lines: dict[str, Line]) -> None:
    def label(member: Member, round: Round, sentence: Sentence, step: Decision.Step) -> None:
        choice = lines[sentence.text].choice(member.name[-1])
        decide(member, round, Save(sentence, choice, uuid4()), step)

    members = [project.members.create(name=f"Model labels {name}") for name in LABEL_SETS]
    tested = Paper.objects.of(project).order_by("id")[:TEST_PAPERS]
    round = create_round(project, "Two test papers", tested, members)
    for share in round.shares.all():
        for sentence in Sentence.objects.filter(paper__in=round.papers.all()).order_by("id"):
            label(share.member, round, sentence, Decision.Step.LABELLING)
        submit(share)
    for sentence in Sentence.objects.for_training(project).order_by("-id")[:REVIEWED]:
        label(members[0], review_round(project), sentence, Decision.Step.REVIEW)


def read_sample() -> tuple[list[ParsedPaper], dict[str, Line]]:
    source = files(__package__).joinpath("sample_papers.txt").read_text("utf-8")
    papers, lines = [], {}
    for number, block in enumerate(source.split("\n# ")[1:], 1):
        title, *parts = block.strip().split("\n## ")
        paper = ParsedPaper(f"made-up-{number}", title)
        for paragraph, part in enumerate(parts):
            section, *written = part.splitlines()
            for line in map(read_line, written):
                lines[line.text] = line
                paper.sentences.append(ParsedSentence(line.text, section, paragraph=paragraph))
        papers.append(paper)
    return papers, lines


def read_line(written: str) -> Line:
    only, _, marked = written.rpartition(": ")
    return Line(re.sub(r"[][]", "", marked), tuple(bracketed(marked)), only)


def bracketed(marked: str) -> Iterator[Hedge]:
    for earlier, cue in enumerate(re.finditer(r"\[(.+?)]", marked)):
        start = cue.start() - 2 * earlier
        yield Hedge(((start, start + len(cue[1])),))
