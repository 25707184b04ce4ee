"""gridcade host --headless, as a process of its own."""

import signal
import socket
import subprocess
import sys

import pytest

from gridcade._cli.running.headless import _qr_lines, _tell
from gridcade._games.snake.network.guest.client import join
from gridcade._games.snake.network.protocol.link import qr_rows
from tests.support.network import Table, setup_of, wait_for

LOOPBACK = "--bind", "127.0.0.1", "--headless"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process these signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_match_leaves_a_replay_and_guests_are_told_when_the_host_leaves(stop, home, command):
    start = (
        "from gridcade._games.snake.network.protocol import limits; limits.COUNTDOWN = 0;"
        "from gridcade._cli import main; main()"
    )
    options = "--mode", "survival", "--speed", "60", "--bots", "1", "--port", "0", *LOOPBACK
    with subprocess.Popen(
        [sys.executable, "-c", start, "host", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as host:
        try:
            guest = join(next(line for line in host.stdout if line.startswith("http")), "Ann")
            guest.wait_until_joined()
            guest.set_ready(True)
            wait_for(lambda: guest.result, guest)
            host.send_signal(getattr(signal, stop))
            out, err = host.stdout.read(), host.stderr.read()
            wait_for(lambda: guest.why_ended, guest)
            assert (host.wait(60), err, guest.why_ended) == (0, "", "the host has left")
        finally:
            host.kill()
    assert "(Ann: " in out
    (replay,) = (home / "replays" / "versus").iterdir()
    assert command("replay", replay, "--verify").status == 0


def test_it_says_who_has_won_the_match(monkeypatch, capsys):
    monkeypatch.setattr("gridcade._cli.running.headless.keep_round", lambda *_: None)
    table = Table(setup_of(mode="survival", wins_needed=2))
    table.visit(name="Ann")
    bob = table.visit(name="Bob")
    for _ in range(2):
        table.start()
        table.playing.give_up(bob.member)
        table.move()
    for finished in table.kept:
        _tell(None, finished)
    assert capsys.readouterr().out.splitlines()[2:] == ["Ann wins the match"]


def test_a_port_in_use_gets_one_line(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = command("host", "--port", port, *LOOPBACK)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err == f"gridcade: port {port} is in use; choose another with --port\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--speed", "61"], "--speed must be a number from 0.1 to 60"),
        (["--bots", "8"], "--bots"),
        (["--window"], "--headless or --window"),
        (["--mode", "royale", "--twist", "no-dying"], "no dying cannot go with royale"),
    ],
)
def test_what_cannot_be_played_is_refused_before_anything_listens(command, options, cause):
    ran = command("host", "--port", 0, *LOOPBACK, *options)
    assert (ran.status, ran.out, cause in ran.err, ran.err.count("\n")) == (2, "", True, 1)


def test_the_printed_code_has_the_links_dots():
    link = "http://127.0.0.1:8765/#abc"
    rows = [[char not in lit for char in line] for line in _qr_lines(link) for lit in ("█▀", "█▄")]
    assert rows[:-1] == qr_rows(link)
