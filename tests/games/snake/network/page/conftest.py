"""A real Chromium at a phone's size, and a host on loopback whose moves the test makes."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from gridcade._games.snake.network.protocol import limits

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
TIMEOUT_MS = 60_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    # These would start more processes for each window, which take longer than most tests.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


# Not for the whole run: while Playwright is up, no other test could run an asyncio loop.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        if os.environ.get("GRIDCADE_TEST_BROWSER"):
            pytest.fail("chromium is not on PATH")
        pytest.skip("needs chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def phone(browser):
    """Opens a link. After the test, no page may have complained or asked for anything elsewhere."""
    contexts, complaints, places, asked = [], [], set(), []

    def open_link(link, **options):
        context = browser.new_context(**PHONE | options)
        contexts.append(context)
        places.add(urlsplit(link).netloc)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", lambda message: complaints.append(message.text))
        context.on("weberror", lambda error: complaints.append(error.error.stack))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.on("websocket", lambda socket: asked.append(socket.url))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert complaints == []
    assert {urlsplit(url).netloc for url in asked} == places


@pytest.fixture
def still_host(hosting, monkeypatch):
    """Its rounds wait in their countdown, and `host.move()` makes one move."""
    monkeypatch.setattr(limits, "COUNTDOWN", 3600)

    def start(*args, **options):
        # Playwright has its own loop running on this thread.
        with ThreadPoolExecutor() as thread:
            host = thread.submit(hosting, *args, **options).result()
        rounds = host._room.rounds
        host.move = lambda: host._call(lambda: rounds._move(rounds.current))
        return host

    return start
