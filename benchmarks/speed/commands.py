"""Commands, each from the start of its process to its exit."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from annotation.formats.writing import FORMATS
from benchmarks.data import DATA
from benchmarks.installation import Installation
from benchmarks.speed.study import Study
from benchmarks.timing import Figure, timed


def timed_command(
    installation: Installation, name: str, *arguments: object, repeats: int = 1, sentences: int = 0
) -> Figure:
    def run() -> None:
        installation.run(*arguments)

    return timed(f"Command: {name}", run, repeats, sentences=sentences, memory=True)


def time_exports(study: Study) -> Iterator[Figure]:
    options = [f"--format={format}" for format in FORMATS]
    for option in [*options, "--holds=model"]:
        arguments = ("export", study.project.name, option, "-o", os.devnull)
        yield timed_command(
            study.installation, f"export {option}", *arguments, sentences=study.sentences
        )


def time_backup(study: Study) -> Iterator[Figure]:
    size = study.sentences
    with TemporaryDirectory(dir=study.installation.home.parent) as folder:
        file = Path(folder, "backup.zip")
        yield timed_command(study.installation, "backup", "backup", file, sentences=size)
        empty = Installation(Path(folder, "restored"))
        yield timed_command(empty, "restore", "restore", file, sentences=size)


def time_tools(study: Study) -> Iterator[Figure]:
    """Those that use no database, so that the project's size does not matter."""
    installation = study.installation
    paper = min((DATA / "formats/jats").iterdir())
    pdf = min((DATA / "formats/pdf").iterdir())
    abstracts, papers = DATA / "bioscope/abstracts.xml", DATA / "bioscope/full_papers.xml"
    yield timed_command(installation, "detect, one JATS paper", "detect", paper, repeats=5)
    yield timed_command(installation, "detect, one PDF", "detect", pdf, repeats=5)

    ratings = installation.home / "labels.csv"
    labels = study.finished.decisions.labels().values_list("sentence", "member__name", "label")
    rows = (f"{item},{annotator},{label}\n" for item, annotator, label in labels)
    ratings.write_text("item,annotator,label\n" + "".join(rows))
    yield timed_command(installation, "agreement, on the round's labels", "agreement", ratings)

    for method in ("cues", "ngrams", "hedgehunter"):
        arguments = ("train", method, abstracts, "-o", installation.home / f"{method}.hedge")
        yield timed_command(installation, f"train {method}, BioScope's abstracts", *arguments)
    model = ("--model", installation.home / "cues.hedge")
    yield timed_command(installation, "evaluate, BioScope's papers", "evaluate", papers, *model)
    budget = ("--decisions=100", "-o", installation.home / "taught.hedge")
    yield timed_command(installation, "simulate, 100 decisions", "simulate", abstracts, *budget)
