"""Files as version 0.1.0 stored them. They are never remade: every later version must open them.

The home folder and the backup hold the sample project, whose labels are model-labelled.
"""

import json
import shutil
from pathlib import Path

import pytest

from benchmarks.installation import PASSWORD, Installation, Visitor
from learner.model import load_model

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text())
PAGES = ["", "agreement/1/", "seeds/clean/", "runs/1/", "review/", "read/1/", "overview/"]


def check_sample(installation):
    exported = installation.run("export", "Sample project").stdout.splitlines()
    labels = [record["label"] for record in map(json.loads, exported)]
    assert {str(label): labels.count(label) for label in labels} == EXPECTED["labels"]

    installation.serve("--workers", 0)
    visitor = Visitor(installation.port)
    visitor.get("/login/")
    visitor.post("/login/", username="first", password=PASSWORD)
    assert [page for page in PAGES if visitor.get(f"/projects/1/{page}").status != 200] == []
    assert "as a receptor" in visitor.get("/projects/1/search/", term="Quillon", second="trap").text


def test_the_first_database_opens(tmp_path):
    shutil.unpack_archive(HERE / "home.tar.xz", tmp_path)
    with Installation(tmp_path) as installation:
        check_sample(installation)


def test_the_first_backup_restores(installation):
    installation.run("restore", HERE / "backup.zip")
    check_sample(installation)


@pytest.mark.parametrize("kind", EXPECTED["scores"])
def test_the_first_models_give_the_same_scores(kind):
    found = load_model(HERE / f"{kind}.hedge").detect(EXPECTED["sentences"])
    assert [each.score for each in found] == pytest.approx(EXPECTED["scores"][kind], abs=1e-5)
