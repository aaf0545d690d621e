"""Runs the commands and the Python that the manual shows, and follows its links."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from annotation.formats.examples import read_examples
from annotation.formats.reading import read_papers
from annotation.formats.writing import write
from tests.conftest import require_program
from tests.made_up import corpus, write_records
from tests.sample_files import FILES

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def commands(page):
    """Those that call `hedgeapp` itself. The encoder needs an extra, and a download."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    ours = [line for line in lines if re.search(r"(^|\| )hedgeapp ", line)]
    return [line for line in ours if "encoder" not in line]


@pytest.fixture
def folder(tmp_path):
    """Holds a made-up file for each that the manual names."""
    folder = tmp_path / "work"
    (folder / "papers").mkdir(parents=True)
    labelled = corpus(cues=["may", "might", "is likely to"])
    write_records(folder / "labelled.jsonl", labelled)
    write_records(folder / "papers" / "pool.jsonl", labelled)
    write_records(folder / "test.jsonl", corpus("adult"))
    write_records(folder / "other-papers.jsonl", corpus("pupal"))
    marked = b"".join(write("conll", read_papers([folder / "labelled.jsonl"])))
    for name in ("abstracts.xml", "labelled.xml"):
        (folder / name).write_bytes(marked)
    unseen = write("conll", read_papers([folder / "test.jsonl"]))
    (folder / "full_papers.xml").write_bytes(b"".join(unseen))
    (folder / "paper.xml").write_bytes(FILES["jats.xml"])
    (folder / "labels.csv").write_text("text,annotator,label\nIt may.,a,spec\nIt may.,b,spec\n")
    return folder


def shell(script, folder, installation):
    path = f"{Path(sys.executable).parent}:{installation.environment['PATH']}"
    environment = installation.environment | {"PATH": path}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_run(page, folder, installation):
    installation.environment["HEDGEAPP_URL"] = "https://hedges.example.org"
    shell("\n".join(commands(page)), folder, installation)


@pytest.mark.parametrize(
    "page", [each for each in PAGES if blocks(each, "python")], ids=lambda page: page.name
)
def test_the_python_runs(page, folder, monkeypatch):
    monkeypatch.chdir(folder)
    examples = read_examples([folder / "labelled.jsonl"])
    texts = [example.text for example in examples]
    names = {
        "sentences": texts,
        "texts": texts,
        "labels": [example.hedged for example in examples],
        "hedges": [example.hedges for example in examples],
    }
    for block in blocks(page, "python"):
        exec(block, names)


def test_the_api_calls_succeed(folder, installation):
    require_program("curl")
    installation.run("ingest", "Wing discs", folder / "paper.xml")
    installation.serve("--workers", 0)
    installation.first_account()
    installation.environment["TOKEN"] = installation.python(
        "from annotation.api.access import create_token as new; print(new(User.objects.get(), 'a'))"
    )
    script = "".join(blocks(ROOT / "docs" / "api.md", "sh")).replace(
        ":8000", f":{installation.port}"
    )
    shell(script.replace("curl ", "curl --fail --noproxy '*' "), folder, installation)
    assert "Dpp may bind Tkv." in (folder / "labels.csv").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]
