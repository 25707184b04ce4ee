"""A hosted match on loopback: how punctual its moves are, what they cost, and how lag feels.

python benchmarks/network.py [SECONDS] [crowd|lag]

crowd: 8 players and 50 watchers, all in another process, at 15 moves a second. A move's lateness
runs from its time until it has been handed to the last guest's socket. Real guests have machines of
their own, so on Linux these are kept off the host's core.
lag: quick U-turns through a proxy with 100 ms of round trip, give or take 30. The second row is
the same guest without drawing ahead.
"""

import asyncio
import json
import multiprocessing
import os
import random
import sys
import threading
import time
from contextlib import suppress
from statistics import median, quantiles

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from gridcade import Direction, Point
from gridcade._games.snake.network.guest import prediction
from gridcade._games.snake.network.guest.client import join
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.host.setup import Setup
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.link import read_link
from gridcade.snake._facade import load_variant, moves_of, posed

SPEED, PLAYERS, WATCHERS = 15, 8, 50
ONE_WAY, JITTER = 0.05, 0.015
WAYS = list(Direction)
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def run_on(cores):
    """For this thread, and the threads and processes that it starts from now on."""
    if len(CORES) > 1:
        os.sched_setaffinity(0, cores)


def feast(**changes):
    variant = load_variant("arcade")
    rules = variant.rules.replace(mode="feast", round_moves=1_000_000, **changes)
    return variant._replace(rules=rules)


class LongSnakes(Setup):
    """Each is 2,001 cells long, and winds down a field that wraps, a row every 100 moves."""

    def new_game(self, snakes, seed=0):
        rules = super().new_game(snakes, seed).rules
        folds = ("r" * 99 + "d") * 20
        return posed(rules, [(Point(2, 32 * n), folds[1:] + "r") for n in range(snakes)], [], seed)


def steer_to_food(guest):
    game = guest.round.game
    snake = game.snakes[guest.round.mine]

    def distance(way):
        x, y = game.beside(snake.head, way)
        return min((abs(x - food.x) + abs(y - food.y) for food in game.foods), default=0)

    if safe := [way for way in WAYS if snake.is_safe(way)]:
        guest.steer(min(safe, key=distance))


def wind_down(guest):
    if guest.round.game.steps % 100 == 99:
        guest.steer(Direction.DOWN)
        guest.steer(Direction.RIGHT)


def play(link, steer):
    news = threading.Event()
    guests = [join(link, f"Player {n}") for n in range(PLAYERS)]
    for guest in guests:
        guest.inbox.wake = news.set
    while not all(guest.end_code for guest in guests):
        news.wait(0.01)
        news.clear()
        for guest in guests:
            if guest.update(time.perf_counter()) and guest.round:
                steer(guest)


async def watch(link, connecting):
    """The bytes a second from the first move on, with the frames' headers, and the last step."""
    target = read_link(link)
    async with connecting:
        connection = await connect(target.socket, proxy=None, compression=None)
        hello = {"type": "hello", "version": limits.VERSION, "secret": target.secret}
        await connection.send(json.dumps(hello | {"watch": True}))
    count = steps = 0
    async for text in connection:
        if text.startswith('{"type":"step"'):
            steps += 1
            if steps % SPEED == 0:
                with suppress(ConnectionClosed):
                    await connection.send('{"type":"ping","id":1}')
        count += len(text) + (2 if len(text) < 126 else 4) if steps else 0
    return count * SPEED / steps, steps


def be_the_crowd(link, steer, answers):
    async def watch_all():
        connecting = asyncio.Semaphore(8)
        return await asyncio.gather(*(watch(link, connecting) for _ in range(WATCHERS)))

    threading.Thread(target=play, args=(link, steer), daemon=True).start()
    answers.put(asyncio.run(watch_all()))


