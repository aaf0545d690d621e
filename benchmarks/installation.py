"""A real installation in a folder, driven from outside as its operator and its users would."""

import http.client
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import lxml.html
import psutil

PASSWORD = "imaginal disc 4711"
OURS = ("HEDGEAPP_", "DJANGO_")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition: Callable[[], Any], seconds: float = 120, pause: float = 0.05) -> Any:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(pause)
    return found


class Installation:
    def __init__(self, home: Path, **environment: str) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home / "serve.log"
        self.server: subprocess.Popen[bytes] | None = None
        own = {"HEDGEAPP_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
        self.environment = inherited | own | environment

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def command(self, *arguments: object) -> list[str]:
        return [sys.executable, "-m", "hedgeapp", *map(str, arguments)]

    def run(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            self.command(*arguments), env=self.environment, capture_output=True, text=True
        )
        if check and done.returncode:
            raise RuntimeError(done.stderr)
        return done

    def python(self, code: str) -> str:
        """Run code with Django set up and the models imported. Returns what it prints."""
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    def serve(self, *options: object) -> None:
        with self.log.open("w") as log:
            command = self.command("serve", "--port", self.port, *options)
            self.server = subprocess.Popen(command, env=self.environment, stderr=log)
        server = self.server
        wait_for(lambda: "is running" in self.log.read_text() or server.poll(), pause=0.01)
        if server.poll():
            raise RuntimeError(self.log.read_text())

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        if self.server:
            self.server.send_signal(how)
            self.server.wait(60)
            self.server = None

    def children(self, containing: str = "") -> list[psutil.Process]:
        assert self.server
        found = []
        for child in psutil.Process(self.server.pid).children(recursive=True):
            try:
                if containing in " ".join(child.cmdline()):
                    found.append(child)
            except psutil.Error:
                continue
        return found

    def first_account_link(self) -> str:
        return re.findall(r"first account at (\S+)", self.log.read_text())[0]

    def first_account(self, name: str = "manager") -> "Visitor":
        visitor = Visitor(self.port)
        visitor.sign_up(self.first_account_link(), name)
        return visitor


class Answer(NamedTuple):
    status: int
    body: bytes
    location: str

    @property
    def text(self) -> str:
        return self.body.decode()


class Visitor:
    """A browser without the rendering: cookies and one kept connection, on loopback."""

    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)
        self.cookies = cookies or {}
        self.headers: dict[str, str] = {}

    def get(self, path: str, **query: object) -> Answer:
        return self.request("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path: str, **fields: object) -> Answer:
        body = urlencode(fields, doseq=True).encode()
        return self.request("POST", path, body, "application/x-www-form-urlencoded")

    def submit(self, path: str, **changes: object) -> Answer:
        """Send the page's main form as it stands, and check that it is taken."""
        page = lxml.html.fromstring(self.get(path).body)
        form = page.xpath("//main//form[@method='post'][.//button[contains(@class, 'primary')]]")[0]
        fields: dict[str, list[str]] = {}
        for name, value in form.form_values():
            fields.setdefault(name, []).append(value)
        answer = self.post(form.action or path, **{**fields, **changes})
        assert answer.status == 302, answer.text
        return answer

    def upload(self, path: str, file: Path, field: str = "files") -> Answer:
        edge = uuid4().hex
        head = f'--{edge}\r\nContent-Disposition: form-data; name="{field}"; filename="{file.name}"'
        body = f"{head}\r\n\r\n".encode() + file.read_bytes() + f"\r\n--{edge}--\r\n".encode()
        return self.request("POST", path, body, f"multipart/form-data; boundary={edge}")

    def request(self, method: str, path: str, body: bytes | None = None, kind: str = "") -> Answer:
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("hedgeapp_csrf", ""),
            **({"Content-Type": kind} if kind else {}),
            **self.headers,
        }
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return Answer(response.status, content, response.headers.get("Location", ""))

    def sign_up(self, link: str, name: str) -> None:
        path = urlsplit(link).path
        self.get(path)
        answer = self.post(path, username=name, password1=PASSWORD, password2=PASSWORD)
        assert answer.status == 302, answer.text
