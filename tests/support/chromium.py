"""Fixtures for a real Chromium, which the tests of the guest's page and of the web site share."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TIMEOUT_MS = 60_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    # These would start more processes for each window, which take longer than most tests.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


def skip_unless_required(reason, variable):
    """Skip the test, or fail it where the environment variable says that it must run."""
    if os.environ.get(variable):
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium(required_by):
    """Keep it for one module only: while Playwright is up, no test can run an asyncio loop."""
    if not PROGRAM:
        skip_unless_required("needs chromium on PATH", required_by)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM, args=FLAGS)


class Visits:
    """Opens links, each in a new profile, and notes what the pages complain of and ask for."""

    def __init__(self, browser):
        self.complaints = []  # A test that causes one on purpose checks it, and clears the list.
        self.asked = []
        self._browser, self._contexts, self._places = browser, [], set()

    def open(self, link, before=None, **options):
        """`before` is given the page while it is still blank. `options` are Playwright's."""
        context = self._browser.new_context(**options)
        self._contexts.append(context)
        self._places.add(urlsplit(link).netloc)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", lambda message: self.complaints.append(message.text))
        context.on("weberror", lambda error: self.complaints.append(error.error.stack))
        context.on("request", lambda request: self.asked.append(request.url))
        page = context.new_page()
        page.on("websocket", lambda socket: self.asked.append(socket.url))
        if before:
            before(page)
        page.goto(link)
        return page

    def close(self):
        """Close the pages. None may have complained, or have asked for anything elsewhere."""
        for context in self._contexts:
            context.close()
        assert self.complaints == [], self.complaints
        places = {urlsplit(url.removeprefix("blob:")).netloc for url in self.asked}
        assert places == self._places, places
