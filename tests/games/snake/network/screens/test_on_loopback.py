"""Hosting and joining over real sockets: from Versus, and the real program in a terminal."""

import re
import signal
import socket
import sys
import time
from contextlib import suppress

import pytest

from gridcade import GridcadeError
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.network.guest.client import join
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.screens import entrance
from tests.support.network import setup_of, wait_for
from tests.support.player import Player
from tests.support.terminal import ENTER, PATIENCE
from tests.support.window import Window, pygame

LINK = re.compile(r"http://127\.0\.0\.1:(\d+)/#[\w-]+")
HOST = ("host", "--bind", "127.0.0.1", "--port", 0)
NO_DISPLAY = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr(limits, "HELLO_TIME", 60)
    with Host(setup_of()) as host:
        host.start("127.0.0.1", 0)
        yield host


@pytest.fixture
def versus():
    player = Player(MatchSetup).click("Network")
    yield player
    player.quit()


def until(player, text):
    def shows():
        player.app.tick()
        return text in player.text

    wait_for(shows)
    return player


def test_versus_hosts_its_own_match_until_the_host_leaves(versus):
    port = int(LINK.search(until(versus.press("enter"), "Bot 1 (medium)").text)[1])
    socket.create_connection(("127.0.0.1", port)).close()
    assert "Autopilot" in until(versus.press("esc", "y"), "Autopilot").text
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_a_port_in_use_is_one_line_and_versus_offers_another(versus, host, monkeypatch, command):
    ended = command(*HOST[:-1], host.port)
    line = f"gridcade: port {host.port} is in use; choose another with --port\n"
    assert (ended.status, ended.err) == (2, line)
    monkeypatch.setattr(entrance, "PORT", host.port)
    assert versus.press("enter").dialog == f"Port {host.port} is not free"
    assert int(LINK.search(versus.press("y").text)[1]) != host.port


def test_versus_joins_by_a_pasted_link_which_can_be_mended(versus, host):
    assert "not a whole link" in versus.press("right", "enter", "enter").text
    versus.app.paste(host.links[0] + "x")
    until(versus.press("enter"), "The link is wrong")
    assert "(you)" in until(versus.press("enter", "backspace", "enter"), "Say when").text


def test_join_refuses_in_one_line(host, command, monkeypatch):
    def refusal(link):
        ended = command("join", link)
        assert (ended.status, ended.out, ended.err.count("\n")) == (2, "", 1)
        return ended.err

    assert "not a whole link" in refusal(host.links[0].partition("#")[0])
    assert "the link is wrong" in refusal(host.links[0] + "x")
    with monkeypatch.context() as patch:
        patch.setattr(
            "gridcade._games.snake.network.guest.client.encode",
            lambda _: '{"type":"hello","version":99}',
        )
        assert "of the protocol" in refusal(host.links[0])
    host.stop()
    assert f"no match answers at 127.0.0.1:{host.port}" in refusal(host.links[0])


def test_a_host_and_a_guest_meet_and_play_in_their_terminals(terminal):
    host = terminal(*HOST).wait("Friends join")
    ann = terminal("join", LINK.search(host.text)[0], "--name", "Ann").wait("Ann (you)")
    ann.send(ENTER)
    host.wait("Everyone is ready.").send("\x1a" + ENTER)  # Ctrl-Z must not put the host to sleep.
    ann.wait("Round 1")
    host.send("\x03").wait("Quit gridcade?").send("\x03")
    ann.wait("The host has left.").send(ENTER)
    assert (host.finish(), ann.finish()) == (130, 0)
    assert (host.is_restored(), ann.is_restored()) == (True, True)


def test_a_host_that_is_told_to_end_tells_its_guests(terminal):
    host = terminal(*HOST).wait("Friends join")
    guest = join(LINK.search(host.text)[0], "Ann")
    host.wait("Ann").process.send_signal(signal.SIGTERM)
    assert (host.finish(), wait_for(lambda: guest.end_code, guest)) == (143, "closed")


@pytest.mark.parametrize("front_end", ["--terminal", "--window"])
def test_a_host_whose_terminal_closes_tells_its_guests_however_often_it_is_signalled(
    terminal, front_end
):
    # The window shows its link on no screen that a test can read.
    code = (
        "import gridcade._cli, gridcade._games.snake.network.host.room as room;"
        "room.new_secret = lambda: 'a' * 22; gridcade._cli.main()"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = *HOST[:-1], port, front_end
    host = terminal(*words, command=(sys.executable, "-c", code), env=NO_DISPLAY)
    guests = []

    def has_joined():
        with suppress(GridcadeError):
            guest = join(f"http://127.0.0.1:{port}/#{'a' * 22}", "Ann")
            guest.wait_until_joined()
            guests.append(guest)
        return guests

    host.wait(has_joined).read(0.5)
    end = time.monotonic() + PATIENCE
    while host.process.poll() is None and time.monotonic() < end:
        host.process.send_signal(signal.SIGHUP)
        host.read(0.001)
    assert wait_for(lambda: guests[0].end_code, guests[0]) == "closed"


@pytest.mark.parametrize("by_button", [True, False], ids=["close button", "Cmd-Q"])
def test_closing_the_window_asks_a_host_with_guests_once(evening, by_button):
    def close():
        if by_button:
            pygame.event.post(pygame.Event(pygame.WINDOWCLOSE))
        return window.send(pygame.QUIT)

    evening.make = Window
    window = evening.hosting()
    assert not close().open
    evening.call("Ann")
    evening.wait()
    assert (close().open, window.dialog, close().open) == (True, "Quit gridcade?", False)
