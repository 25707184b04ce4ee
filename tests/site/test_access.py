"""The site as assistive tools, a phone's keyboard and the browser's Back button meet it."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.site.playing import (
    STOP_CLOCK,
    game_worker,
    says,
    step,
    until_stored,
    wait_for_entry,
    without_timer,
)

LEVEL = "#level=%23%23%23%23%23%23|%23%40-%24.%23|%23%23%23%23%23%23"
# Closes a screen just as the page starts to leave, and tells the test when that has been shown.
CLOSE_WHILE_LEAVING = """() => addEventListener("beforeunload", () => {
  new MutationObserver((_, observer) => {
    observer.disconnect();
    setTimeout(() => fetch("closed"));
  }).observe(document.querySelector("title"), { childList: true });
  dispatchEvent(new KeyboardEvent("keydown", { code: "Escape" }));
})"""


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}")).first


def test_each_way_of_pressing_acts_once_and_a_field_takes_any_text(phone):
    page = phone(reduced_motion="reduce")
    button(page, "Settings").tap()
    expect(button(page, "Reduced motion")).to_have_text("Reduced motion, yes")
    theme = button(page, "Theme")
    presses = (
        theme.tap,
        theme.click,
        lambda: theme.dispatch_event("click"),  # As a screen reader does.
        lambda: page.keyboard.press("Enter"),
        lambda: page.keyboard.press("Space"),
    )
    for press, then in zip(presses, ["colour-blind", "high contrast", "default"] * 2, strict=False):
        press()
        expect(theme).to_have_text(f"Theme, {then}")
        expect(theme).to_be_focused()

    page.evaluate(without_timer(2000) + "0")  # How long the keyboard is held up.
    button(page, "Your name, Player").tap()
    page.keyboard.type("q")  # At once, while the keyboard is held up for the field.
    expect(page.get_by_role("dialog").get_by_role("textbox", name="Your name")).to_be_focused()
    page.keyboard.type(" wx")
    page.keyboard.press("Backspace")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "ang", "selectionStart": 3, "selectionEnd": 3})
    ime.send("Input.insertText", {"text": "王"})
    page.keyboard.press("Home")
    page.keyboard.insert_text("Ż")
    page.keyboard.press("Enter")
    expect(button(page, "Your name")).to_have_text("Your name, Żq w王")
    expect(theme).to_have_text("Theme, high contrast")


def test_back_closes_one_screen_at_a_time_and_then_leaves(phone, site):
    page = phone(locale="pl-PL", timezone_id="Pacific/Kiritimati")
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    for _ in range(2):
        button(page, "Ustawienia").tap()
        button(page, "Twoje imię").tap()
        wait_for_entry(page, 2)
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page).to_have_title("Ustawienia – gridcade")
        page.keyboard.press("Escape")
        wait_for_entry(page, 0)
    assert page.evaluate("history.length") == 4  # With the blank page before the site.
    page.go_forward()
    wait_for_entry(page, 0)

    began = datetime.now(UTC)
    page.goto(site.url + "#daily")
    shown = page.get_by_text(re.compile(r"\d{4}-\d\d-\d\d")).text_content()
    assert any(f"{time:%Y-%m-%d}" in shown for time in (began, datetime.now(UTC)))
    wait_for_entry(page, 1)
    page.go_back()
    expect(page).to_have_title("gridcade")
    expect(page).to_have_url(site.url)
    page.go_forward()  # To the entry that named the daily, which must not open again.
    wait_for_entry(page, 0)
    page.goto(site.url + LEVEL)
    expect(page.get_by_role("application")).to_be_focused()
    step(page, "ArrowRight")
    says(page, "Ruchy: 1")
    until_stored(page, "}r")
    wait_for_entry(page, 1)
    page.reload()
    says(page, "Ruchy: 1")
    step(page, "ArrowRight")
    expect(page.get_by_role("dialog")).to_contain_text("2 ruchy, 1 pchnięcie")
    wait_for_entry(page, 2)

    page.keyboard.press("Escape")
    expect(page).to_have_url(site.url)
    wait_for_entry(page, 0)
    button(page, "Ustawienia").tap()
    wait_for_entry(page, 1)
    page.reload()
    expect(button(page, "Ustawienia")).to_be_attached()
    wait_for_entry(page, 0)
    page.go_back()
    assert page.url == "about:blank"


@pytest.mark.parametrize("way", ["reload", "another page"])
def test_a_screen_that_closes_does_not_stop_the_page_from_leaving(laptop, site, way):
    page = laptop(before=lambda p: p.add_init_script("delete Navigator.prototype.serviceWorker"))
    button(page, "Settings").click()
    wait_for_entry(page, 1)
    expect(page).to_have_title("Settings – gridcade")
    address, held = site.url if way == "reload" else site.url + "elsewhere", []

    def answer_at_last(route):
        route.fulfill()
        held.pop().fulfill(content_type="text/html", body='<link rel="icon" href="data:,">Gone')

    page.route(address, lambda route: held.append(route))
    page.route("**/closed", answer_at_last)
    page.evaluate(CLOSE_WHILE_LEAVING)
    page.reload() if way == "reload" else page.goto(address)
    expect(page.locator("body")).to_have_text("Gone")


def test_back_gets_out_of_a_game_that_keeps_asking(laptop):
    page = laptop()
    button(page, "Snake").click()
    says(page, "Daily")
    button(page, "Play").click()
    expect(page.get_by_role("application")).to_be_focused()
    game_worker(page).evaluate(STOP_CLOCK)  # Or on a slow machine the snake would crash.
    step(page, "ArrowUp")
    page.keyboard.press("p")
    expect(page.get_by_role("dialog", name="Paused")).to_be_attached()
    wait_for_entry(page, 3)
    page.keyboard.press("Enter")
    wait_for_entry(page, 2)
    page.go_back()
    expect(page.get_by_role("dialog", name="Quit this game?")).to_be_attached()
    page.go_back()
    expect(page.get_by_role("dialog", name="Quit this game?")).to_have_count(0)
    page.go_back()
    assert page.url == "about:blank"
