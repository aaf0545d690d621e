"""doccano, the fastest rival, with its own defaults: SQLite, gunicorn and a Celery worker."""

import io
import json
import os
import sqlite3
import subprocess
import venv
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.installation import PASSWORD, Visitor, free_port, wait_for
from benchmarks.labelling import chromium_page, key_to_next_sentence, script_megabytes
from benchmarks.speed import tasks
from benchmarks.timing import Figure, timed

REQUIREMENTS = ["doccano==1.8.*", "marshmallow<4", "setuptools<80", "numpy<2"]
PROJECT = "/v1/projects/1"
KIND = "DocumentClassification"
WEB_WORKERS = 2 * (os.cpu_count() or 1) + 1


class Doccano:
    def __init__(self, environment: Path, home: Path) -> None:
        self.programs = environment / "bin"
        self.code = next(environment.glob("lib/*/site-packages/backend"))
        self.database = home / "db.sqlite3"
        self.port = free_port()
        self.visitor = Visitor(self.port)
        self.variables = {
            "PATH": os.environ["PATH"],
            "STANDALONE": "True",
            "DJANGO_SETTINGS_MODULE": "config.settings.production",
            "DOCCANO_HOME": str(home),
            "DATABASE_URL": f"sqlite:///{self.database}",
            "MEDIA_ROOT": str(home / "media"),
        }
        for command in (["init"], ["createuser", "--password", PASSWORD]):
            program = self.programs / "doccano"
            subprocess.run([program, *command], env=self.variables, check=True, capture_output=True)

    @contextmanager
    def running(self, program: str, *arguments: str) -> Iterator[None]:
        command = [str(self.programs / program), *arguments]
        with (
            self.database.with_name(f"{program}.log").open("a") as log,
            subprocess.Popen(command, env=self.variables, stdout=log, stderr=log) as process,
        ):
            try:
                yield
            finally:
                process.terminate()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Its own `webserver` command would listen on every address."""
        options = f"--bind=127.0.0.1:{self.port}", f"--workers={WEB_WORKERS}", "--timeout=300"
        with self.running("gunicorn", *options, f"--chdir={self.code}", "config.wsgi"):
            wait_for(self.answers, pause=0.01)
            yield

    def answers(self) -> bool:
        with suppress(ConnectionError):
            return self.visitor.get("/auth").status == 200
        return False

    def get(self, path: str, **query: object) -> Any:
        answer = self.visitor.get(path, **query)
        assert answer.status == 200, answer.text
        return json.loads(answer.body)

    def post(self, path: str, **fields: object) -> Any:
        answer = self.visitor.request("POST", path, json.dumps(fields).encode(), "application/json")
        assert answer.status < 300, answer.text
        return json.loads(answer.body)

    def run_task(self, path: str, **fields: object) -> str:
        task = self.post(path, **fields)["task_id"]
        wait_for(lambda: self.get(f"/v1/tasks/status/{task}")["ready"], 1200, tasks.POLL)
        return task

    def create_project(self) -> None:
        self.post("/v1/auth/login/", username="admin", password=PASSWORD)
        self.visitor.headers["X-CSRFToken"] = self.visitor.cookies["csrftoken"]
        kind = {"project_type": KIND, "resourcetype": "TextClassificationProject"}
        self.post("/v1/projects", name="Benchmark", description="Hedges", **kind)
        self.post(f"{PROJECT}/category-types", text="hedged", suffix_key="h")


def installed(environment: Path) -> Path:
    if not (environment / "bin/doccano").exists():
        venv.create(environment, with_pip=True)
        subprocess.run([environment / "bin/pip", "install", "--quiet", *REQUIREMENTS], check=True)
    return environment


def time_doccano(folder: Path, rows: Path, sentences: int) -> Iterator[Figure]:
    with TemporaryDirectory(dir=folder) as home, ExitStack() as running:
        doccano = Doccano(installed(folder / "doccano"), Path(home))
        start = Figure(tasks.START)
        for _ in range(3):
            running.close()
            start.seconds += timed(
                start.name, lambda: running.enter_context(doccano.serving())
            ).seconds
        yield start
        running.enter_context(doccano.running("doccano", "task"))
        doccano.create_project()
        # An empty export shows that the worker is ready.
        doccano.run_task(f"{PROJECT}/download", format="JSONL")
        yield from time_transfer(doccano, rows, sentences)
        yield from time_labelling(doccano)
        yield from time_lists(doccano, sentences)


def time_transfer(doccano: Doccano, rows: Path, sentences: int) -> Iterator[Figure]:
    def upload() -> None:
        upload_id = doccano.visitor.upload("/v1/fp/process/", rows, "filepond").text
        doccano.run_task(f"{PROJECT}/upload", format="JSONL", task=KIND, uploadIds=[upload_id])

    def download() -> None:
        task = doccano.run_task(f"{PROJECT}/download", format="JSONL")
        body = doccano.visitor.get(f"{PROJECT}/download", taskId=task).body
        assert zipfile.ZipFile(io.BytesIO(body)).read("admin.jsonl").count(b"\n") == sentences

    yield timed(tasks.IMPORT, upload, sentences=sentences, memory=True)
    yield timed(tasks.EXPORT, download, sentences=sentences, memory=True)


def time_labelling(doccano: Doccano) -> Iterator[Figure]:
    places, example = count(1), f"{PROJECT}/examples/1"

    def save_and_next() -> None:
        """The label, then the next sentence and its labels. Marking it as checked is left out."""
        nonlocal example
        doccano.post(f"{example}/categories", label=1)
        [found] = doccano.get(f"{PROJECT}/examples", limit=1, offset=next(places))["results"]
        example = f"{PROJECT}/examples/{found['id']}"
        doccano.get(f"{example}/categories")

    yield timed(tasks.SAVE, save_and_next, tasks.REPEATS)
    with chromium_page(f"http://127.0.0.1:{doccano.port}", doccano.visitor.cookies) as page:
        # Only the key that moves on, with no label saved.
        seconds = key_to_next_sentence(
            page,
            "/projects/1/text-classification?page=1",
            tasks.REPEATS,
            keys=("ArrowRight",),
            passage=".highlight",
            draws_in_frame=False,
        )
        scripts = script_megabytes(page)
    yield Figure(tasks.KEY, seconds)
    yield Figure(tasks.SCRIPTS, megabytes=scripts)


def time_lists(doccano: Doccano, sentences: int) -> Iterator[Figure]:
    # Its import takes no scores.
    with closing(sqlite3.connect(doccano.database)) as database, database:
        database.execute("UPDATE examples_example SET score = abs(random() % 1000000) / 1e6")

    def time_page(name: str, queries: Iterator[dict[str, object]]) -> Figure:
        return timed(name, lambda: doccano.get(f"{PROJECT}/examples", **next(queries)), 20)

    for name, depth in tasks.DEPTHS.items():
        places = count(int(depth * sentences), 5)
        pages = ({"ordering": "-score", "limit": 25, "offset": place} for place in places)
        yield time_page(tasks.SORTED.format(name), pages)
    yield time_page(tasks.SEARCH, ({"q": gene, "limit": tasks.HITS} for gene in cycle(tasks.GENES)))
