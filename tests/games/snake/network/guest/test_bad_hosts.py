"""A guest of a host that is not ours, or not well."""

import json
import socket
import threading
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from gridcade import GridcadeError
from gridcade._games.snake.network.guest import client
from gridcade._games.snake.network.guest.client import join
from tests.support.network import wait_for

WELCOME = json.dumps({"type": "welcome", "version": 1, "id": 1, "token": "t"})


@pytest.fixture
def saying(monkeypatch):
    """The link of a server on loopback that answers the first `hello` with these texts."""
    monkeypatch.setattr(client, "SILENCE", 60)
    monkeypatch.setattr(client, "RETRY_AFTER", 0.01)

    def start(*texts, stays=True, **options):
        unsaid = list(texts)

        def answer(connection):
            with suppress(ConnectionClosed):
                connection.recv()
                while unsaid:
                    connection.send(unsaid.pop(0))
                while stays:
                    connection.recv()

        server = stack.enter_context(serve(answer, "127.0.0.1", 0, **options))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.socket.getsockname()[1]}/#secret"

    with ExitStack() as stack:
        yield start


def test_another_version_gets_one_line(saying):
    link = saying('{"type": "refused", "code": "version", "version": 7}')
    with pytest.raises(GridcadeError, match=r"version 7 of the protocol.* version 2; update"):
        join(link, "").wait_until_joined()


@pytest.mark.parametrize(
    "text",
    ["hello", b"{}", "[" * 100_000, "1" * 9000, '{"type": "step"}', " " * (2 * 1024 * 1024 + 1)],
    ids=["words", "binary", "deep", "long number", "no round", "too big"],
)
def test_nonsense_ends_the_connection(saying, text):
    guest = join(saying(WELCOME, '{"type": "from a later release"}', text), "")
    wait_for(lambda: guest.why_ended, guest)
    assert guest.why_ended == "the host sent something that breaks the protocol"


def test_a_hosts_own_words_are_never_shown(saying):
    guest = join(saying(WELCOME, '{"type": "bye", "version": 1, "code": "\\u001b[2J"}'), "")
    assert wait_for(lambda: guest.why_ended, guest) == "the connection to the host is lost"


def test_a_silent_server_is_no_match(saying, monkeypatch):
    monkeypatch.setattr(client, "SILENCE", 0.05)
    with pytest.raises(GridcadeError, match="no match answers"):
        join(saying(), "").wait_until_joined()


def test_a_redirect_to_another_server_is_not_followed(saying):
    elsewhere = saying(WELCOME).replace("http", "ws").replace("#secret", "play")

    def redirect(connection, _):
        response = connection.respond(302, "")
        response.headers["Location"] = elsewhere
        return response

    with pytest.raises(GridcadeError, match="redirects to another address"):
        join(saying(process_request=redirect), "").wait_until_joined()


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (200, "must pass WebSockets on"),
        (403, "refuses the connection"),
        (404, "no match at that path"),
        (426, "must pass WebSockets on"),
        (502, "cannot reach the match"),
    ],
)
def test_a_proxys_answer_is_named(saying, status, cause):
    link = saying(process_request=lambda connection, _: connection.respond(status, ""))
    with pytest.raises(GridcadeError, match=cause):
        join(link, "").wait_until_joined()


def test_https_to_a_server_without_tls_is_named():
    def refuse():
        with server.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=refuse, daemon=True).start()
        with pytest.raises(GridcadeError, match="no secure connection"):
            join(f"https://127.0.0.1:{server.getsockname()[1]}/#secret", "").wait_until_joined()
