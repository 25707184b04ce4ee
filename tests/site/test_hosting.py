"""The site's start, its copy for playing offline and its updates."""

import gzip
import shutil

import pytest
from playwright.sync_api import expect

from tests.site.conftest import BUILT, SUB_PATH
from tests.site.playing import (
    game_worker,
    started,
    until,
    without_timer,
)

HAS_COPY = "() => navigator.serviceWorker.controller"
# In a worker, as the game is. It also reads a file that needs chardet, which comes on demand.
IMPORT_EVERYTHING = """async () => {
  const { loadPython } = await import(new URL("python.js", location).href);
  return (await loadPython()).runPython(`
import importlib, pathlib, gridcade
from gridcade._core.encoding import decode
folder = pathlib.Path(gridcade.__file__).parent
for file in folder.rglob("*.pyc"):
    name = ".".join(file.relative_to(folder.parent).with_suffix("").parts)
    importlib.import_module(name.removesuffix(".__init__"))
import tomlkit, wcwidth
wcwidth.clip(decode("Склад у старой мельницы".encode("cp1251")), 0, 14)`);
}"""


@pytest.fixture
def site_folder(browser, tmp_path):
    return shutil.copytree(BUILT, tmp_path / "site")


def version_of(page):
    return page.locator("script[src]").get_attribute("src").partition("/")[0]


def update(folder, version):
    """Turn the site into another version of itself, as publishing a new build does."""
    (old,) = folder.glob("v-*")
    for file in folder / "index.html", folder / "service-worker.js", old / "files.json":
        file.write_text(file.read_text("utf-8").replace(old.name, version), "utf-8")
    return old.rename(folder / version)


def caches_of(page):
    return sorted(page.evaluate("caches.keys()"))


def test_a_first_visit_is_small_and_leaves_all_that_is_needed_offline(phone, site, site_folder):
    # The solver starts once the game is idle for 5 s, as it may seem to be while it slowly starts.
    page = started(phone(locale="pl", before=lambda p: p.add_init_script(without_timer(5000))))
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    page.wait_for_function(HAS_COPY)
    early = site.asked[: site.asked.index(f"{SUB_PATH}service-worker.js")]
    sizes = [
        (site_folder / (path[len(SUB_PATH) :] or "index.html")).stat().st_size for path in early
    ]
    assert (sizes[0] < 100_000, sum(sizes) < 9_000_000) == (True, True)
    assert [path for path in early if any(n in path for n in ("kernels", "chardet", "/ru-"))] == []
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    shutil.rmtree(site_folder)
    page.context.set_offline(True)
    page.goto(f"{site.url}index.html?from=a-friend")
    expect(started(page).get_by_role("button", name="Ustawienia")).to_be_attached()
    assert game_worker(page).evaluate(IMPORT_EVERYTHING) == "Склад у старой"


def test_an_update_comes_whole_and_spares_the_other_sites(laptop, visits, site, site_folder):
    shutil.copytree(BUILT, site_folder / "other")
    page = started(laptop("other/"))
    page.wait_for_function(HAS_COPY)
    page.goto(site.url)
    page.wait_for_function(HAS_COPY)
    old = version_of(page)
    other = f"gridcade {site.url}other/ {old}"
    install = """async () => {
      const worker = (await (await navigator.serviceWorker.ready).update()).installing;
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => { worker.onstatechange = resolve });
      return worker.state;
    }"""

    script = update(site_folder, "v-new") / "worker" / "tasks.js"
    aside = script.rename(script.with_suffix(".late"))
    assert page.evaluate(install) == "redundant"
    assert old in page.evaluate("async () => (await fetch('./')).text()")
    aside.rename(script)
    assert page.evaluate(install) == "activated"
    assert page.evaluate(f"async () => (await fetch('{old}/worker/tasks.js')).ok")  # It is open.

    page.reload()
    assert version_of(started(page)) == "v-new"
    until(page, lambda: len(caches_of(page)) <= 2)
    assert caches_of(page) == [f"gridcade {site.url} v-new", other]
    visits.complaints[:] = [each for each in visits.complaints if "404" not in each]


def test_with_no_service_worker_an_outdated_page_gets_the_new_one(
    laptop, visits, site, site_folder
):
    def update_once_the_page_has_come(route):
        update(site_folder, "v-new")
        route.continue_()

    def before(page):
        page.add_init_script("delete Navigator.prototype.serviceWorker")  # As on plain HTTP.
        page.route("**/page/main.js", update_once_the_page_has_come, times=1)

    page = laptop(before=before)
    expect(page.locator("script[src^='v-new']")).to_be_attached()
    started(page)
    until(page, lambda: any("/bundles/chardet-" in path for path in site.asked))
    visits.complaints[:] = [each for each in visits.complaints if "404" not in each]


def test_a_browser_that_cannot_start_says_why(phone, visits, site, site_folder):
    def alert(page):
        return expect(page.get_by_role("alert"))

    expect(phone(java_script_enabled=False).locator("noscript [lang=ru]")).to_be_visible()
    page = phone(locale="zh-CN", before=lambda p: p.add_init_script("delete window.WebAssembly"))
    alert(page).to_contain_text("此浏览器无法运行")
    page = phone(locale="ru", before=lambda p: p.add_init_script("delete window.Worker"))
    alert(page).to_contain_text("В этом браузере")
    page = visits.open((site_folder / "index.html").as_uri())
    alert(page).to_contain_text("cannot start from a file")

    (runtime,) = site_folder.glob("bundles/runtime-*")
    whole = runtime.read_bytes()
    runtime.write_bytes(gzip.compress(gzip.decompress(whole).replace(b"\0asm\1", b"\0asm\2"), 1))
    page = phone()  # As if this browser were too old for this WebAssembly.
    alert(page).to_contain_text("could not start")
    expect(page.locator("#loader-detail")).to_contain_text("WebAssembly")
    runtime.write_bytes(whole[:100_000])
    page = phone(locale="pl")
    alert(page).to_contain_text("Nie udało się pobrać")
    runtime.write_bytes(whole)
    page.get_by_role("button", name="Spróbuj ponownie").press("Enter")
    started(page)
    visits.complaints.clear()
