"""A real Chromium at a phone's size, and a host on loopback whose moves the test makes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gridcade._games.snake.network.protocol import limits
from tests.support.chromium import PHONE, Visits, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium(required_by="GRIDCADE_TEST_BROWSER") as started:
        yield started


@pytest.fixture
def phone(browser):
    visits = Visits(browser)
    yield lambda link, **options: visits.open(link, **PHONE | options)
    visits.close()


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
