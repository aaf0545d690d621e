import sys
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from annotation.models import Project
from hedgeapp.backups.restoring import read_manifest, restore
from hedgeapp.backups.writing import write_backup
from learner.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument(
        "--replace",
        action="store_true",
        help="replace the projects and accounts that are here, after backing them up",
    )


def run(args: Namespace) -> None:
    manifest = read_manifest(args.file)
    if Project.objects.exists() or User.objects.exists():
        if not args.replace:
            raise InputError(
                "this installation has projects or accounts; "
                "restore into an empty one, or add --replace"
            )
        safety = settings.HOME / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        write_backup(safety)
        print(f"What was here is backed up in {safety}", file=sys.stderr)
    restore(args.file, manifest)
    print(f"Restored {Project.objects.count()} project(s) from {args.file}", file=sys.stderr)
