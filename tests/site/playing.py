"""Ways to work the site and to wait for it, which hold however slow and busy the machine is."""

import re
import time

from playwright.sync_api import expect

from tests.support.chromium import TIMEOUT_MS

# Whether the stored database holds some text.
HAS_STORED = """async (text) => {
  const asked = (ask) => new Promise((done) => (ask.onsuccess = () => done(ask.result)));
  const db = await asked(indexedDB.open(`gridcade ${location.pathname}`));
  const blocks = await asked(db.transaction("blocks").objectStore("blocks").getAll());
  db.close();
  return blocks.some((block) => new TextDecoder("latin1").decode(block).includes(text));
}"""
PRESS_AND_RELEASE = """(code) => ["keydown", "keyup"].forEach((type) =>
  document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true })))"""
STOP_CLOCK = "() => { const now = performance.now(); performance.now = () => now; }"


def until(page, condition):
    """Wait for a condition. Meanwhile Playwright takes in what the browser tells it."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        page.wait_for_timeout(50)


def until_stored(page, text):
    until(page, lambda: page.evaluate(HAS_STORED, text))


def started(page):
    """Wait until the loading screen has gone. It takes any finger or click till then."""
    expect(page.locator("#loader")).to_be_hidden()
    return page


def says(page, text):
    expect(page.locator("#mirror")).to_contain_text(text)


def wait_for_entry(page, depth):
    """Wait until the history has caught up with the game, which has `depth` screens above home.

    Do so before a reload, `goto` or `go_back`. A test is quick enough to start one of those while
    the page's own step back is on its way, and then the browser drops one of the two.
    """
    page.wait_for_function("depth => history.state?.depth === depth", arg=depth)


def activate(page, name):
    """Work the button whose name starts so, as an assistive tool does, wherever it is drawn."""
    buttons = page.locator("#mirror button").filter(has_text=re.compile(f"^{re.escape(name)}"))
    buttons.first.dispatch_event("click")


def step(page, code):
    """Press an arrow key. Playwright's `press` may hold it for so long that it repeats."""
    page.evaluate(PRESS_AND_RELEASE, code)


def game_worker(page):
    return [worker for worker in page.workers if worker.url.endswith("game.js")][-1]


def without_timer(milliseconds):
    """A script for the page, after which a time limit of this length never runs out."""
    return f"""{{
      const real = setTimeout;
      setTimeout = (call, ms, ...rest) => (ms === {milliseconds} ? 0 : real(call, ms, ...rest));
    }}"""
