"""Bots that are web servers, on this machine's loopback address."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gridcade import GridcadeError
from gridcade.snake import Game, Map, load_rules
from gridcade.snake._bots.battlesnake import game_state
from gridcade.snake._bots.bot import BotError
from gridcade.snake._facade import make_bot, play_games, stop_processes

RULES = load_rules("arcade").replace(width=8, height=6)
PATIENT = 20_000
OK = b"HTTP/1.0 200 OK\r\n\r\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.removeprefix("/snake")
        self.server.requests.append((self.command, path, body and json.loads(body)))
        reply = self.server.replies[path]
        with suppress(OSError):
            reply(self) if callable(reply) else self.wfile.write(reply)

    do_POST = do_GET  # noqa: N815


@pytest.fixture(scope="module")
def listening():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.closing.set()
        server.shutdown()
    stop_processes()


@pytest.fixture
def server(listening):
    listening.url, listening.requests = f"http://127.0.0.1:{listening.server_port}/snake/", []
    listening.replies = {
        "/": OK + b'{"apiversion": "1"}',
        "/start": b"HTTP/1.0 500 The protocol ignores this\r\n\r\n",
        "/move": OK + b'{"move": "up", "shout": "hi"}',
        "/end": OK + b"ok",
    }
    return listening


def error_of(url, limit=PATIENT):
    (row,) = play_games(RULES, [url, "easy"], False, [1], move_limit=limit)
    assert row["winner"] == 1
    return row["snakes"][0]["error"]


def test_a_whole_game_by_the_protocol(server):
    rules = RULES.replace(start=(4, 2))
    (row,) = play_games(rules, [server.url], False, [77777], move_limit=PATIENT)
    assert (row["deaths"][0]["cause"], row["snakes"][0]["error"]) == ("wall", None)
    asked = [("GET", "/"), ("POST", "/start"), *[("POST", "/move")] * 3, ("POST", "/end")]
    assert [request[:2] for request in server.requests] == asked
    start, *moves, end = [request[2] for request in server.requests[1:]]
    assert [(state["turn"], state["you"]["head"]["y"]) for state in moves] == [
        (0, 3),
        (1, 4),
        (2, 5),
    ]
    assert (start["game"] == end["game"], start["game"]["timeout"]) == (True, PATIENT)
    assert (start["board"]["snakes"], end["board"]["snakes"]) == ([start["you"]], [])
    assert start["game"]["ruleset"]["name"] == "solo"


def drip(handler):
    handler.wfile.write(OK)
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")


@pytest.mark.parametrize(
    ("path", "reply", "error"),
    [
        ("/", OK + b"<html>", "it answered / with '<html>', and not with JSON such as {\"apiv"),
        ("/move", OK + b'{"move": "north"}', 'with \'{"move": "north"}\', and not with JSON'),
        ("/move", OK + b"[1]", "it answered /move with '[1]'"),
        ("/move", OK + b"\xff\x1b", "it answered /move with '�\\x1b'"),
        ("/move", OK + b"[" * 60_000, "it answered /move with '[[["),
        ("/move", OK + b" " * 65_536 + b"1", "its reply to /move is over 64 KB"),
        ("/move", b"HTTP/1.0 302 Found\r\nLocation: /\r\n\r\n", "/move with HTTP status 302"),
        ("/move", b"nonsense\r\n", "the request for /move failed: BadStatusLine"),
        ("/move", b"", "the request for /move failed: the server closed the connection"),
    ],
    ids=range(9),
)
def test_a_garbled_server_loses(server, path, reply, error):
    server.replies[path] = reply
    assert error in error_of(server.url)


@pytest.mark.parametrize("reply", [lambda handler: handler.server.closing.wait(), drip])
def test_a_slow_server_loses_and_still_hears_of_the_end(server, reply):
    server.replies["/move"] = reply
    assert error_of(server.url, None) == "it did not answer within 500 ms"
    assert server.requests[-1][1] == "/end"


def test_an_absent_server_loses():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        assert error_of(url).startswith("the request for / failed: ")
        bot = make_bot(url, PATIENT)
        with pytest.raises(BotError):
            bot.choose(Game(RULES).view())
        assert bot.seconds > 0  # Its own figure, which leaves out the start of the process.


@pytest.mark.parametrize("rest", ["", "127.0.0.1:port", "[::1", "127.0.0.1/a b", "me@127.0.0.1"])
def test_a_bad_address_is_refused(rest):
    with pytest.raises(GridcadeError, match="a server's address looks like"):
        make_bot(f"http://{rest}")


def test_how_a_map_and_the_rules_appear():
    ground = Map.from_text("#...1\n.>.*.\n1....")
    rules = load_rules("wrap").replace(map=ground, start_length=1, mode="royale")
    state = game_state(Game(rules).view(), "id", 500, 12)
    board, you = state["board"], state["you"]
    assert [tuple(cell.values()) for cell in board["hazards"]] == [(0, 2), (4, 2), (0, 0)]
    assert (board["food"], you["body"]) == ([{"x": 3, "y": 1}], [{"x": 1, "y": 1}] * 3)
    assert (you["health"], you["length"], you["latency"]) == (32, 3, "12")
    assert state["game"]["ruleset"]["name"] == "wrapped"


@pytest.mark.parametrize(("tail", "lengths"), [("solid", [4, 4]), ("safe", [3, 4])])
def test_a_tail_that_cannot_be_entered_is_given_twice(tail, lengths):
    view = Game(RULES.replace(start_length=3, tail=tail), snakes=2).view()
    snakes = game_state(view, "id", 500, 0)["board"]["snakes"]
    assert [len(snake["body"]) for snake in snakes] == lengths
    assert snakes[1]["body"][-1] == snakes[1]["body"][-2]
