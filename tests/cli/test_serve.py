"""`gridcade serve`, as a real process on this machine's loopback address."""

import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import takewhile

import pytest

from gridcade.snake import play_game
from gridcade.snake._bots.own import served
from gridcade.snake._facade import Request, stop_processes
from tests.support.requests import request, snake

COMMAND = sys.executable, "-m", "gridcade", "serve"
# Its health tells it what to do.
BOT = """\
calls = 0

def choose(view):
    global calls
    calls += 1
    while view.me.energy == 1:
        pass
    if view.me.energy == 2:
        raise KeyError("oops")
    if view.me.energy == 3:
        return ["up", "right", "down", "left"][view.me.number]
    return "up" if calls % 2 else "right"
"""


def cornered(health):
    """Its only safe move is left, into food."""
    me = snake("me", (1, 3), (1, 2), (2, 2), (2, 3), (3, 3), health=health)
    return me, {"food": [(0, 3)]}


class Served:
    def __init__(self, process):
        self.process = process
        self.url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        self.port = int(self.url.rpartition(":")[2])

    def ask(self, path, data=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            body = json.dumps(data) if isinstance(data, dict) else data
            connection.request("GET" if data is None else "POST", path, body, headers or {})
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read())

    def move(self, *snakes, **options):
        return self.ask("/move", request(*snakes, **options))[1]["move"]

    def wait_for(self, words):
        assert any(words in line for line in self.process.stdout)


@contextmanager
def serving(*args):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    if sys.platform != "win32":
        # Tests that run as a background job would pass on its deafness to Ctrl-C.
        pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, *args, "--port", "0", "--lang", "en"], **pipes) as process:
        try:
            yield Served(process)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    (file := tmp_path_factory.mktemp("bot") / "bot.py").write_text(BOT)
    with serving(str(file), "--colour", "ff8800", "--author", "me") as started:
        yield started


def test_it_says_who_it_is(server):
    status, details = server.ask("/")
    assert (status, details["apiversion"], details["color"]) == (200, "1", "#ff8800")
    assert details["author"] == "me"
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("HEAD", "/")
        assert connection.getresponse().status == 200


def test_each_seat_of_each_game_has_its_own_state(server):
    one, other = snake("one", (0, 0)), snake("other", (3, 1))
    seats = [{"id": "a", "you": one}, {"id": "a", "you": other}, {"id": "b", "you": one}]
    moves = [server.move(one, other, **seat) for seat in seats * 2]
    moves += [server.move(one, other, **seat) for seat in seats[:2] * 2]
    assert {moves[0], moves[3]} == {moves[1], moves[4]} == {moves[2], moves[5]} == {"up", "right"}
    assert {moves[6], moves[8]} == {moves[7], moves[9]} == {"up", "right"}
    for seat in seats:
        assert server.ask("/end", request(one, other, **seat)) == (200, {})


def test_a_snake_keeps_its_number_when_another_dies(server):
    first, second, me = snake("a", (0, 0)), snake("b", (4, 0)), snake("me", (2, 2), health=3)
    assert server.move(first, second, me, you=me, id="numbers") == "down"
    assert server.move(second, me, you=me, id="numbers") == "down"


def test_a_bot_that_raises_gets_a_safe_move_and_its_line_is_shown(server):
    me, options = cornered(health=2)
    assert server.move(me, **options) == "left"
    server.wait_for("at turn 7 of game 'game': it raised KeyError: 'oops' (bot.py, line 9)")


def test_a_fault_is_shown_once_in_a_game_and_then_counted(server):
    me, options = cornered(health=2)
    for id in ["first"] * 3 + ["second"]:
        server.move(me, id=id, **options)
    server.ask("/end", request(me, id="first"))
    lines = takewhile(lambda line: "in game 'first': 3" not in line, server.process.stdout)
    assert re.findall("of game '(first|second)'", "".join(lines)) == ["first", "second"]


def test_a_stuck_bot_gets_a_safe_move_and_plays_again(server):
    me, options = cornered(health=1)
    server.move(snake("me", (0, 0)), id="stuck")  # So that it has loaded.
    assert server.move(me, id="stuck", timeout=1000, **options) == "left"
    server.wait_for("a safe move was sent")
    assert server.move(snake("me", (0, 0), health=3), id="stuck") == "up"


def test_bad_requests_are_refused_and_hold_nobody_up(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as dribbler:
        dribbler.sendall(b"POST /move HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{")
        assert server.ask("/move", "{}") == (400, {"error": "the request has no board"})
        assert server.ask("/start", "nonsense")[0] == 400
        assert server.ask("/move", "", {"Content-Length": str(10**10)})[0] == 413
        assert server.ask("/move")[0] == 405
        assert dribbler.recv(100) == b""


def test_a_port_in_use_and_a_bad_bot_are_plain_errors(server, tmp_path):
    for args, cause in (
        (["easy", "--port", str(server.port)], f"port {server.port} is in use"),
        ([str(tmp_path / "none.py"), "--port", "0"], "no such Python file"),
    ):
        ended = subprocess.run([*COMMAND, *args, "--lang", "en"], capture_output=True, text=True)
        assert (ended.returncode, cause in ended.stderr, ended.stderr.count("\n")) == (2, True, 1)


def test_a_built_in_bot_plays_any_game_and_ends_cleanly():
    with serving("hard") as server:
        me, options = cornered(health=50)
        assert server.move(me, ruleset="constrictor", **options) == "left"
        crowd = [snake(str(n), (n % 5, n // 5)) for n in range(10)]
        assert server.move(me, *crowd, **options) == "left"
        assert server.move(me, snake("ally", (2, 2), (3, 2)), ruleset="squad", **options) == "left"
        assert server.move(me, ruleset="solo", **options) == "left"  # The last one plays on.
        result = play_game("battlesnake", [server.url, "easy"], seed=1, move_limit=20_000)
        stop_processes()
        assert (result.errors, result.repeated, result.steps > 9) == ((None, None), (0, 0), True)
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert (server.process.wait(60), "Traceback" in server.process.stdout.read()) == (
                0,
                False,
            )


def test_abandoned_games_are_forgotten_and_seats_are_limited(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(served, "now", lambda: clock[0])
    monkeypatch.setattr(served, "_MOST_SEATS", 1)
    first, second = (Request(request(snake("me", (0, 0)), id=id, timeout=500)) for id in "ab")
    with closing(served.Seats("easy")) as seats:
        _, seat = seats.take(first)
        assert (seats.take(first)[1], seats.take(second)[1]) == (seat, None)
        clock[0] = 61
        seats.forget_abandoned()
        seat.worker.loaded.result()
        assert seats.take(second)[1].worker is seat.worker


def test_a_new_game_gets_a_process_that_is_ready_and_not_one_that_is_still_busy():
    first, second = (Request(request(snake("me", (0, 0)), id=id)) for id in "ab")
    with closing(served.Seats("easy")) as seats:
        seats.wait_until_loaded()
        _, seat = seats.take(first)
        last_move = Future()
        seat.worker._thread.submit(last_move.result)
        seats.leave(("a", "me"))
        worker = seats.take(second)[1].worker
        last_move.set_result(None)
        assert worker is not seat.worker
