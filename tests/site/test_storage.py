"""The player's data in a real browser: reloads, two tabs, files, backups and failing storage."""

import os

from playwright.sync_api import expect

from gridcade._shell.registry import open_store
from gridcade._store import backup_file
from tests.site.playing import (
    HAS_STORED,
    activate,
    says,
    step,
    until_stored,
    wait_for_entry,
)

LINK = "#level=%23%23%23%23%23%23%23%23|%23%40---%24.%23|%23%23%23%23%23%23%23%23"
LEVELS = "Title: Mine\n\n#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#######\n"


def drop(page, name, text):
    make = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(make, [name, text])


def test_play_goes_on_in_a_second_tab_and_after_that_is_killed(laptop, site):
    first = laptop(LINK)
    says(first, "Moves: 0")
    step(first, "ArrowRight")
    says(first, "Moves: 1")
    second = first.context.new_page()
    second.goto(site.url)
    expect(first.get_by_role("dialog")).to_contain_text("open in another tab")
    activate(second, "Continue")
    expect(second.get_by_role("application")).to_be_attached()
    step(second, "ArrowRight")
    step(second, "ArrowRight")
    until_stored(second, "}rrr")
    second.close()
    activate(first, "Play here")
    says(first, "Moves: 3")
    step(first, "ArrowRight")
    expect(first.get_by_role("dialog")).to_contain_text("4 moves")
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
    expect(page).to_have_title("Mine – gridcade")
    wait_for_entry(page, 3)
    page.reload()
    activate(page, "Sokoban")
    activate(page, "Levels")
    activate(page, "Mine")
    expect(page.get_by_role("heading")).to_have_text("Mine")

    drop(page, "large.sok", large := f"{LEVELS}\n; {os.urandom(3_000_000).hex()}")
    says(page, "storage is full. It keeps your progress")
    until_stored(page, "/gridcade/files/large.sok")  # Its place in the list of collections.
    assert not page.evaluate(HAS_STORED, large[3_000_100:3_000_140])
    assert page.evaluate("navigator.storage.estimate()")["usage"] < 1_000_000
    for _ in range(4):
        page.keyboard.press("Escape")
    expect(page).to_have_title("gridcade")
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
    until_stored(page, large[3_000_100:3_000_140])
