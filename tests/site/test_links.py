"""Links in a real browser: copied on a laptop, and opened on a phone."""

from urllib.parse import unquote

from playwright.sync_api import expect

from tests.site.playing import (
    started,
    until,
    wait_for_entry,
)
from tests.site.test_play import stroke, tap

HALL = "#level=%23%23%23%23%23|%23%40%24.%23|%23%23%23%23%23"


def test_a_copied_link_opens_into_play_and_a_broken_one_stays_text(laptop, phone, site):
    page = laptop(HALL, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("application").wait_for()
    page.keyboard.press("Tab")
    for name in ("Copy and paste", "Copy a link to the level"):
        page.get_by_text(name).dispatch_event("click")
    expect(page.get_by_role("dialog", name="Copied to the clipboard")).to_be_attached()
    until(page, lambda: page.evaluate("navigator.clipboard.readText()") == site.url + HALL)
    assert unquote(page.url) == unquote(site.url + HALL)

    page = started(phone(HALL))
    page.get_by_role("application").wait_for()
    stroke(page, (40, 130), (140, 130))
    expect(page.get_by_role("dialog", name="Level solved!")).to_contain_text("1 move, 1 push")
    wait_for_entry(page, 2)
    page.goto(f"{site.url}#level=<img src=x>")
    expect(page.get_by_role("dialog", name="Cannot open this link")).to_contain_text("'<'")
    tap(page, "OK")
    expect(page.get_by_role("dialog", name="Level solved!")).to_be_attached()
