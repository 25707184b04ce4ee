"""The course in a real browser: the students' worker, and a whole lesson in the code editor."""

from binascii import a2b_base64
from pathlib import Path

from playwright.sync_api import expect

from gridcade._browser.task_worker import Order, pack
from gridcade._ui.tasks.plain_data import unpack_plain
from gridcade.lessons._lesson import all_lessons
from tests.site.playing import activate, says, step, until_stored, wait_for_entry, without_timer
from tests.site.test_tasks import BRIDGE, SCRIPT, TELL_AND_HEAR
from tests.support.site_worker import STILL_PAGE, address_in, hide_favicon

JOB = b"""
def evaluate(channel, source):
    exec(source, names := {"channel": channel})
    return names.get("answer")
"""
WAYS_OUT = """indexedDB caches navigator fetch XMLHttpRequest WebSocket EventSource importScripts
Worker BroadcastChannel FontFace fonts postMessage setTimeout eval"""


def test_the_students_worker_is_cut_off_and_outlasts_what_they_do(laptop, visits, site_folder):
    def run(source):
        order = Order("job:evaluate", pack((source,)), "en", {Path("job.py"): JOB})
        kind, text = page.evaluate(TELL_AND_HEAR, [["apart-run", pack(order)]])
        return unpack_plain(a2b_base64(text)) if kind != "apart-worker-lost" else text

    page = laptop(STILL_PAGE, before=hide_favicon)
    page.route("**/bridge.js", lambda route: route.fulfill(body=BRIDGE, content_type=SCRIPT))
    script = address_in(site_folder, "page/tasks.js")
    page.evaluate("async (script) => (await import(script)).runTasks()", script)
    look = f"import js, statistics\nanswer = [n for n in {WAYS_OUT.split()} if hasattr(js, n)]"
    assert run(look) == ([], None)
    read = "from gridcade._core.encoding import decode\nanswer = decode('Склад змеи'.encode())"
    assert run(read) == ("Склад змеи", None)
    assert run("import js\nanswer = str(js.isNaN.constructor('1'))") == ("1", None)
    assert run("channel._post('key', 'esc')\nanswer = 1") == (1, None)
    assert run("try: [0] * 200_000_000\nexcept MemoryError: answer = 1") == (1, None)
    assert run("class Node:\n def __repr__(self): return repr(self)\nrepr(Node())") == "fault"
    page.clock.install()
    assert run("channel.report(1)\nwhile True: pass") == 1
    page.evaluate("() => { window.heard = (message) => { window.last = message } }")
    page.clock.fast_forward(10_000)
    assert page.evaluate("window.last") == ["apart-worker-lost", "silence"]
    assert any("call stack" in each for each in visits.complaints)
    visits.complaints.clear()


def test_a_student_does_a_whole_lesson_and_plays_its_game(laptop):
    def check(text):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        keys.press("Control+a")
        keys.press("Control+v")
        keys.press("Control+Enter")

    def be_patient(page):  # A busy machine may take longer over a check than a student's would.
        page.add_init_script(without_timer(10_000))

    lesson, page = all_lessons()[0], laptop(before=be_patient, permissions=["clipboard-write"])
    answer, keys = lesson.source("answer"), page.keyboard
    editor, wrong_line = page.get_by_role("textbox"), page.locator("#editor .wrong")
    activate(page, "Learn")
    activate(page, f"1. {lesson.title}")
    expect(editor).to_be_focused()
    says(page, "leave the editor")
    keys.type("x, y = xs[0], ys[0]\nif direction == “right”:\nreturn x + 1, why")
    keys.press("Control+Enter")
    says(page, "does not know the name why")
    assert wrong_line.text_content() == "        return x + 1, why"
    keys.press("Control+Backspace")
    keys.type("y\n")
    keys.press("Shift+Tab")
    keys.type("while x == x: y = y")
    keys.press("Control+Enter")
    expect(wrong_line).to_contain_text("while x == x")

    keys.type(" + unchecked")
    until_stored(page, "y + unchecked")
    wait_for_entry(page, 2)
    page.reload()
    expect(editor).to_be_focused()
    expect(editor).to_contain_text('if direction == "right":')
    expect(wrong_line).to_contain_text("y + unchecked")
    check(answer.replace("if not ate:", "if ate:", 1))
    says(page, f"2. {lesson.steps[1].title}: does not pass")
    check(answer)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_attached()

    keys.press("Escape")
    expect(page.locator("#mirror")).not_to_contain_text("leave the editor")
    keys.press("Tab")
    expect(page.locator("#mirror button:focus")).to_be_attached()
    activate(page, "File")
    expect(editor).to_be_hidden()
    with page.expect_download() as download:
        activate(page, "Download this lesson")
    assert download.value.suggested_filename == lesson.file_name
    assert download.value.path().read_text("utf-8") == answer

    page.get_by_role("button", name="Play", exact=True).dispatch_event("click")
    says(page, "not ranked")
    step(page, "ArrowUp")
    expect(page.get_by_role("dialog")).to_contain_text("Game over")
