import json
import zipfile

import pytest

from benchmarks.installation import Installation
from benchmarks.lab import Lab, write_made_up_papers

LOAD_THE_SAMPLE = """
from annotation.projects.sample import create_sample
create_sample(User.objects.create_user("first", password="imaginal disc 4711"))
"""


def contents(backup):
    """Every row and file, whatever the order of keys that the database keeps in JSON."""
    with zipfile.ZipFile(backup) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)]
            if name.startswith("tables/")
            else archive.read(name)
            for name in archive.namelist()
            if name != "backup.json"
        }


def test_a_laptop_project_moves_to_a_server_whole_and_back(installation, tmp_path):
    laptop = Installation(tmp_path / "laptop")
    laptop.python(LOAD_THE_SAMPLE)
    laptop.run("backup", tmp_path / "laptop.zip")
    installation.run("restore", tmp_path / "laptop.zip")
    installation.run("backup", tmp_path / "server.zip")

    saved = contents(tmp_path / "laptop.zip")
    assert contents(tmp_path / "server.zip") == saved
    assert any(name.endswith(".hedge") for name in saved)
    assert (tmp_path / "server.zip").stat().st_mode & 0o077 == 0
    # New rows get new ids.
    installation.run("ingest", "Sample project", write_made_up_papers(tmp_path / "new.jsonl", 5, 1))

    refusal = laptop.run("restore", tmp_path / "server.zip", check=False)
    assert (refusal.returncode, "--replace" in refusal.stderr) == (1, True)
    laptop.run("restore", tmp_path / "server.zip", "--replace")
    assert contents(next(laptop.home.glob("before-restore-*.zip"))) == saved


def test_a_backup_taken_while_people_label_is_consistent(installation, tmp_path):
    installation.run("ingest", "Lab", write_made_up_papers(tmp_path / "a.jsonl", 2000, 1))
    lab = Lab(installation, people=2, test_papers=10)
    lab.start_labelling(pause=0.02)
    lab.start_import(write_made_up_papers(tmp_path / "b.jsonl", 10_000, 2))
    earlier = {label for each in lab.annotators for label in each.confirmed}
    installation.run("backup", tmp_path / "live.zip")
    lab.stop_labelling()

    lab.installation = Installation(tmp_path / "copy")
    lab.installation.run("restore", tmp_path / "live.zip")
    for annotator in lab.annotators:
        annotator.confirmed = list(earlier)
    audit = lab.audit()
    assert (audit.lost, audit.half_papers) == (0, 0)


def cut_short(data):
    return data[:-200]


def overwritten_in_one_place(data):
    place = data.index(b"backup.json") + 50
    return data[:place] + b"?!" + data[place + 2 :]


@pytest.mark.parametrize("damage", [cut_short, overwritten_in_one_place])
def test_a_damaged_backup_replaces_nothing(tmp_path, damage):
    laptop, backup = Installation(tmp_path / "laptop"), tmp_path / "backup.zip"
    laptop.run("backup", backup)
    backup.write_bytes(damage(backup.read_bytes()))
    refusal = laptop.run("restore", backup, "--replace", check=False)
    assert refusal.stderr == f"hedgeapp: {backup}: not a Hedgeapp backup, or a damaged one\n"


def test_a_backup_never_overwrites_a_file_unasked(tmp_path):
    (tmp_path / "notes").write_text("Mine")
    assert (
        Installation(tmp_path / "laptop").run("backup", tmp_path / "notes", check=False).returncode
    )
    assert (tmp_path / "notes").read_text() == "Mine"


def test_sqlite_is_copied_before_it_is_migrated(tmp_path):
    laptop = Installation(tmp_path / "laptop")
    laptop.run("migrate", "sessions", "zero")
    assert not list(laptop.home.glob("before-upgrade-*"))
    laptop.python("pass")
    assert len(list(laptop.home.glob("before-upgrade-*.sqlite3"))) == 1
