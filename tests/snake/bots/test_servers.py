"""Bots that are web servers, on this machine's loopback address."""

import json
import shutil
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gridcade import GridcadeError
from gridcade.snake import Game, Map, load_rules, play_tournament
from gridcade.snake._bots.bot import BotError
from gridcade.snake._bots.own.battlesnake import game_state
from gridcade.snake._bots.own.http_client import Server
from gridcade.snake._facade import Contest, make_bot, play_games, stop_processes
from tests.support.bot_server import bot_server, make_certificate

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
    assert start["game"]["ruleset"]["name"] == "gridcade"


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
    state = game_state(Game(rules).view(), "id", 500, {0: 12})
    board, you = state["board"], state["you"]
    assert [tuple(cell.values()) for cell in board["hazards"]] == [(0, 2), (4, 2), (0, 0)]
    assert (board["food"], you["body"]) == ([{"x": 3, "y": 1}], [{"x": 1, "y": 1}] * 3)
    assert (you["health"], you["length"], you["latency"]) == (32, 3, "12")
    assert state["game"]["ruleset"]["name"] == "gridcade_wrapped"


@pytest.mark.parametrize("tail", ["solid", "safe"])
@pytest.mark.parametrize("start_length", [1, 2, 3])
def test_lengths_compare_and_every_seat_is_told_the_same(tail, start_length):
    rules = RULES.replace(start_length=start_length, tail=tail, mode="feast")
    contest = Contest(Game(rules, seed=1, snakes=3), [make_bot("easy") for _ in range(3)])
    gaps, sizes = set(), set()
    while contest.game.steps < 150:
        states = [game_state(contest.game.view(seat), "id", 500, {}) for seat in range(3)]
        assert states[0]["board"] == states[1]["board"] == states[2]["board"]
        alive = [snake for snake in contest.game.snakes if snake.alive]
        for snake, told in zip(alive, states[0]["board"]["snakes"], strict=True):
            assert told == states[snake.number]["you"]
            assert told["length"] == len(told["body"]) >= 3
            assert told["body"][-1] == told["body"][-2]
            gaps.add(told["length"] - len(snake))
            sizes.add(len(snake))
        contest.step()
    assert (len(gaps), len(sizes) > 2, bool(contest.deaths)) == (1, True, True)


@pytest.mark.parametrize(("tail", "length"), [("solid", 4), ("safe", 3)])
def test_a_lone_tail_is_given_twice_only_if_it_cannot_be_entered(tail, length):
    view = Game(RULES.replace(start_length=3, tail=tail)).view()
    assert game_state(view, "id", 500, {})["you"]["length"] == length


def test_the_seats_of_a_game_share_its_id(server):
    play_games(RULES.replace(mode="survival"), [server.url] * 2, False, [1, 1], move_limit=PATIENT)
    states = [state for _, _, state in server.requests if state]
    seats = {state["game"]["id"]: set() for state in states}
    for state in states:
        seats[state["game"]["id"]].add(state["you"]["id"])
    assert (list(map(len, seats.values())), len(set().union(*seats.values()))) == ([2, 2], 4)


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("habit", ["keeps", "closes", "hangs up", "ignores bodies"])
def test_a_connection_is_kept_for_as_long_as_the_server_allows(
    scheme, habit, tmp_path, monkeypatch
):
    certificate = None
    if scheme == "https":
        if not shutil.which("openssl"):
            pytest.skip("openssl is needed to make a certificate")
        certificate = make_certificate(tmp_path)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with bot_server(habit, certificate) as server:
        bots = [f"{server.url}/one", f"{server.url}/two"]
        rows = play_games(RULES.replace(mode="survival"), bots, False, [1, 2], move_limit=PATIENT)
        stop_processes()
    assert [snake["error"] for row in rows for snake in row["snakes"]] == [None] * 4
    assert server.requests > 12
    if habit == "keeps":
        assert server.connections == 2  # The second only asks whether it is served too.
    elif habit != "ignores bodies":
        assert server.connections == server.requests


