import gc
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from gridcade._cli import main
from gridcade._core.colours import use_theme
from gridcade._core.errors import show_folders
from gridcade._core.language import use_language
from gridcade._games.snake.network.screens import entrance
from tests.support import fence
from tests.support.terminal import Terminal

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# The exhaustive searches keep millions of positions, which every full collection would go through.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real player's folder."""
    monkeypatch.setenv("GRIDCADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """A test works in its own folder, and cannot write outside those of the run."""
    monkeypatch.chdir(tmp_path)
    with fence.around(tmp_path.parent) as trespasses:
        yield
    assert trespasses == []


@pytest.fixture(autouse=True)
def defaults(monkeypatch):
    """English and the default theme, whatever the machine's locale and the last test chose."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("LANG", "C.UTF-8")
    yield
    use_language("en")
    use_theme("default")
    show_folders(True)


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Even random keys that start hosting from Versus listen to this machine alone."""
    monkeypatch.setattr(entrance, "BIND", "127.0.0.1")
    monkeypatch.setattr(entrance, "PORT", 0)


@pytest.fixture(autouse=True)
def own_lessons(tmp_path, monkeypatch):
    """Even random keys that accept the course's suggested folder keep out of the real one."""
    monkeypatch.setattr("gridcade._learn.course.SUGGESTED_FOLDER", str(tmp_path / "suggested"))


@pytest.fixture
def terminal():
    """Starts the real program on a pseudo-terminal, and ends it after the test."""
    started = []

    def start(*args, **options):
        started.append(Terminal(*map(str, args), **options))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["gridcade", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err)

    return run
