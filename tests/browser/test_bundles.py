import re
import shutil
import sys

import pytest

from gridcade._browser import bundles
from gridcade._core import language
from gridcade._core.errors import GridcadeError
from gridcade.lessons._lesson import BUNDLED
from scripts.site import modules
from scripts.site.__main__ import SITE, write
from scripts.site.bundles import lessons_in


def test_a_package_is_fetched_when_it_is_imported_and_again_after_a_failure(monkeypatch, tmp_path):
    arrivals = [False, True]

    def install(name):
        if has_come := arrivals.pop(0):
            (tmp_path / f"{name}.py").write_text("ANSWER = 42")
        return has_come

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, bundles.LaterBundles(["late"], install)])
    with pytest.raises(ModuleNotFoundError):
        __import__("never")
    with pytest.raises(GridcadeError, match="could not be downloaded"):
        __import__("late")
    assert __import__("late").ANSWER == 42
    del sys.modules["late"]


def test_a_language_that_does_not_arrive_is_told_of(monkeypatch):
    asked, told = [], []
    later = bundles.LaterBundles(["pl", "ru"], lambda code: asked.append(code) or code == "pl")
    monkeypatch.setattr(language, "fetch_catalog", later.fetch_catalog)
    monkeypatch.setattr(bundles, "tell", told.append)
    for code in "pl", "en", "pl", "en", "ru":
        language.use_language(code)
    assert (asked, len(told)) == (["pl", "ru"], 1)


def test_the_loading_screen_has_every_message_in_every_language():
    tables = re.findall(
        r"(?ms)^    (\w\w): \{(.*?)^    \}", (SITE / "page/loader.js").read_text("utf-8")
    )
    names = {code: re.findall(r"(?m)^      (\w+):", table) for code, table in tables}
    assert names == dict.fromkeys(language.LANGUAGES, names["en"])
    assert "download" in names["en"]


def test_imports_are_found_in_every_form():
    source = b"import a.b, c as d\ndef f():\n    from e.f import g\nfrom . import h\n"
    assert modules.imports_of({"x.py": source, "x.txt": b"import i"}) == {"a", "c", "e"}


def test_a_rebuild_leaves_only_the_new_files(tmp_path):
    write({"v-1/page/main.js": b"1", "index.html": b"1"}, tmp_path / "site")
    write({"v-2/main.js": b"2", "index.html": b"2"}, tmp_path / "site")
    left = {file.name: file.is_file() and file.read_bytes() for file in tmp_path.glob("site/**/*")}
    assert left == {"v-2": False, "main.js": b"2", "index.html": b"2"}


def test_a_teachers_lessons_are_shipped_beside_ours(tmp_path):
    with pytest.raises(GridcadeError, match="no lesson"):
        lessons_in(tmp_path)
    shutil.copytree(BUNDLED / "lesson1_two_lists", tmp_path / "mine")
    (tmp_path / "mine" / "marks.csv").write_text("Not for the web.")
    names = {path.removeprefix("gridcade/_content/lessons/mine/") for path in lessons_in(tmp_path)}
    assert {"en.toml", "starter.py", "answer.py", "exercises.py"} <= names
    assert "marks.csv" not in names
