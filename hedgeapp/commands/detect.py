import argparse
import os
import sys
from collections.abc import Iterable, Iterator

from annotation.formats.parsed import BadFile, ParsedPaper
from annotation.formats.reading import read_paths
from annotation.formats.writing import FORMATS, write
from annotation.reading.detecting import detected
from annotation.reading.terminal import write_text
from hedgeapp.assets import ASSETS
from hedgeapp.commands.options import add_read_options, read_options
from learner.cues.starter import load_starter
from learner.errors import InputError
from learner.model import Model, load_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a file, folder or archive; - is standard input"
    )
    parser.add_argument("--model", metavar="FILE", help="a saved model (default: the starter)")
    parser.add_argument(
        "--format",
        choices=["text", "html", *FORMATS],
        help="default: text in a terminal, jsonl anywhere else",
    )
    parser.add_argument("--no-scopes", action="store_true", help="labels and cues only: faster")
    add_read_options(parser, labels=False)


def run(args: argparse.Namespace) -> int:
    if not args.paths and sys.stdin.isatty():
        raise InputError("name a file to read, or pipe some text in")
    model = load_model(args.model) if args.model else load_starter()
    bad_files: list[BadFile] = []
    found = read_paths(args.paths or ["-"], read_options(args))
    papers = detected(model, readable(found, bad_files), scopes=not args.no_scopes)
    for chunk in written(papers, args.format, model):
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()
    return 1 if bad_files else 0


def readable(found: Iterable[ParsedPaper | BadFile], bad: list[BadFile]) -> Iterator[ParsedPaper]:
    for each in found:
        if isinstance(each, BadFile):
            print(f"hedgeapp: {each}", file=sys.stderr)
            bad.append(each)
        else:
            yield each


def written(papers: Iterable[ParsedPaper], format: str | None, model: Model) -> Iterator[bytes]:
    in_terminal = sys.stdout.isatty()
    format = format or ("text" if in_terminal else "jsonl")
    if format == "text":
        wanted = in_terminal or bool(os.environ.get("FORCE_COLOR"))
        return write_text(papers, colour=wanted and not os.environ.get("NO_COLOR"))
    if format == "html":
        # Imported here, since Django's templates take longer to load than a paper to read.
        from annotation.reading.standalone import write_html

        return write_html(papers, ASSETS, model.credit)
    return write(format, papers)
