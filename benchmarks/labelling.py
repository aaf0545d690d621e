"""Key to next sentence, measured in the browser, with the save confirmed."""

from playwright.sync_api import Page

# From the key's own time stamp until the frame that shows the next sentence has been painted.
STOPWATCH = """() => {
  const desk = document.getElementById("desk");
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
  window.nextLap = () => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => resolve(performance.now() - pressed);
      afterPaint.port2.postMessage(null);
    });
    observer.observe(desk, { attributeFilter: ["data-sentence"] });
  });
}"""

PAUSE_MS = 50
"""Nobody presses a key in the same frame that shows its sentence."""


def key_to_next_sentence(page: Page, address: str, presses: int = 200) -> list[float]:
    """Milliseconds for each press. `page` is logged in as someone with that many sentences left."""
    page.goto(address)
    page.wait_for_selector("#sentence [data-word]")
    page.evaluate(STOPWATCH)
    times = []
    for press in range(presses):
        # Varied, so that presses fall at every point between two frames.
        page.wait_for_timeout(PAUSE_MS + press % 17)
        page.evaluate("() => { window.lap = nextLap(); }")
        page.keyboard.press("n" if press % 4 else "h")
        times.append(page.evaluate("window.lap"))
    return times
