"""Run the experiments of both papers, and write docs/results.md with its charts."""

import argparse
import sys
from pathlib import Path

from benchmarks import hedgehunter, medlock
from benchmarks.data import DATA
from benchmarks.results import hedgehunter as hedgehunter_section
from benchmarks.results import medlock as medlock_section
from benchmarks.results.page import Page
from learner.errors import InputError

DOCS = Path(__file__).parents[1] / "docs"
CORPORA = [
    "bioscope/abstracts.xml",
    "bioscope/full_papers.xml",
    "wikipedia/train.jsonl",
    "pool/*.tar.xz",
]


def results_page(weak: medlock.Results, supervised: hedgehunter.Results) -> Page:
    page = Page()
    page.heading("Results", level=1)
    page.text(
        "The experiments of both papers, run again on public data. Our data differs from theirs, "
        "so our figures stand beside theirs and do not replicate them. The cue detector's figures "
        "are in [its own page](detector.md)."
    )
    page.text(
        "`make reproduce` writes this page. It reads the folder named by `HEDGEAPP_DATA`, which "
        f"must hold {', '.join(f'`{name}`' for name in CORPORA)}. The labels are those of "
        "BioScope 1.0 (Vincze, Szarvas, Farkas, Móra and Csirik 2008) and of the CoNLL-2010 shared "
        "task (Farkas, Vincze, Móra, Csirik and Szarvas 2010). The pool is archives of JATS XML."
    )
    medlock_section.describe(page, weak)
    hedgehunter_section.describe(page, supervised)
    return page


def main() -> None:
    parser = argparse.ArgumentParser("make reproduce", description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA, help="the folder of corpora")
    parser.add_argument("-o", "--output", type=Path, default=DOCS, help="the folder to write in")
    args = parser.parse_args()
    if missing := [name for name in CORPORA if not any(args.data.glob(name))]:
        sys.exit(f"{args.data} lacks {', '.join(missing)}. Name the corpora in HEDGEAPP_DATA.")

    try:
        print("Running Medlock and Briscoe's experiments. They take minutes.", file=sys.stderr)
        weak = medlock.experiments(args.data)
        print("Running HedgeHunter's.", file=sys.stderr)
        supervised = hedgehunter.experiments(args.data)
    except InputError as error:
        sys.exit(str(error))
    print(results_page(weak, supervised).write(args.output).read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
