import signal
import socket

import psutil
import pytest

from benchmarks.installation import Visitor, wait_for
from tests.conftest import require_program


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_server(installation, how):
    require_program("redis-server")
    installation.serve("--workers", 1)
    assert "RQ workers, over a private redis-server" in installation.log.read_text()
    wait_for(lambda: len(installation.children("hedgeapp worker")) == 2)
    wait_for(lambda: Visitor(installation.port).get("/health/").status == 200)
    children = installation.children()

    installation.stop(how)

    wait_for(lambda: not any(map(is_alive, children)), seconds=10)
    assert "Traceback" not in installation.log.read_text()


def test_a_bare_machine_runs_jobs_without_rq_and_says_so(installation, tmp_path):
    installation.environment["PATH"] = str(tmp_path)
    (tmp_path / "paper.txt").write_text("Dpp may bind Tkv. It is secreted.")
    installation.run("ingest", "Wings", tmp_path / "paper.txt")
    installation.serve("--workers", 1)
    assert "without RQ" in installation.log.read_text()
    assert "no account yet" in Visitor(installation.port).get("/").text

    manager = installation.first_account()
    wait_for(lambda: "Dpp may bind Tkv." in manager.get("/projects/1/review/").text)
    assert "without RQ" in manager.get("/projects/1/jobs/").text

    children = installation.children()
    installation.stop()
    wait_for(lambda: not any(map(is_alive, children)), seconds=10)
    assert "Traceback" not in installation.log.read_text()


def test_a_port_in_use_is_named(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        done = installation.run("serve", "--port", installation.port, check=False)
    assert done.returncode == 1
    assert f"cannot listen on 127.0.0.1:{installation.port}" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_deployment_check_is_clean_behind_tls(installation):
    installation.environment["HEDGEAPP_URL"] = "https://hedges.example.org"
    done = installation.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in done.stdout


def test_the_migrations_match_the_models(installation):
    assert "No changes" in installation.run("makemigrations", "--check", "--dry-run").stdout
