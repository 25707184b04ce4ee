"""Mutated messages, each way, end in nothing but a clean refusal. GRIDCADE_FUZZ sets how many."""

import json
import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from gridcade import Direction
from gridcade._games.snake.network.guest.guest import Guest, Inbox
from gridcade._games.snake.network.host.server import Listener
from gridcade._games.snake.network.protocol.wire import ProtocolError, decode
from gridcade._games.snake.network.screens.adapters import (
    remote_board,
    replay_of_finished,
    seats_of,
)
from gridcade._ui.screen import Screen
from gridcade._ui.view import Play
from gridcade.snake import Map
from tests.support.network import Table, setup_of
from tests.support.player import Player
from tests.support.window import Window

ROUNDS = int(os.environ.get("GRIDCADE_FUZZ", 300))
NUMBERS = [0, 1, 2, 3, 7, 8, 99, 119, 120, 257, -1, 2**53 - 1, 10**400]
ODDITIES = [
    *NUMBERS,
    *(None, True, False, 0.5, float("inf"), float("nan")),
    *("", "u", "\x1b[2J\u202e", "\ud800", "{0}", "x" * 900, "bot", "wrap", "round", "result"),
    *([], [[]], [0], [0] * 120, [5, 90, 5], {}, {"cell": 1, "until": 1}),
]


def places_in(value):
    keys = value if isinstance(value, dict) else range(min(len(value), 4))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def mutated(message, rng):
    message = json.loads(json.dumps(message))
    holder, key = rng.choice(list(places_in(message)))
    chance = rng.random()
    if chance < 0.1:
        del holder[key]
    elif chance < 0.3 and isinstance(holder[key], list):
        holder[key] = holder[key] * 3
    elif chance < 0.7 and isinstance(holder[key], int):
        holder[key] = not holder[key] if isinstance(holder[key], bool) else rng.choice(NUMBERS)
    else:
        holder[key] = rng.choice(ODDITIES)
    text = json.dumps(message)
    return text[: rng.randrange(len(text))] if rng.random() < 0.03 else text


class RecordingChannel:
    def __init__(self):
        self.heard, self.is_closed = [], False

    def send(self, text):
        self.heard.append(json.loads(text))

    def close(self):
        self.is_closed = True


def test_whatever_a_guest_sends_the_match_goes_on_for_the_others():
    rng, endings = random.Random(1), Counter()
    table = Table(setup_of(mode="feast", round_moves=20, width=12, height=12), ["easy"], auto=True)
    listener, witness = Listener(table.room), table.visit().guest
    table.room.secret = "secret"
    hello = {"type": "hello", "version": 1, "secret": "secret", "name": "Ann", "watch": False}
    messages = [
        *({"type": "turn", "way": way, "id": 1, "step": 3} for way in "urdl"),
        *({"type": key, key: value} for key in ("ready", "watch") for value in (True, False)),
        *({"type": "name", "name": "Bob"}, {"type": "ping", "id": 1}, {"type": "sync"}),
    ]
    for _ in range(ROUNDS):
        channel = RecordingChannel()
        member = listener._admit(channel, mutated(hello | {"token": "old"}, rng))
        with suppress(ProtocolError):
            for message in rng.sample(messages, 6) if member else ():
                text = mutated(message, rng) if rng.random() < 0.3 else json.dumps(message)
                table.room.handle(member, decode(text))
                table.loop.wind(0.1)
        if member:
            table.room.dismiss(member, "protocol")
        witness.set_ready(True)
        table.loop.wind(0.1)
        assert channel.is_closed
        endings[channel.heard[-1]["type"], channel.heard[-1]["code"]] += 1
    codes = {("refused", code) for code in ("protocol", "secret", "version")}
    assert set(endings) == {*codes, ("bye", "protocol")}
    assert (witness.end_code, len(table.kept) > 2) == ("", True)
    for finished in table.kept:
        replay_of_finished(finished).verify()


class Showing(Screen):
    board = None

    def act(self, action):
        return None

    def view(self):
        return Play("", self.board, (), ())


@pytest.fixture
def scripts(monkeypatch):
    """All that an honest host says in two short rounds that have most of the twists."""
    monkeypatch.setattr("secrets.randbits", lambda _: 3)
    ground = Map.from_text("\n".join(["1..........#", *["." * 12] * 8, "#..........1"]))
    first = {"mode": "feast", "swap_ends": True, "molt_length": 4, "bonus_every": 1, "foods": 20}
    second = {"mode": "royale", "crates": True, "poisons": 2, "sight": 3, "lives": 2}
    found = []
    for name, changes in ("arcade", first | {"food_moves_every": 5}), ("square", second):
        table = Table(setup_of(name, map=ground, round_moves=12, **changes), ["hard", "easy"])
        visitor = table.visit(name="Ann")
        table.start()
        table.move(100)
        found.append(visitor.heard)
    return found


def test_whatever_a_host_sends_the_guest_draws_it_or_leaves(scripts, monkeypatch):
    rng, endings = random.Random(2), Counter()
    terminal = window = None
    for count in range(ROUNDS):
        script, inbox = rng.choice(scripts), Inbox()
        guest, playing, inbox.round_trip = Guest(inbox, lambda _: None), None, 0.3
        texts = list(map(json.dumps, script))
        victim = rng.choice([2, rng.randrange(len(script))])  # The round has the most fields.
        texts[victim] = mutated(script[victim], rng)
        for text in texts[: victim + 3]:
            try:
                inbox.put(decode(text), len(text))
            except ProtocolError:
                inbox.end("bad-host")
            guest.update(0)
            guest.steer(rng.choice(list(Direction)))
            if guest.round is not playing and (playing := guest.round):
                monkeypatch.setattr(Showing, "board", remote_board(playing))
        endings[guest.end_code] += 1
        everyone = [*(guest.lobby.players if guest.lobby else ())], playing and playing.entrants
        assert all(name.isprintable() for each in everyone for name in seats_of(each or ()).names())
        if playing and not guest.end_code:
            terminal = terminal or Player(Showing)
            terminal.draw()
            if count % 4 == 0:
                window = window or Window(Showing, (400, 300))
                window.session.draw()
    assert set(endings) == {"", "bad-host"}
    assert min(endings.values()) > ROUNDS / 10


@pytest.mark.parametrize(
    "changes",
    [
        {"events": [{"kind": "slid", "what": "crates", "start": 1, "end": 2}] * 900},
        {"snakes": [{"snake": n, "cells": [0] * 120, "length": 120} for n in range(2)]},
        {"add": {"foods": [0] * 121}},
        {"step": 10**9},
        {"ms": 0},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_step_that_would_cost_too_much_is_refused(scripts, changes):
    inbox = Inbox()
    guest = Guest(inbox, lambda _: None)
    first = next(n for n, message in enumerate(scripts[0]) if message["type"] == "step")
    for message in (*scripts[0][:first], scripts[0][first] | changes):
        inbox.put(decode(json.dumps(message)), 0)
        assert not guest.end_code
        guest.update(0)
    assert (guest.end_code, guest.round.game.steps) == ("bad-host", 0)
