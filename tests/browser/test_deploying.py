"""Runs the service commands and the proxy configuration that docs/deploying.md gives."""

import re
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks.installation import free_port, wait_for
from benchmarks.lab import write_made_up_papers
from tests.browser.walking import sign_up
from tests.conftest import require_program

GUIDE = (Path(__file__).parents[2] / "docs" / "deploying.md").read_text()


def service_command(word, instance):
    line = next(line for line in re.findall(r"ExecStart=(.*)", GUIDE) if f"hedgeapp {word}" in line)
    line = line.replace("/opt/hedgeapp/bin/hedgeapp", f"{sys.executable} -m hedgeapp")
    return shlex.split(line.replace("%i", str(instance)).replace("%%", "%").replace("$$", "$"))


def proxy_configuration(folder, public_port, web_ports):
    site = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{public_port}")
    site = site.replace(":8001;", f":{web_ports[0]};").replace(":8002;", f":{web_ports[1]};")
    site = site.replace("/etc/ssl/hedgeapp", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{whole} http {{ access_log off; {scratch} {site} }}")
    return folder / "nginx.conf"


@pytest.fixture
def start(installation):
    with ExitStack() as running, installation.log.open("w") as log:

        def start_process(command):
            environment = installation.environment
            process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
            running.enter_context(process)
            running.callback(process.send_signal, signal.SIGKILL)

        yield start_process


def test_a_team_installation_works_behind_nginx_with_tls(installation, start, browser, tmp_path):
    nginx, redis, openssl = map(require_program, ["nginx", "redis-server", "openssl"])
    public, queue, *web_ports = (free_port() for _ in range(4))
    address = f"https://localhost:{public}"
    installation.environment |= {"HEDGEAPP_URL": address, "REDIS_URL": f"redis://127.0.0.1:{queue}"}
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem"
    subprocess.run([openssl, *certify.split(), "-out", "certificate.pem"], cwd=tmp_path, check=True)

    start([redis, "--port", str(queue), "--bind", "127.0.0.1", "--save", ""])
    for port in web_ports:
        start(service_command("serve", port))
    for name in ("long-1", "short-1"):
        start(service_command("worker", name))
    start([nginx, "-e", "stderr", "-c", proxy_configuration(tmp_path, public, web_ports)])
    wait_for(lambda: installation.log.read_text().count("first account at") == 2)

    with browser.new_context(ignore_https_errors=True, base_url=address) as context:
        page = sign_up(context.new_page(), installation.first_account_link(), "manager")
        installation.run("ingest", "Lab", write_made_up_papers(tmp_path / "a.jsonl", 20, 1))
        page.goto("/projects/1/review/")
        page.locator("#sentence").wait_for()

        assert all(cookie["secure"] for cookie in context.cookies())
        health = page.goto("/health/")
        assert health.json() == {"database": True, "queue": True}
        assert "max-age" in health.headers["strict-transport-security"]
