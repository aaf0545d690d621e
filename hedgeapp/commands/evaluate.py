"""`hedgeapp evaluate`: a model's figures against the labels in files."""

import argparse
import json
import sys
from typing import Any

from annotation.runs.reports import ratios
from hedgeapp.commands.options import add_read_options, examples_in
from learner.cues.starter import load_starter
from learner.evaluation import SCHEMES, Evaluation, evaluate
from learner.model import load_model

TITLES = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "break_even_point": "Break-even point",
}
MARK_TITLES = {"words": "Cue words", "cues": "Exact cues", "scopes": "Exact scopes"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or archives")
    parser.add_argument("--model", metavar="FILE", help="by default, the starter model")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON, unrounded")
    parser.add_argument("--scheme", choices=SCHEMES, help="what the labels take to make a hedge")
    add_read_options(parser)


def run(args: argparse.Namespace) -> None:
    model = load_model(args.model) if args.model else load_starter()
    result = evaluate(model, examples_in(args.paths, args), args.scheme or "")
    print(json.dumps(as_json(result), indent=2) if args.json else as_text(result))
    for note in result.notes:
        print(note, file=sys.stderr)


def as_json(result: Evaluation) -> dict[str, Any]:
    figures = {name: getattr(result.figures, name) for name in TITLES}
    marks = {name: getattr(result.marks, name, None) for name in MARK_TITLES}
    return {
        "sentences": result.sentences,
        "hedged": result.hedged,
        **{name: figure.value for name, figure in figures.items()},
        "intervals": {name: figure.interval for name, figure in figures.items()},
        "resampled": result.figures.resampled,
        **{name: scores and ratios(scores) for name, scores in marks.items()},
        "papers_left_out": result.overlap.papers,
        "sentences_left_out": int(result.overlap.seen.sum()),
        "notes": result.notes,
    }


def as_text(result: Evaluation) -> str:
    lines = [f"Sentences: {result.sentences:,}, of which {result.hedged:,} hedged", ""]
    for name, title in TITLES.items():
        value, bounds = getattr(result.figures, name)
        spread = f"  ({bounds.low:.3f} to {bounds.high:.3f})" if bounds else ""
        lines.append(f"{title:<18}{value:.3f}{spread}")
    lines.append(f"In brackets: 95% bootstrap intervals over {result.figures.resampled}.")

    if result.marks:
        lines += ["", f"{'':<18}Precision  Recall  F1"]
        for title, scores in zip(MARK_TITLES.values(), result.marks, strict=True):
            if scores:
                lines.append(
                    f"{title:<18}{scores.precision:<11.3f}{scores.recall:<8.3f}{scores.f1:.3f}"
                )
    return "\n".join(lines)
