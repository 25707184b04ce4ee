"""The web site's frames in Chromium beside the window's, both at 1280x720, and a still page's.

Run `make site` first. The arguments are the scenes, and FRAMES in the environment is how many to
time. A frame is timed from its input until it is painted and handed over, with no GPU in either.
"""

import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))
from scripts.site.server import Handler, serving  # noqa: E402
from tests.support.chromium import FLAGS, LAPTOP, PROGRAM  # noqa: E402
from tests.support.xvfb import Xvfb  # noqa: E402

SCENES = "fill", "wrap", "sokoban", "sokoban-whole"
FRAMES = int(os.environ.get("FRAMES", 1500))
STILL_SECONDS = 3

# Put before the worker's script. A message sent during a frame arrives once it has been painted.
STOPWATCH = """
self.times = [];
self.timers = 0;
{
  const [request, setTimer, line] = [requestAnimationFrame, setTimeout, new MessageChannel()];
  line.port1.onmessage = ({ data: [start, script] }) => {
    times.push([performance.now() - start, script]);
    if (times.length === self.wanted) self.done(times);
  };
  self.requestAnimationFrame = (draw) => request(() => {
    const start = performance.now();
    draw();
    line.port2.postMessage([start, performance.now() - start]);
  });
  self.setTimeout = (...details) => (timers++, setTimer(...details));
}
"""
OPEN = """
import gc, sys, types
from gridcade._browser.loop import Session

for name, source in sources.items():
    sys.modules[name] = module = types.ModuleType(name)
    exec(source, vars(module))
session = next(each for each in gc.get_objects() if type(each) is Session)
screen, act = sys.modules["scenes"].scene(session.app.context, scene)
session.app.open(screen)

def update(real_update=session.update):
    act(session)
    session.stale = True
    real_update()
    assert session.app.frame().dialog is None
    return 0

session.update = update
"""
PLAY = """([code, names, frames]) => new Promise((done) => {
  python.runPython(code, { globals: python.toPy(names) });
  Object.assign(self, { times: [], wanted: frames, done });
  dispatchEvent(new MessageEvent("message", { data: '["repaint"]' }));
})"""


class Host(Handler):
    """Serves the site, with a stopwatch in the game's worker and its Python within reach."""

    def do_GET(self):  # noqa: N802 - the name that http.server calls
        if not self.path.endswith("worker/game.js"):
            return super().do_GET()
        script = Path(self.translate_path(self.path)).read_text()
        script = re.sub(r"\bpython(?=\.pyimport)", "(self.python = python)", script)
        return self.send_bytes(self.path, (STOPWATCH + script).encode())


def open_site(browser, address):
    """Return a new page on which the game has started, and its worker."""
    page = browser.new_page(**LAPTOP, service_workers="block")
    page.on("pageerror", lambda error: sys.exit(error.stack))
    page.goto(address)
    page.locator("#mirror h1").wait_for()
    return page, next(worker for worker in page.workers if "game.js" in worker.url)


def site_frames(browser, address, scene):
    """Return the milliseconds of each frame: in all, and before the browser paints it."""
    page, worker = open_site(browser, address)
    sources = {name: (HERE / f"{name}.py").read_text() for name in ("tour", "scenes")}
    times = worker.evaluate(PLAY, [OPEN, {"sources": sources, "scene": scene}, FRAMES])
    page.close()
    return zip(*times, strict=True)


def window_median(scene):
    with Xvfb() as x:
        x.env |= {"SDL_AUDIODRIVER": "dummy", "FRAMES": str(FRAMES)}
        run = x.start(sys.executable, str(HERE / "window_frames.py"), scene, stdout=subprocess.PIPE)
        return float(re.search(rb"median ([\d.]+)", run.communicate()[0])[1])


def still(browser, address):
    """Count the frames and timers on a level's screen, some time after a move."""
    page, worker = open_site(browser, address + "#level=%23%23%23%23%23%23|%23@-$.%23|" + "%23" * 6)
    page.get_by_role("application").wait_for()
    page.keyboard.press("ArrowRight")
    page.wait_for_timeout(1000 * STILL_SECONDS)
    assert worker.evaluate("times.splice(0).length") > 0
    worker.evaluate("timers = 0")
    page.wait_for_timeout(1000 * STILL_SECONDS)
    return worker.evaluate("[times.length, timers]")


def main():
    with serving(HERE.parent / "build" / "site", Host) as server, sync_playwright() as playwright:
        address = server.url
        browser = playwright.chromium.launch(executable_path=PROGRAM, args=FLAGS)
        for scene in sys.argv[1:] or SCENES:
            window = window_median(scene)
            whole, script = site_frames(browser, address, scene)
            site, most = statistics.median(whole), statistics.quantiles(whole, n=100)[-1]
            print(
                f"{scene:<14} window {window:.1f} ms, site {site:.1f} ms ({site / window:.2f}x),",
                f"of which script {statistics.median(script):.1f} ms; 99% {most:.1f} ms",
            )
        if not sys.argv[1:]:
            frames, timers = still(browser, address)
            print(f"still for {STILL_SECONDS} s: {frames} frames, {timers} timers")


if __name__ == "__main__":
    main()
