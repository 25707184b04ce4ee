"""The built web site, served on loopback from a sub-path, and a real Chromium that visits it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.chromium import LAPTOP, PHONE, Visits, chromium, skip_unless_required

BUILT = Path(__file__).parents[2] / "build" / "site"
SUB_PATH = "/games/gridcade/"
REQUIRED_BY = "GRIDCADE_TEST_SITE"


class StaticHost(SimpleHTTPRequestHandler):
    """Serves files under `SUB_PATH` only, with no special headers."""

    def send_head(self):
        self.server.asked.append(self.path)
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()

    def log_message(self, *details):
        pass


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.long)


@pytest.fixture(scope="module")
def browser():
    if not (BUILT / "index.html").exists():
        skip_unless_required("needs the site: run `make site`", REQUIRED_BY)
    with chromium(REQUIRED_BY) as started:
        yield started


@pytest.fixture
def site_folder():
    """A module whose tests change the site's files overrides this with a copy."""
    return BUILT


@pytest.fixture
def site(site_folder):
    """The server. `url` is the site's address, and `asked` lists the paths that were fetched."""
    host = partial(StaticHost, directory=site_folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), host) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}{SUB_PATH}", []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def visits(browser, site):
    visits = Visits(browser)
    yield visits
    visits.close()


@pytest.fixture
def phone(visits, site):
    """Opens the site on a new phone, as in `phone("#daily", locale="pl")`."""
    return lambda link="", **options: visits.open(site.url + link, **PHONE | options)


@pytest.fixture
def laptop(visits, site):
    return lambda link="", **options: visits.open(site.url + link, **LAPTOP | options)