def test_a_server_that_takes_one_connection_at_a_time_serves_two_jobs():
    view = Game(RULES).view()
    with bot_server("one at a time") as server:
        jobs = [Server("http", f"127.0.0.1:{server.server_port}") for _ in range(2)]
        for job in jobs:
            job.answer(None, "", "/", PATIENT, ("id", 500, {}))
        moves = [job.answer(view, "", "/move", PATIENT, ("id", 500, {})) for job in jobs * 2]
    assert moves == ["up"] * 4


@pytest.mark.parametrize(("listening_on", "refusals"), [("127.0.0.1", 0), ("::1", 1)])
def test_localhost_is_refused_at_most_once(monkeypatch, listening_on, refusals):
    """Windows gives ::1 first, and takes two seconds over each refusal."""
    refused, look_up, connect = [], socket.getaddrinfo, socket.create_connection

    def both_addresses(host, port, *rest, **options):
        found = look_up("127.0.0.1", port, type=socket.SOCK_STREAM)
        return found if host != "localhost" else [(0, 0, 0, "", ("::1", port)), *found]

    def connect_to_one(address, timeout):
        if address[0] != listening_on:
            refused.append(address)
            raise ConnectionRefusedError
        return connect(("127.0.0.1", address[1]), timeout)

    with bot_server("closes") as server:
        monkeypatch.setattr(socket, "getaddrinfo", both_addresses)
        monkeypatch.setattr(socket, "create_connection", connect_to_one)
        client, view = Server("http", f"localhost:{server.server_port}"), Game(RULES).view()
        moves = [client.answer(view, "", "/move", PATIENT, ("id", 500, {})) for _ in range(5)]
    assert (moves, len(refused)) == (["up"] * 5, refusals)


def test_a_server_that_is_down_or_goes_down_is_retired_and_the_rest_are_rated():
    rules = RULES.replace(mode="survival")
    with socket.socket() as unheard, bot_server("closes") as server:
        unheard.bind(("127.0.0.1", 0))
        server.requests_left = 20
        bots = ["easy", "hard", f"http://127.0.0.1:{unheard.getsockname()[1]}", server.url]
        *rated, down, gone = play_tournament(rules, bots, games=12, seed=1, move_limit=PATIENT)
        stop_processes()
    assert (down.rating, down.lost, gone.rating, gone.why_lost["unreachable"]) == (None, 0, None, 3)
    assert down.retired.startswith("the request for / failed: ")
    assert gone.retired.endswith("it answered / with HTTP status 502")
    alone = play_tournament(rules, bots[:2], games=12, seed=1)
    assert [each[:5] for each in rated] == [each[:5] for each in alone]


@pytest.mark.parametrize("reply", [OK + b'{"move": "north"}', b"HTTP/1.0 500 No\r\n\r\n", b""])
def test_under_battlesnakes_rules_a_bad_reply_repeats_the_last_move(server, reply):
    replies = iter([OK + b'{"move": "left"}', reply, reply])
    server.replies["/move"] = lambda handler: handler.wfile.write(
        next(replies, OK + b'{"move": "down"}')
    )
    rules = load_rules("battlesnake").replace(edge="wrap", least_food=0, food_chance=0)
    (row,) = play_games(rules, [server.url], True, [1], move_limit=PATIENT)
    assert (row["moves"][:5], row["snakes"][0]["repeated"]) == ("llldd", 2)
    assert (row["snakes"][0]["error"], row["snakes"][0]["reason"]) == (None, "hunger")
    assert (server.requests[-1][1], server.requests[-1][2]["you"]["health"]) == ("/end", 0)


def test_every_seat_hears_the_latencies_of_the_step_before(server):
    play_games(load_rules("battlesnake"), [server.url] * 2, False, [1], move_limit=PATIENT)
    boards = {}
    for _, _, state in server.requests:
        if state:
            assert boards.setdefault(state["turn"], state["board"]) == state["board"]
    assert [snake["latency"] for snake in boards[0]["snakes"]] == ["0", "0"]
