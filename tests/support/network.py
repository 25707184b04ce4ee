"""Hosts and guests for tests: on loopback, or with no socket and a clock that the test winds."""

import heapq
import itertools
import json
import time
from concurrent.futures import Future

from gridcade._games.snake.network.guest.guest import Guest, Inbox
from gridcade._games.snake.network.host.room import Room
from gridcade._games.snake.network.host.setup import Setup
from gridcade._games.snake.network.protocol.wire import Fields, decode
from gridcade.snake._facade import load_variant


def setup_of(name="arcade", speed=10, wins_needed=3, **changes):
    variant, changes = load_variant(name), {"mode": "survival"} | changes
    return Setup(variant._replace(rules=variant.rules.replace(**changes)), speed, wins_needed)


def wait_for(condition, *guests):
    """Meanwhile the guests take in what comes."""
    deadline = time.monotonic() + 60
    while True:
        for guest in guests:
            guest.update(time.perf_counter())
        if found := condition():
            return found
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


class Timer:
    def __init__(self, when, call):
        self._when, self.call = when, call

    def when(self):
        return self._when

    def cancel(self):
        self.call = lambda: None


class WoundLoop:
    """As much of asyncio's loop as a room uses."""

    def __init__(self):
        self.now, self._timers, self._order = 0.0, [], itertools.count()

    def time(self):
        return self.now

    def call_at(self, when, function, *args):
        timer = Timer(when, lambda: function(*args))
        heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    call_punctually_at = call_at

    def call_later(self, delay, function, *args):
        return self.call_at(self.now + delay, function, *args)

    def call_soon(self, function, *args):
        return self.call_later(0, function, *args)

    def wind(self, seconds):
        end = self.now + seconds
        while self._timers and self._timers[0][0] <= end:
            when, _, timer = heapq.heappop(self._timers)
            self.now = max(self.now, when)
            timer.call()
        self.now = end


class PromptThreads:
    """On which a bot is never late."""

    def submit(self, function, *args):
        future = Future()
        future.set_result(function(*args))
        return future

    def shutdown(self, **_):
        pass


class Visitor:
    """A real guest, joined to a wound room by a channel that takes `lag` seconds each way."""

    def __init__(self, table, lag=lambda: 0, **hello):
        self.heard, self.is_closed = [], False
        self._table, self._lag, self._last = table, lag, {}
        self.inbox = Inbox()
        self.guest = Guest(self.inbox, self.say)
        self.member = table.room.admit(self, Fields({"newest": 2} | hello))
        table.loop.wind(0)

    def say(self, message):
        self._post("up", self._table.room.handle, self.member, Fields(message))

    def send(self, text):
        self._post("down", self._handle, text)

    def close(self):
        self.is_closed = True

    def latest(self, kind):
        return next((each for each in reversed(self.heard) if each["type"] == kind), None)

    def _post(self, way, *call):
        """In order, as over TCP."""
        self._last[way] = max(self._last.get(way, 0), self._table.loop.now + self._lag())
        self._table.loop.call_at(self._last[way], *call)

    def _handle(self, text):
        self.heard.append(json.loads(text))
        self.inbox.put(decode(text), len(text))
        self.guest.update(self._table.loop.now)


class Table:
    """A room on a wound clock."""

    def __init__(self, setup, bots=(), auto=False):
        self.loop, self.kept = WoundLoop(), []
        self.room = Room(setup, self.loop, self.kept.append, auto)
        self.room.rounds._threads = PromptThreads()
        for name in bots:
            self.room.roster.add("bot", name)

    @property
    def playing(self):
        return self.room.rounds.current

    def visit(self, **options):
        return Visitor(self, **options)

    def start(self):
        self.room.start_round()
        self.loop.wind(0)
        return self.playing.game

    def move(self, count=1):
        for _ in range(count):
            if self.playing:
                self.loop.wind(self.playing.due - self.loop.now + 1e-9)
