"""Key to next sentence, measured in the browser."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# From the key's own time stamp until the frame that shows the next sentence has been painted.
STOPWATCH = """([selector, drawsInFrame]) => {
  const shown = () => [...document.querySelectorAll(selector)].map((e) => e.textContent).join("");
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
  window.nextLap = () => new Promise((resolve) => {
    const before = shown();
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => resolve(performance.now() - pressed);
    const observer = new MutationObserver(() => {
      if (!shown() || shown() === before) return;
      observer.disconnect();
      if (drawsInFrame) afterPaint.port2.postMessage(null);
      else requestAnimationFrame(() => afterPaint.port2.postMessage(null));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""

SCRIPT_BYTES = """() => performance.getEntriesByType("resource")
  .filter((entry) => new URL(entry.name).pathname.endsWith(".js"))
  .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""

PAUSE_MS = 100
"""Nobody presses a key in the same frame that shows its sentence."""


@contextmanager
def chromium_page(site: str, cookies: dict[str, str]) -> Iterator[Page]:
    """It can reach nothing but this machine."""
    local_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, local_only])
        page = browser.new_page(base_url=site, viewport={"width": 1366, "height": 768})
        page.context.add_cookies(
            [{"name": name, "value": value, "url": site} for name, value in cookies.items()]
        )
        yield page


def key_to_next_sentence(
    page: Page,
    address: str,
    presses: int = 200,
    keys: tuple[str, ...] = ("h", "n", "n", "n"),
    passage: str = "#sentence, .neighbour",
    draws_in_frame: bool = True,
) -> list[float]:
    """Seconds for each press. `page` is logged in as someone with that many sentences left."""
    page.goto(address)
    page.wait_for_selector(passage, state="attached")
    page.wait_for_load_state("networkidle")
    page.evaluate(STOPWATCH, [passage, draws_in_frame])
    seconds = []
    for press in range(presses):
        # Varied, so that presses fall at every point between two frames.
        page.wait_for_timeout(PAUSE_MS + press % 17)
        page.evaluate("() => { window.lap = nextLap(); }")
        page.keyboard.press(keys[press % len(keys)])
        seconds.append(page.evaluate("window.lap") / 1000)
    return seconds


def script_megabytes(page: Page) -> float:
    """Unpacked."""
    return page.evaluate(SCRIPT_BYTES) / 1e6