def crowd(name, setup, steer, seconds):
    spawning, lateness = multiprocessing.get_context("spawn"), []
    with Host(setup) as host:
        run_on(CORES[-1:])
        host.start("127.0.0.1", 0)
        run_on(CORES[:-1])
        room, answers = host._room, spawning.Queue()
        given = host.links[0], steer, answers
        guests = spawning.Process(target=be_the_crowd, args=given, daemon=True)
        guests.start()
        run_on(CORES)
        while len(room.roster) < PLAYERS + WATCHERS:
            assert guests.is_alive()
            time.sleep(0.1)
        move = room.rounds._move

        def timed_move(playing):
            due = playing.due
            move(playing)
            lateness.append(1000 * (time.monotonic() - due))

        room.rounds._move = timed_move
        host.start_round()
        time.sleep(limits.COUNTDOWN)
        cpu = time.process_time()
        time.sleep(seconds)
        cpu, game = time.process_time() - cpu, room.rounds.current.game
    rates, steps = zip(*answers.get(timeout=60), strict=True)
    assert set(steps) == {len(lateness)}, "a watcher missed a move"
    print(
        f"{name}: snakes of {median(map(len, game.snakes)):.0f} cells; {len(lateness)} moves, "
        f"{median(lateness):.1f} ms late at the median and "
        f"{quantiles(lateness, n=100, method='inclusive')[98]:.1f} ms at 99%; "
        f"{cpu / seconds:.1%} of a core; {max(rates) / 1000:.2f} KB a second for each guest",
        flush=True,
    )


async def delay(reader, writer):
    """In order, as TCP is."""
    queue = asyncio.Queue()

    async def deliver():
        while True:
            due, data = await queue.get()
            await asyncio.sleep(due - time.monotonic())
            if not data:
                return writer.close()
            writer.write(data)

    delivering, data = asyncio.create_task(deliver()), b"..."
    while data:
        data = await reader.read(65536)
        queue.put_nowait((time.monotonic() + ONE_WAY + random.uniform(-JITTER, JITTER), data))
    await delivering


def slow_link(host):
    async def relay(guest_reader, guest_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        both = delay(guest_reader, writer), delay(reader, guest_writer)
        await asyncio.gather(*both, return_exceptions=True)

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return host.links[0].replace(f":{host.port}/", f":{server.sockets[0].getsockname()[1]}/")


class Parallel(Setup):
    """The guest's snake is far from the other, which goes round and round its own row."""

    def new_game(self, snakes, seed=0):
        rules = super().new_game(snakes, seed).rules.replace(foods=1)
        lying = [(Point(5, 10 + 20 * n), "rr") for n in range(snakes)]
        return posed(rules, lying, [Point(0, 200)], seed)


def lag(name, seconds):
    news, waits, faced, made, as_drawn = threading.Event(), [], 0, 0, 0
    with Host(Parallel(feast(width=256, height=256, edge="wrap"), SPEED)) as host:
        host.start("127.0.0.1", 0)
        guest = join(slow_link(host), "")
        guest.inbox.wake = news.set
        guest.wait_until_joined()
        host.add_person("")
        host.start_round()
        game = host._room.rounds.current.game
        first_head = game.snake.head

        def run(seconds, until=lambda: False):
            end = time.perf_counter() + seconds
            while not until() and (now := time.perf_counter()) < end:
                news.wait(min(end, guest.deadline or end) - now)
                news.clear()
                guest.update(time.perf_counter())

        run(limits.COUNTDOWN + 1)
        snake, end = guest.round.game.snake, time.perf_counter() + seconds
        while time.perf_counter() < end:
            side = (Direction.DOWN, Direction.UP)[len(waits) % 2]
            start, back, step = snake.head, snake.heading.opposite, game.steps
            pressed_at = time.perf_counter()
            guest.steer(side)
            faced += snake.heading is side
            guest.steer(back)
            run(1, until=lambda row=start.y: snake.head.y != row)
            waits.append(1000 * (time.perf_counter() - pressed_at))
            run(random.uniform(0.4, 0.5))
            moves = moves_of(game)[::2]
            if (turned_at := moves.find(side.value[0] + back.value[0], step)) >= 0:
                made += 1
                across = moves.count("r", 0, turned_at) - moves.count("l", 0, turned_at)
                as_drawn += (first_head.x + across) % game.rules.width == start.x
        guest.leave()
    print(
        f"{name}: of {len(waits)} U-turns, {made} made both turns on successive moves, {as_drawn} "
        f"on the cell where the key was pressed, and {faced} turned the head at once; the snake "
        f"moved that way after {median(waits):.0f} ms at the median and {max(waits):.0f} at most",
        flush=True,
    )


def main(seconds="60", part=""):
    if part in ("", "crowd"):
        crowd("short", Setup(feast(), SPEED), steer_to_food, float(seconds))
        crowd(
            "long",
            LongSnakes(feast(width=256, height=256, edge="wrap", no_dying=True), SPEED),
            wind_down,
            float(seconds),
        )
    if part in ("", "lag"):
        lag("drawn ahead", float(seconds))
        prediction._MOST_LEAD = 0
        lag("not ahead", float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
