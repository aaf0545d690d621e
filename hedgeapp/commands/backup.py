import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hedgeapp.backups.writing import write_backup
from learner.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")


def run(args: Namespace) -> None:
    if not args.file.parent.is_dir():
        raise InputError(f"{args.file.parent}: no such folder")
    if args.file.is_dir():
        raise InputError(f"{args.file}: is a folder; name a file in it")
    if args.file.exists() and not args.replace:
        raise InputError(f"{args.file}: exists already; choose another name, or add --replace")
    write_backup(args.file)
    print(f"Backed up to {args.file} ({args.file.stat().st_size / 1e6:,.1f} MB)", file=sys.stderr)
