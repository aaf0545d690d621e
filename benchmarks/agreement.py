"""Agreement for 10 people and 20,000 sentences: the jobs, the pages and the command.

The people are simulated: each gives BioScope's label, cues and scopes, with seeded mistakes.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from uuid import uuid4

import django

from annotation.formats.examples import read_examples
from benchmarks.data import DATA
from learner.hedges import NSPEC, SPEC, Example, Hedge
from learner.text import fingerprint

PEOPLE = 10
SENTENCES = 20_000
MISSED, INVENTED, SHORTENED, CORRECTED = 0.04, 0.003, 0.1, 0.5


def simulated_label(example: Example, lots: random.Random) -> tuple[str, tuple[Hedge, ...]]:
    if not example.hedged:
        return SPEC if lots.random() < INVENTED else NSPEC, ()
    if lots.random() < MISSED:
        return NSPEC, ()
    hedges = example.hedges or ()
    if lots.random() < SHORTENED:
        hedges = tuple(Hedge(cue, (cue[0][0], scope[1])) for cue, scope in hedges if scope)
    return SPEC, hedges


def make_round(sentences_a_paper: int):
    from django.contrib.auth.models import User
    from django.utils import timezone

    from annotation.labelling.rounds import create_round
    from annotation.models import Decision, Paper, Project, Role, Sentence
    from annotation.projects.people import join
    from annotation.rows import hedges_as_text, in_batches, insert_rows

    project = Project.objects.create(name="Agreement")
    examples = list(islice(cycle(read_examples([DATA / "bioscope"])), SENTENCES))
    papers = []
    for number, batch in enumerate(in_batches(examples, sentences_a_paper)):
        paper = Paper.objects.create(
            project=project,
            key=f"Paper {number}",
            sentence_count=len(batch),
            imported=timezone.now(),
        )
        papers.append(paper)
        rows = [
            (
                project.id,
                paper.id,
                position,
                f"Part {position // 50}",
                each.text,
                fingerprint(each.text),
            )
            for position, each in enumerate(batch)
        ]
        columns = ("project_id", "paper_id", "position", "section", "text", "fingerprint")
        insert_rows(Sentence, columns, rows)

    users = [User.objects.create_user(f"person{number}") for number in range(PEOPLE)]
    people = [join(project, user, Role.MANAGER) for user in users]
    round = create_round(project, "Simulated", papers, people, asks_scopes=True)
    round.shares.update(submitted=timezone.now())

    lots = random.Random(0)
    ids = Sentence.objects.of(project).order_by("id").values_list("id", flat=True)
    rows = []
    for id, example in zip(ids, examples, strict=True):
        for person in people:
            label, hedges = simulated_label(example, lots)
            mends = (label == SPEC) != example.hedged and lots.random() < CORRECTED
            who = (round.id, person.id, id)
            rows.append(
                (uuid4().hex, *who, label, hedges_as_text(hedges), "labelling", True, not mends)
            )
            if mends:
                right = (SPEC if example.hedged else NSPEC, hedges_as_text(example.hedges or ()))
                rows.append((uuid4().hex, *who, *right, "correction", False, True))
    columns = ("key", "round_id", "member_id", "sentence_id", "label", "hedges")
    insert_rows(Decision, (*columns, "step", "independent", "current"), rows)
    return round


def timed(name: str, action: Callable[[], object], repeats: int = 1) -> None:
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), sum(os.times()[2:4]) + time.process_time()
        action()
        walls.append(time.perf_counter() - wall)
        cpus.append(sum(os.times()[2:4]) + time.process_time() - cpu)
    print(f"{name:<52}{median(walls) * 1000:>8,.0f} ms  (CPU {median(cpus) * 1000:,.0f} ms)")


def time_jobs(round) -> None:
    from annotation.agreement.refreshing import current_gold, current_report

    timed("Dashboard job, with reading and intervals", lambda: current_report(round))
    timed("Gold job", lambda: current_gold(round))
    assert current_report(round).is_current and current_gold(round).is_current


def time_pages(round) -> None:
    from django.test import Client
    from django.urls import reverse

    client = Client(SERVER_NAME="localhost")
    client.force_login(round.project.members.first().user)

    def address(name: str) -> str:
        return reverse(f"agreement:{name}", args=[round.project_id, round.id])

    def get(name: str, **query: object) -> str:
        response = client.get(address(name), query)
        assert response.status_code in (200, 204), response.status_code
        return response.text

    state = get("dashboard").partition("?state=")[2].partition('"')[0]
    first, second = round.shares.values_list("member", flat=True)[:2]
    cell = {"first": first, "first_label": SPEC, "second": second, "second_label": NSPEC}
    timed("Dashboard page", lambda: get("dashboard"), 9)
    timed("Dashboard poll, nothing new", lambda: get("dashboard", state=state), 9)
    timed("A confusion cell's sentences", lambda: get("cell", version="original", **cell), 9)
    timed("An author's next disagreement", lambda: get("corrections"), 9)
    timed("Gold page", lambda: get("gold"), 9)
    timed("Report page", lambda: get("report"), 3)

    disputed = list(round.disagreements.filter(state="open").values_list("sentence", flat=True))

    def decide() -> None:
        posted = {"sentence": disputed.pop(), "key": uuid4(), "label": SPEC}
        response = client.post(address("reconcile"), posted, headers={"HX-Request": "true"})
        assert response.status_code == 200, response.text

    timed("A curator's decision, gold and next sentence", decide, 21)


def time_command(round, table: Path) -> None:
    labels = round.decisions.labels().values_list("sentence", "member__name", "label")
    rows = (f"{item},{annotator},{label}\n" for item, annotator, label in labels)
    table.write_text("item,annotator,label\n" + "".join(rows))
    command = [sys.executable, "-m", "hedgeapp", "agreement", table, "--json"]
    timed(
        "`agreement` on the same labels, start-up included",
        lambda: subprocess.check_output(command),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences-a-paper", type=int, default=200)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            HEDGEAPP_HOME=home, DATABASE_URL="", DJANGO_SETTINGS_MODULE="hedgeapp.settings"
        )
        django.setup()
        from django.conf import settings
        from django.core.management import call_command
        from django.db import transaction

        settings.JOB_QUEUE = "inline"
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            round = make_round(args.sentences_a_paper)
        print(f"{PEOPLE} people, {SENTENCES:,} sentences, {round.papers.count():,} papers")
        time_jobs(round)
        time_pages(round)
        time_command(round, Path(home) / "labels.csv")


if __name__ == "__main__":
    main()
