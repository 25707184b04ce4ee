"""The built web site, served on loopback from a sub-path, and a real Chromium that visits it."""

from pathlib import Path

import pytest

from scripts.site.server import Handler, serving
from tests.support.chromium import LAPTOP, PHONE, Visits, chromium, skip_unless_required

BUILT = Path(__file__).parents[2] / "build" / "site"
SUB_PATH = "/games/gridcade/"
REQUIRED_BY = "GRIDCADE_TEST_SITE"


class StaticHost(Handler):
    """Serves files under `SUB_PATH` only, with no special headers."""

    def send_head(self):
        self.server.asked.append(self.path)
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()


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
    with serving(site_folder, StaticHost) as server:
        server.url, server.asked = server.url + SUB_PATH[1:], []
        yield server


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
