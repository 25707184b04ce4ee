"""The built site's worker for tasks, by itself in a real browser."""

from pathlib import Path

from gridcade._browser.task_worker import Order, pack, unpack
from tests.support import kernel_jobs

RUN = """([address, order]) => new Promise((done) => {
  window.worker ??= new Worker(address, { type: "module" });
  worker.onerror = () => done(["task-worker-lost", "start"]);
  worker.onmessage = ({ data }) => /began|progress/.test(data[0]) || done(data);
  worker.postMessage({ order, permit: URL.createObjectURL(new Blob()) });
})"""
STILL_PAGE = "licences.txt"  # Open this, so that the game itself does not start.


def hide_favicon(page):
    """The still page names no icon, so the browser would ask for one that is not there."""
    page.route("**/favicon.ico", lambda route: route.fulfill())


def address_in(folder, script):
    (file,) = folder.glob(f"*/{script}")
    return f"./{file.relative_to(folder).as_posix()}"


def order_for(job, *arguments, language="en"):
    files = {Path("kernel_jobs.py"): Path(kernel_jobs.__file__).read_bytes()}
    return pack(Order(f"kernel_jobs:{job.__name__}", pack(arguments), language, files))


def run_in_worker(page, folder, job, *arguments):
    """Return the answer of one of `kernel_jobs`. `folder` holds the site that `page` is on."""
    script = address_in(folder, "worker/tasks.js")
    kind, outcome = page.evaluate(RUN, [script, order_for(job, *arguments)])
    if kind != "task-done":
        raise RuntimeError(f"{kind}: {outcome}")
    answer, error = unpack(outcome)
    if error:
        raise error
    return answer
