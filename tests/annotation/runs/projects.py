"""Projects with a pool, seeds, labels and gold."""

from itertools import groupby

from annotation.agreement.refreshing import adopt
from annotation.corpus.storing import store_papers
from annotation.formats.parsed import ParsedLabel, ParsedPaper, ParsedSentence
from annotation.runs.starting import start_run
from annotation.seeds.sets import Recipe, draw_seeds
from learner.hedges import NSPEC, SPEC, Example
from tests.made_up import corpus, marked

QUICK = {"iterations": 4, "batch": 0.02, "main_verb": False}
MISLEADING = Example("The flies were all collected in May from the same orchard.", False, (), "odd")
UNUSUAL = marked(
    "We cannot rule out a second site somewhere in that region.", "cannot rule out", "odd"
)


def add_examples(project, examples, round_name=""):
    """With a round's name the labels are imported too, and the round is returned."""

    def sentence(example):
        label = ParsedLabel(SPEC if example.hedged else NSPEC, "ana", example.hedges or ())
        return ParsedSentence(example.text, labels=(label,) if round_name else ())

    papers = [
        ParsedPaper(key, sentences=list(map(sentence, group)))
        for key, group in groupby(examples, lambda example: example.paper)
    ]
    store_papers(project, papers, round_name)
    project.refresh_from_db()
    return project.rounds.filter(name=round_name).first()


def add_gold(project, tissue="adult", extra=(MISLEADING, UNUSUAL)):
    round = add_examples(project, [*corpus(tissue)[:60], *extra], f"{tissue} labels")
    gold = adopt(round, round.papers.all())
    gold.refresh_from_db()
    return gold


def add_seeds(member):
    add_examples(member.project, corpus())
    draw_seeds(member, Recipe(main_verb=False))


def finished_run(project, method="medlock", settings=None, *args, **options):
    usual = QUICK if method == "medlock" else {}
    run = start_run(project, method, usual | (settings or {}), *args, **options)
    run.refresh_from_db()
    assert run.job.state == "done", run.job.error
    return run
