"""A real host on loopback: its page, its refusals and its limits."""

import json
import random
import socket
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from gridcade import Direction, GridcadeError
from gridcade._games.snake.network.guest import client
from gridcade._games.snake.network.guest.client import join
from gridcade._games.snake.network.guest.guest import ConnectionState
from gridcade._games.snake.network.host import server
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.link import links_to, read_link
from tests.support.network import setup_of, wait_for

UPGRADE = (
    b"GET /play HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def open_socket(host, **options):
    return connect(read_link(host.links[0]).socket, proxy=None, open_timeout=60, **options)


def hello(host, **changes):
    secret = read_link(host.links[0]).secret
    return json.dumps({"type": "hello", "version": 1, "secret": secret} | changes)


def the_rest(connection):
    """All that comes until the host closes the connection."""
    messages = []
    with suppress(ConnectionClosed):
        while True:
            messages.append(json.loads(connection.recv(60)))
    return messages


def joined(host, name=""):
    guest = join(host.links[0], name)
    guest.wait_until_joined()
    wait_for(lambda: guest.lobby, guest)
    return guest


def get(host, path, **headers):
    connection = HTTPConnection("127.0.0.1", host.port, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def cut_off(host, guest):
    channel = host._room.roster.find(guest.id).channel
    host._call(channel._connection.transport.abort)
    return channel


def is_closed(raw):
    try:
        return raw.recv(1) == b""
    except ConnectionError:
        return True


def test_only_the_pages_own_files_are_served(hosting):
    host = hosting()
    status, headers, body = get(host, "/?from=qr")
    assert (status, body.startswith(b"<!doctype html>")) == (200, True)
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self' 'sha256-")
    assert get(host, "/game.js")[1]["Content-Type"].startswith("text/javascript")
    for path, home in ("/main.js", "./"), ("/../room.py", "../"), ("//example.org/", "../../"):
        assert get(host, path)[0] == 404
        assert get(host, path, Accept="text/html")[1]["Location"] == home
    assert get(host, "/", Host="x; script-src *")[0] == 400


def test_a_page_from_another_site_gets_no_socket(hosting):
    host = hosting()
    for origin in ("http://example.org", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"), open_socket(host, origin=origin):
            pass
    with open_socket(host, origin=f"http://127.0.0.1:{host.port}") as connection:
        connection.send(hello(host))
        assert json.loads(connection.recv(60))["type"] == "welcome"


def test_a_refused_connection_is_told_one_code_and_nothing_else(hosting):
    host = hosting()
    for text, code in [
        (hello(host, secret="guess"), "secret"),
        (hello(host, secret="ż\ud800"), "secret"),
        (hello(host, version=2, secret=None), "version"),
        (hello(host, name=7), "protocol"),
        (hello(host, type="sync"), "protocol"),
        (hello(host).encode(), "protocol"),
        ("[" * 1024, "protocol"),
    ]:
        with open_socket(host) as connection:
            connection.send(text)
            assert the_rest(connection) == [{"type": "refused", "code": code, "version": 1}]


def test_a_guest_past_the_limits_is_sent_away_and_the_others_stay(hosting, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 1)
    host = hosting()
    other = host.join("Ann")
    for texts, code in [
        (['{"type":"ping","id":1}'] * 200, "rate"),
        (['{"type":"sync"}'] * 10, "rate"),
        (['{"type":"add_bot"}'], "protocol"),
        ([hello(host)], "protocol"),
    ]:
        with open_socket(host, max_queue=None) as connection:
            with suppress(ConnectionClosed):
                for text in (hello(host), *texts):
                    connection.send(text)
            assert the_rest(connection)[-1]["code"] == code
    with open_socket(host) as connection:
        connection.send(hello(host, name="x" * limits.GUEST_MESSAGE_BYTES))
        assert (the_rest(connection), connection.close_code) == ([], 1009)
    other.set_name("Anna")
    wait_for(lambda: other.lobby and [p.name for p in other.lobby.players] == ["Anna"], other)


def test_a_flood_of_bytes_is_cut_off(hosting, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_A_SECOND", 0)
    monkeypatch.setattr(limits, "BYTES_AT_ONCE", 4000)
    host = hosting()
    with open_socket(host) as connection:
        connection.send(hello(host))
        with suppress(ConnectionClosed):
            for _ in range(100):
                connection.pong(b"x" * 100)
        assert "bye" not in [message["type"] for message in the_rest(connection)]


def test_pending_connections_are_few_keep_nobody_out_and_do_not_stay(hosting, monkeypatch):
    host = hosting()
    guest = joined(host)
    with ExitStack() as stack:
        place, raws = ("127.0.0.1", host.port), []
        for _ in range(limits.MOST_PENDING + 20):
            raws.append(stack.enter_context(socket.create_connection(place, 60)))
            raws[-1].sendall(b"GET /play HTT")
        assert all(map(is_closed, raws[:20]))
        assert len(host._listener._pending) <= limits.MOST_PENDING
        assert get(host, "/")[0] == 200
        old = cut_off(host, guest)
        wait_for(lambda: host._room.roster.find(guest.id).channel not in (None, old))
    wait_for(lambda: not host._listener._pending)
    monkeypatch.setattr(limits, "HELLO_TIME", 0.05)
    with socket.create_connection(place, 60) as silent:
        silent.sendall(b"GET /play HTT")
        assert is_closed(silent)
    guest.set_ready(True)
    wait_for(lambda: guest.me.ready, guest)


def test_mangled_requests_end_without_a_trace(hosting):
    host, rng = hosting(), random.Random(1)
    for _ in range(80):
        data = bytearray(UPGRADE + rng.choice([UPGRADE, b"\x81\x82\0\0\0\0{}", rng.randbytes(20)]))
        for _ in range(rng.randrange(3)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        answer = b""
        with socket.create_connection(("127.0.0.1", host.port), 60) as raw, suppress(OSError):
            raw.sendall(data)
            raw.shutdown(socket.SHUT_WR)
            answer = raw.makefile("rb").read()
        assert b"lobby" not in answer
    assert len(joined(host).lobby.players) == 1


def test_a_guest_who_answers_no_ping_is_away(hosting, monkeypatch):
    monkeypatch.setattr(limits, "PING_EVERY", 0.05)
    monkeypatch.setattr(limits, "PONG_TIME", 0.05)
    monkeypatch.setattr(server, "_CLOSE_TIME", 0.05)
    host = hosting()
    other = host.join("Ann")
    with socket.create_connection(("127.0.0.1", host.port), 60) as locked_phone:
        locked_phone.sendall(
            UPGRADE + Frame(Opcode.TEXT, hello(host).encode()).serialize(mask=True)
        )
        wait_for(lambda: other.lobby and other.lobby.players[-1].away, other)


def test_a_guest_who_reads_nothing_is_dropped_and_keeps_its_seat(hosting):
    host = hosting()
    other = host.join("Ann")
    with open_socket(host, max_queue=1, close_timeout=0) as connection:
        connection.send(hello(host))
        wait_for(lambda: other.lobby and len(other.lobby.players) == 2, other)
        slow = host._room.roster.players[1].channel
        # Enough to fill the system's buffers, and then the host's own.
        for _ in range(400):
            host._call(lambda: slow.send(" " * 100_000))
        wait_for(lambda: other.lobby.players[1].away, other)


def test_a_guest_whose_connection_breaks_comes_back_to_its_snake(hosting):
    host = hosting(setup_of(mode="feast", speed=30))
    guest, local = joined(host, "Ann"), host.join("Bob")
    host.start_round()
    first, id = wait_for(lambda: guest.round, guest), guest.id
    cut_off(host, guest)
    wait_for(lambda: guest.round is not first and guest.state is ConnectionState.JOINED, guest)
    assert (guest.id, guest.round.mine) == (id, 0)

    def has_turned():
        for way in Direction:
            guest.steer(way)
        return guest.round.state.snakes[0].taken

    wait_for(has_turned, guest, local)
    guest.leave()
    assert wait_for(lambda: local.result, local).winner == 1


def test_a_guest_outlasts_its_seat_and_its_choices_reach_the_host(hosting, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_TIME", 0.01)
    monkeypatch.setattr(client, "SLOWEST_RETRY", 0.01)
    host = hosting()
    guest = joined(host, "Ann")
    member = host._room.roster.find(guest.id)
    member.wins, heard = 2, []
    with monkeypatch.context() as outage:
        outage.setattr(host._room, "handle", lambda _, message: heard.append(message.text("type")))
        guest.set_name("Anna")  # Into a connection that only seems to be alive.
        wait_for(lambda: "name" in heard)
        outage.setattr(limits, "HELLO_TIME", 0)
        cut_off(host, guest)
        wait_for(
            lambda: guest.state is ConnectionState.RECONNECTING and not host._room.roster, guest
        )
        guest.set_ready(True)
    wait_for(lambda: (member.name, member.said_ready) == ("Anna", True))
    wait_for(lambda: guest.state is ConnectionState.JOINED and guest.me.wins == 2, guest)


def test_the_host_removes_a_guest_and_then_leaves(hosting):
    host = hosting()
    first, second, local = joined(host), joined(host), host.join("")
    old_link = host.links[0]
    host.remove(first.id)
    with pytest.raises(GridcadeError, match="the link is wrong"):
        join(old_link, "").wait_until_joined()
    old = cut_off(host, second)
    wait_for(lambda: host._room.roster.find(second.id).channel not in (None, old))
    assert len(joined(host).lobby.players) == 3
    assert wait_for(lambda: first.why_ended, first) == "the host has removed you from the match"
    host.stop()
    for guest in (second, local):
        assert wait_for(lambda g=guest: g.why_ended, guest) == "the host has left"
    with pytest.raises(GridcadeError, match=f"^no match answers at 127.0.0.1:{host.port}$"):
        join(host.links[0], "").wait_until_joined()


def test_a_wrong_link_gets_one_line(hosting):
    cause = r"^the link is wrong, has changed, or is from an earlier match$"
    with pytest.raises(GridcadeError, match=cause):
        join(hosting().links[0] + "x", "").wait_until_joined()


def test_the_host_seats_bots_and_people_as_far_as_the_field_has_room(hosting):
    host = hosting()
    local, second = host.join("Ann"), host.add_person("Ann")
    bots = [host.add_bot("easy") for _ in range(6)]
    with pytest.raises(GridcadeError, match="every seat is taken"):
        host.add_bot("easy")
    with pytest.raises(GridcadeError, match="unknown bot"):
        host.add_bot("mine.py")
    with pytest.raises(GridcadeError):
        host.choose(setup_of(width=4, height=4))
    for bot in bots:
        host.remove(bot)
    host._call(lambda: host._room.roster.rename(host._room.roster.find(second), "Bob"))
    host.choose(setup_of("wrap", mode="feast", no_dying=True))
    host.start_round()
    wait_for(lambda: local.round, local)
    assert [entrant.name for entrant in local.round.entrants] == ["Ann", "Bob"]
    snake = local.round.game.snakes[1]
    host.steer(second, side := list(Direction)[snake.heading.index - 1])
    wait_for(lambda: local.round.game.snakes[1].heading is side, local)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("http://127.0.0.1:8765/#abc", "ws://127.0.0.1:8765/play"),
        (" 127.0.0.1:9#abc\n", "ws://127.0.0.1:9/play"),
        ("<http://127.0.0.1:9/#abc>.", "ws://127.0.0.1:9/play"),
        ("'http://127.0.0.1:9/#abc'", "ws://127.0.0.1:9/play"),
        ("https://example.org/snake/#abc", "wss://example.org:443/snake/play"),
        ("http://[::1]:5/index.html#abc", "ws://[::1]:5/play"),
    ],
)
def test_a_link_leads_to_its_socket(text, address):
    assert read_link(text)[2:] == (address, "abc")


@pytest.mark.parametrize(
    "text",
    ["", "http://a:1/", "http://a:99999/#s", "ftp://a/#s", "http://[/#s", "http://a..b/#s", "#s"],
)
def test_a_broken_link_is_refused(text):
    with pytest.raises(GridcadeError, match="not a whole link"):
        read_link(text)


def test_the_houses_network_comes_first(monkeypatch):
    from ifaddr import IP, Adapter

    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", ("fd00::1", 0, 0), "192.168.1.5"]
    adapters = [Adapter("a", "a", [IP(each, 24, "a") for each in found])]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(
        "gridcade._games.snake.network.protocol.link._routed_address", lambda version: None
    )
    assert links_to("0.0.0.0", 5, "s") == ["http://192.168.1.5:5/#s", "http://172.17.0.1:5/#s"]
    assert links_to("::", 5, "s") == ["http://[fd00::1]:5/#s"]


@pytest.mark.parametrize(
    ("routed", "order"),
    [
        ("10.0.0.7", ["10.0.0.7", "192.168.7.7", "192.168.56.1", "10.8.0.2"]),
        ("10.8.0.2", ["192.168.7.7", "10.0.0.7", "10.8.0.2", "192.168.56.1"]),
    ],
    ids=["by the Wi-Fi", "by a VPN"],
)
def test_virtual_adapters_come_last_and_the_route_decides_among_the_rest(
    monkeypatch, routed, order
):
    from ifaddr import IP, Adapter

    found = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "tun0": "10.8.0.2"}
    found |= {"Ethernet 2": "192.168.7.7", "Wi-Fi": "10.0.0.7"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(
        "gridcade._games.snake.network.protocol.link._routed_address", lambda version: routed
    )
    assert links_to("0.0.0.0", 5, "s") == [f"http://{ip}:5/#s" for ip in order]


def test_where_adapters_cannot_be_listed_the_route_gives_the_address(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr("ifaddr.get_adapters", refuse)
    monkeypatch.setattr(
        "gridcade._games.snake.network.protocol.link._routed_address", lambda version: "10.0.0.7"
    )
    assert links_to("0.0.0.0", 5, "s") == ["http://10.0.0.7:5/#s"]
