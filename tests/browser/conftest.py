import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from benchmarks.labelling import QUIET
from tests.conftest import require_program


@pytest.fixture(scope="session")
def browser():
    chromium = require_program("chromium")
    expect.set_options(timeout=30_000)  # other tests keep both cores busy
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Opens pages, each as another visitor. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(base_url):
        context = browser.new_context(base_url=base_url, viewport={"width": 1366, "height": 768})
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", note_blocked)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page_of(database, live_server, client_of, new_page):
    """`page_of(member)` is a Chromium page logged in as that person."""

    def log_in(person):
        page = new_page(live_server.url)
        name = settings.SESSION_COOKIE_NAME
        session = client_of(person).cookies[name].value
        page.context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
        return page

    return log_in
