"""The `hedgeapp` command. Only the chosen command is imported, so that it starts fast."""

import argparse
import os
import sys
from importlib import import_module

from learner.errors import InputError

WITH_DATABASE = {
    "serve": "run the web server, the queue and the workers",
    "worker": "run one more RQ worker",
    "ingest": "import papers, and any labels they carry, into a project",
    "export": "write a project's sentences and labels",
    "backup": "copy the whole installation to one file",
    "restore": "bring an installation back from a backup",
}
WITHOUT_DATABASE = {
    "detect": "find hedges, their cues and their scopes",
    "train": "train a model and save it",
    "evaluate": "score a model against the labels in files",
    "simulate": "run the teaching loop with the files' labels as the curator",
    "agreement": "measure agreement in a table of labels",
}
COMMANDS = WITH_DATABASE | WITHOUT_DATABASE


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hedgeapp.settings")
    try:
        sys.exit(dispatch(sys.argv[1:]))
    except BrokenPipeError:
        # The reader (`head`, say) has enough. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except InputError as error:
        sys.exit(f"hedgeapp: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"hedgeapp: {place}{error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)


def dispatch(arguments: list[str]) -> int | None:
    if not arguments or arguments[0].startswith("-"):
        overview().parse_args(arguments or ["--help"])
    name, *rest = arguments
    if name not in COMMANDS:
        from hedgeapp.installation import run_django_command

        run_django_command(arguments)
        return None
    # `serve` sets Django up itself, once it has chosen the queue.
    if name in WITH_DATABASE and name != "serve":
        import django

        from hedgeapp.installation import prepare_database

        django.setup()
        prepare_database()
    command = import_module(f"hedgeapp.commands.{name}")
    parser = argparse.ArgumentParser(f"hedgeapp {name}", description=COMMANDS[name].capitalize())
    command.add_arguments(parser)
    return command.run(parser.parse_intermixed_args(rest))


def overview() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        "hedgeapp",
        description="Find, label and review hedging in scientific papers.",
        epilog="Django's own commands, such as changepassword and check, work too.",
    )
    parser.add_argument("--version", action="version", version=version("hedgeapp"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return parser
