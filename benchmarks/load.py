"""Fifty annotators each save a label a second, on loopback, while imports and learning run."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.databases import scratch_database
from benchmarks.installation import Installation
from benchmarks.lab import Lab, write_made_up_papers

IMPORT_SENTENCES = 100_000


def keep_jobs_running(lab: Lab, files: list[Path], seconds: float) -> tuple[int, int]:
    """Start another import or run whenever there is none. Returns how many of each."""
    imports = runs = 0
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        titles = [job["title"] for job in lab.jobs("queued", "running")]
        if imports < len(files) and not any(title.startswith("Import") for title in titles):
            lab.start_import(files[imports])
            imports += 1
        if not any(title.startswith("Train") for title in titles):
            lab.start_run()
            runs += 1
        time.sleep(1)
    return imports, runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database() as database,
        Installation(Path(folder), DATABASE_URL=database) as installation,
    ):
        first, *files = [
            write_made_up_papers(Path(folder, f"{seed}.jsonl"), IMPORT_SENTENCES, seed)
            for seed in range(2 + args.seconds // 10)
        ]
        installation.run("ingest", "Lab", first)
        lab = Lab(installation, args.people, test_papers=5)
        lab.draw_seeds()
        lab.start_labelling(pause=1)
        imports, runs = keep_jobs_running(lab, files, args.seconds)
        lab.stop_labelling()
        failed = lab.jobs("failed")
        installation.stop()
        audit = lab.audit()

    times = np.concatenate([annotator.seconds for annotator in lab.annotators]) * 1000
    errors = [error for annotator in lab.annotators for error in annotator.errors]
    print(f"{'PostgreSQL' if database else 'SQLite'}: {len(times):,} saves by {args.people} people")
    print(f"beside {imports} imports of {IMPORT_SENTENCES:,} sentences and {runs} learning runs")
    print(
        "median {:.0f} ms, p95 {:.0f} ms, slowest {:.0f} ms".format(
            *np.percentile(times, [50, 95, 100])
        )
    )
    print(f"{len(errors)} errors, {len(failed)} failed jobs")
    print(f"{audit.lost} labels lost, {audit.doubled} doubled")
    print(*set(errors), *failed, sep="\n")


if __name__ == "__main__":
    main()
