"""What differs on other people's machines: encodings, a second pygame, and ways to be ended."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from gridcade._core import hangup
from tests.support.terminal import GRIDCADE

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX locale and signals")
MAIN = "from gridcade._cli import main; main()"
IN_KOI8 = f"import locale; locale.getencoding = lambda: 'KOI8-R'; {MAIN}"


def run(*command, **env):
    return subprocess.run(command, env={**os.environ, **env}, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    ("code", "encoding"), [("ru", "koi8-r"), ("pl", "iso8859-2"), ("zh", "gbk")]
)
def test_help_is_printed_in_an_encoding_that_lacks_some_of_its_marks(code, encoding):
    in_utf8 = run(*GRIDCADE, "--lang", code, "--help", PYTHONIOENCODING="utf-8").stdout.decode()
    done = run(*GRIDCADE, "--lang", code, "--help", PYTHONIOENCODING=encoding)
    text = done.stdout.decode(encoding)
    assert (done.returncode, len(text), text.count("?")) == (0, len(in_utf8), in_utf8.count("?"))


@posix
def test_the_locale_tells_the_encoding_in_utf8_mode_too(write):
    path = write("a.sok", "Ёж — 1\n\n#####\n#@$.#\n#####")
    done = run(sys.executable, "-c", IN_KOI8, "levels", path, PYTHONUTF8="1", PYTHONIOENCODING="")
    assert "Ёж - 1" in done.stdout.decode("koi8-r")


@pytest.mark.parametrize("source", ["", "raise ImportError"], ids=["the original", "half gone"])
def test_another_pygame_gets_one_line(tmp_path, write, source):
    write("pygame.py", source)
    path = os.pathsep.join([str(tmp_path), *sys.path])
    done = run(*GRIDCADE, "--window", PYTHONPATH=path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert b"pip install pygame-ce" in done.stderr


def test_a_closing_console_is_kept_waiting_while_the_program_hears_of_it(monkeypatch):
    heard, released = [], threading.Event()
    monkeypatch.setattr(hangup.time, "sleep", lambda seconds: released.wait(60))
    windows = threading.Thread(target=hangup.on_console_event, args=[2])
    with hangup.closing_console_as_signal(), hangup.on_hangup(lambda: heard.append(True)):
        assert not hangup.on_console_event(0)  # Ctrl-C
        windows.start()
        for _ in range(6000):
            if not heard:
                windows.join(0.01)
    assert (heard, windows.is_alive()) == ([True], True)
    released.set()


@posix
def test_a_window_ends_at_a_signal_without_asking(tmp_path):
    code = f"""
import os, sys
from gridcade._ui.app import App
from gridcade._window.loop import Session
App.may_quit = lambda app: sys.exit("It asked.")
Session.draw = lambda session: (print("Drawn"), os.kill(os.getpid(), {signal.SIGTERM:d}))
{MAIN}
"""
    done = run(
        sys.executable, "-c", code, "--window", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
    )
    assert (done.returncode, done.stderr, done.stdout[:5]) == (0, b"", b"Drawn")
