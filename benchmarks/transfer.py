"""How fast `ingest` and `export` are, start-up and search index included, and their peak memory.

With TEST_DATABASE_URL set it runs on PostgreSQL, whose own processor time is not counted.
"""

import os
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from annotation.formats.writing import FORMATS
from benchmarks.data import DATA
from benchmarks.databases import scratch_database
from benchmarks.installation import Installation


class Timer:
    def __init__(self, installation: Installation) -> None:
        self.installation = installation

    def time(self, name: str, sentences: int | None, *arguments: object) -> int:
        """With no count given, it is the one that `ingest` reports."""
        installation = self.installation
        started = time.monotonic()
        with subprocess.Popen(
            installation.command(*arguments), env=installation.environment, stdout=subprocess.PIPE
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            said = process.communicate()[0].split()
        seconds = time.monotonic() - started
        assert status == 0, name
        sentences = sentences or int(said[3].replace(b",", b""))
        print(
            f"{name:34}{sentences:>10,} sentences{sentences / seconds:>9,.0f} a second"
            f"{sentences / (usage.ru_utime + usage.ru_stime):>9,.0f} a processor second"
            f"  peak {usage.ru_maxrss / 1024:.0f} MB",
            flush=True,
        )
        return sentences


def copies_of(exported: Path) -> Iterator[dict[str, str]]:
    """The same sentences over and over, each time under other papers' names."""
    for copy in range(100):
        with exported.open("rb") as lines:
            for record in map(orjson.loads, lines):
                yield {"doc": f"{record['doc']}/{copy}", "text": record["text"]}


def save(path: Path, records: Iterable[dict[str, str]]) -> Path:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in records)
    return path


def measure(timer: Timer, folder: Path, rows: int, archives: int) -> None:
    pool = sorted((DATA / "pool").glob("*.tar.xz"))[:archives]
    size = timer.time("import JATS in .tar.xz", None, "ingest", "pool", *pool)
    for format in FORMATS:
        target = folder / f"pool.{format}" if format in ("jsonl", "csv") else os.devnull
        timer.time(f"export {format}", size, "export", "pool", "--format", format, "-o", target)
    timer.time(
        "export the model's marks", size, "export", "pool", "--holds=model", "-o", os.devnull
    )
    timer.time("import its CSV export", None, "ingest", "csv", folder / "pool.csv")

    plain = save(folder / "plain.jsonl", islice(copies_of(folder / "pool.jsonl"), rows))
    timer.time("import rows", None, "ingest", "rows", plain)
    timer.time("export them", rows, "export", "rows", "-o", os.devnull)

    some = islice(copies_of(folder / "pool.jsonl"), min(rows, size))
    labelled = save(folder / "labelled.jsonl", (each | {"label": "nspec"} for each in some))
    count = timer.time("import labelled rows", None, "ingest", "labelled", labelled)
    timer.time("export them", count, "export", "labelled", "-o", os.devnull)
    timer.time(
        "add a second person's labels", count, "ingest", "labelled", labelled, "--annotator=b"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=400_000, help="default: %(default)s")
    parser.add_argument("--archives", type=int, default=4, help="how many of the pool's four")
    args = parser.parse_args()
    with TemporaryDirectory() as folder, scratch_database() as database:
        installation = Installation(Path(folder, "home"), DATABASE_URL=database)
        installation.run("migrate")
        measure(Timer(installation), Path(folder), args.rows, args.archives)


if __name__ == "__main__":
    main()
