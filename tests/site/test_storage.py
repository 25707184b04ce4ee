"""The player's data in a real browser: reloads, two tabs, files, backups and failing storage."""

import os

from playwright.sync_api import expect

from gridcade._shell.registry import open_store
from gridcade._store import backup_file

LINK = "#level=%23%23%23%23%23%23%23%23|%23%40---%24.%23|%23%23%23%23%23%23%23%23"
LEVELS = "Title: Mine\n\n#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#######\n"
# Whether the stored database holds some text.
HAS_STORED = """async (text) => {
  const asked = (ask) => new Promise((done) => (ask.onsuccess = () => done(ask.result)));
  const db = await asked(indexedDB.open(`gridcade ${location.pathname}`));
  const blocks = await asked(db.transaction("blocks").objectStore("blocks").getAll());
  db.close();
  return blocks.some((block) => new TextDecoder("latin1").decode(block).includes(text));
}"""


def activate(page, name):
    """Work a control as an assistive tool does, wherever it is drawn."""
    page.locator("#mirror button").filter(has_text=name).first.dispatch_event("click")


def until_stored(page, text):
    for _ in range(900):
        page.wait_for_timeout(50)
        if page.evaluate(HAS_STORED, text):
            return
    raise AssertionError(f"{text} was never stored")


def wait_for_entry(page, depth):
    """Wait until the history has caught up with the game, which has `depth` screens above home.

    Do so before a reload, `goto` or `go_back`. A test is quick enough to start one of those while
    the page's own step back is on its way, and then the browser drops one of the two.
    """
    page.wait_for_function("depth => history.state?.depth === depth", arg=depth)


def says(page, text):
    expect(page.locator("#mirror")).to_contain_text(text)


def drop(page, name, text):
    make = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(make, [name, text])


def test_play_goes_on_in_a_second_tab_and_after_that_is_killed(laptop, site):
    first = laptop(LINK)
    expect(first.get_by_role("application")).to_be_attached()
    first.keyboard.press("ArrowRight")
    second = first.context.new_page()
    second.goto(site.url)
    expect(first.get_by_role("dialog")).to_contain_text("open in another tab")
    activate(second, "Continue")
    expect(second.get_by_role("application")).to_be_attached()
    second.keyboard.press("ArrowRight")
    second.keyboard.press("ArrowRight")
    until_stored(second, "}rrr")
    second.close()
    activate(first, "Play here")
    activate(first, "Continue")
    expect(first.get_by_role("application")).to_be_attached()
    first.keyboard.press("ArrowRight")
    expect(first.get_by_role("dialog")).to_contain_text("4")
    until_stored(first, "rrrR")


def test_an_opened_file_stays_and_a_backup_holds_what_full_storage_could_not(
    laptop, site, tmp_path, home
):
    origin, tools = {"origin": site.url.split("/games")[0]}, []

    def limit_storage(page):  # Before the first write, as Chromium remembers how much room it has.
        page.add_init_script("delete Navigator.prototype.serviceWorker")  # Its cache takes room.
        tools.append(page.context.new_cdp_session(page))
        tools[0].send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 2_500_000})

    page = laptop(before=limit_storage)
    (tmp_path / "mine.sok").write_text(LEVELS)
    activate(page, "Sokoban")
    activate(page, "Levels")
    with page.expect_file_chooser() as asked:
        page.get_by_role("button", name="Open a file").press("Enter")
    asked.value.set_files(tmp_path / "mine.sok")
    until_stored(page, "/gridcade/files/mine.sok")
    page.reload()
    activate(page, "Sokoban")
    activate(page, "Levels")
    activate(page, "mine.sok")
    expect(page.get_by_role("heading")).to_have_text("Mine")

    drop(page, "large.sok", large := f"{LEVELS}\n; {os.urandom(3_000_000).hex()}")
    says(page, "storage is full")
    for _ in range(4):
        page.keyboard.press("Escape")
    activate(page, "Settings")
    with page.expect_download() as download:
        activate(page, "Make a backup")
    download.value.save_as(tmp_path / "backup.zip")
    backup = backup_file.read(str(tmp_path / "backup.zip"), open_store(home).versions)
    backup.db.close()
    assert backup.members["files/2/mine.sok"] == LEVELS.encode()
    assert "files/1/large.sok" in backup.members
    tools[0].send("Storage.overrideQuotaForOrigin", origin)
    says(page, "Saving works again")
    until_stored(page, large[500:540])
    until_stored(page, "/gridcade/files/large.sok")
