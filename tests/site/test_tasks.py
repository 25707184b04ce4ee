"""Slow work in a real browser: the second worker, and the screens that wait for it."""

from urllib.parse import quote

from playwright.sync_api import expect

from gridcade._browser.task_worker import unpack
from tests.site.playing import (
    says,
    step,
    until,
    wait_for_entry,
    without_timer,
)
from tests.support.kernel_jobs import go_on_for_ever
from tests.support.puzzles import DEADLOCKS, hard_level
from tests.support.site_worker import STILL_PAGE, address_in, hide_favicon, order_for

# Stands in for page/bridge.js, so that the test can play the part of the game's runner.
BRIDGE = """
export const worker = new EventTarget();
export const on = (kind, handler) => ((window.handlers ??= {})[kind] = handler);
export const send = (...message) => window.heard(message);
"""
SCRIPT = "text/javascript"
TELL_AND_HEAR = """(messages) => new Promise((heard) => {
  window.heard = heard;
  for (const [kind, ...data] of messages) handlers[kind](...data);
})"""


def link_to(level):
    return "#level=" + quote(str(level).replace(" ", "-").replace("\n", "|"))


def press(page, keys, until):
    for key in keys.split():
        page.keyboard.press(key)
    says(page, until)


def test_one_worker_serves_a_cancelled_search_a_warning_a_check_hints_and_shorten(laptop):
    workers = []

    def before(page):
        page.on("worker", workers.append)
        page.add_init_script(without_timer(3000))  # A search must stop, however long that takes.

    page = laptop(link_to(hard_level()), before=before)
    press(page, "", until="To go: 15")
    press(page, "c y", until="positions")
    expect(page.locator("#mirror")).not_to_contain_text(" 0 positions")
    press(page, "Escape", until="Moves: 0")
    level, *_ = DEADLOCKS["two boxes share a wall with one goal"]
    wait_for_entry(page, 1)
    page.evaluate("(link) => { location.hash = link }", link_to(level))
    press(page, "", until="To go: 3")
    step(page, "ArrowUp")
    says(page, "too few goals for these boxes")
    press(page, "c y", until="It could last be won 1 push ago.")
    press(page, "Enter t", until="Hint: push the marked box")
    press(page, "t " * 20, until="Level solved!")
    page.get_by_role("button", name="Shorten").dispatch_event("click")
    press(page, "", until="Shorten it by moves")
    press(page, "Enter", until="No solution has fewer moves.")
    assert sum(worker.url.endswith("tasks.js") for worker in workers) == 1


def test_a_task_gives_way_or_is_ended_and_a_failed_start_is_told(laptop, visits, site_folder):
    def tell(*messages):
        return page.evaluate(TELL_AND_HEAR, messages)

    def run(listens):
        return tell(["task-run", order_for(go_on_for_ever, listens, language="pl")])

    page = laptop(STILL_PAGE, before=hide_favicon)
    page.route("**/bridge.js", lambda route: route.fulfill(body=BRIDGE, content_type=SCRIPT))
    script = address_in(site_folder, "page/tasks.js")
    page.evaluate("async (script) => (await import(script)).runTasks()", script)
    kind, progress = run(listens=True)
    assert (kind, unpack(progress)) == ("task-progress", "Anuluj")
    assert tell(["task-give-way"]) == ["task-stopped"]
    assert run(listens=False)[0] == "task-progress"
    assert tell(["task-cancel"]) == ["task-worker-lost", "ended"]
    page.context.route("**/kernels-*", lambda route: route.fulfill(body="This is no bundle."))
    assert run(listens=True) == ["task-worker-lost", "start"]
    until(page, lambda: any("DownloadError" in each for each in visits.complaints))
    assert "DownloadError" in visits.complaints.pop()
