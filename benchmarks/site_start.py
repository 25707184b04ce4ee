"""The web site's start in Chromium: a first visit's bytes, and the time to the first move.

Run `make site` first. Bare Pyodide is the npm package as it comes, started in a worker. Both have
a warm cache on disk, and both are timed by the page's own clock from the start of the navigation.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))
from scripts.site.server import Handler, serving  # noqa: E402
from tests.support.chromium import FLAGS, PHONE  # noqa: E402

FOLDERS = {"site": ROOT / "build" / "site", "bare": ROOT / "site" / "node_modules" / "pyodide"}
BARE = {
    "/bare/index.html": b"""<script>new Worker("worker.js", { type: "module" }).onmessage =
        () => { window.times = { ready: performance.now() } }</script>""",
    "/bare/worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"))""",
}
LEVEL = "#level=%23%23%23%23%23%23%23|%23%40-%24-.%23|%23%23%23%23%23%23%23"
# Presses Right as soon as the game shows, and notes when the page tells of the new position.
PLAYER = """
const isLevel = Boolean(location.hash);
let ready, before;
new MutationObserver(() => {
  const live = [...document.querySelectorAll("#mirror [role=status]")];
  const said = live.map((region) => region.textContent).join();
  if (window.times || !document.querySelector("#loader[hidden]")) return;
  if (!ready) {
    [ready, before] = [performance.now(), said];
    if (!isLevel) window.times = { ready };
    else for (const kind of ["keydown", "keyup"])
      dispatchEvent(new KeyboardEvent(kind, { code: "ArrowRight" }));
  } else if (said !== before) window.times = { ready, moved: performance.now() };
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


class Host(Handler):
    """A static host that counts what it sends, and holds back all but pages until it is open."""

    cache_control = "max-age=600"  # As on GitHub Pages.

    def do_GET(self):  # noqa: N802 - the name that http.server calls
        path = self.path.partition("?")[0]
        path += "index.html" * path.endswith("/")
        if not path.endswith(".html"):
            self.server.is_open.wait()
        folder, _, name = path[1:].partition("/")
        if folder not in FOLDERS:
            return self.send_error(404)
        body = BARE.get(path) or (FOLDERS[folder] / name).read_bytes()
        self.server.sent.append((path, body))
        return self.send_bytes(path, body)


@contextmanager
def host():
    with serving(ROOT / "build", Host) as server:
        server.sent, server.is_open = [], threading.Event()
        yield server


def report_bytes(name, sent):
    plain = sum(len(body) for _, body in sent)
    packed = sum(min(len(body), len(gzip.compress(body, 6))) for _, body in sent)
    print(f"{name:<26}{plain / 1000:>8,.0f} KB, or {packed / 1000:,.0f} KB if the host compresses")


def first_visit(page, server):
    page.goto(f"{server.url}site/", wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    page.get_by_role("progressbar").wait_for()
    report_bytes("To the first picture", server.sent)
    server.is_open.set()
    page.wait_for_function("() => navigator.serviceWorker.controller")
    started = [path for path, _ in server.sent].index("/site/service-worker.js")
    report_bytes("Until play", server.sent[:started])
    report_bytes("Later, in the background", server.sent[started:])


def times_of(page, address):
    page.goto("about:blank")
    page.wait_for_timeout(300)  # The last page's workers take a moment to end.
    page.goto(address)
    return page.wait_for_function("() => window.times", polling=250).json_value()


def warm_starts(page, url, runs):
    starts = {
        "Bare Pyodide": (f"{url}bare/", "ready"),
        "The home screen": (f"{url}site/", "ready"),
        "A level's first move": (f"{url}site/{LEVEL}", "moved"),
    }
    seconds = {name: [] for name in starts}
    for run in range(-2, runs):  # Chromium keeps compiled code only after a few visits.
        for name, (address, event) in starts.items():
            times = times_of(page, address)
            if run >= 0:
                seconds[name].append(times[event] / 1000)
    bare = statistics.median(seconds["Bare Pyodide"])
    for name, times in seconds.items():
        median, spread = statistics.median(times), f"{min(times):.2f} to {max(times):.2f}"
        print(f"{name:<26}{median:>8.2f} s ({spread}), {median / bare:.2f} times bare Pyodide")


def main(runs=7):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with host() as server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch_persistent_context(
            folder, executable_path=program, args=FLAGS, **PHONE
        )
        browser.set_default_timeout(120_000)
        browser.add_init_script(PLAYER)
        first_visit(browser.pages[0], server)
        warm_starts(browser.pages[0], server.url, int(runs))
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
