"""Turns, and the guest's own snake drawn ahead of the host's."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridcade import Direction
from gridcade._games.snake.network.guest import guest as guest_module
from gridcade._games.snake.network.host.steering import BackgroundBot, TurnQueue, TurnRequest
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.screens.adapters import remote_board
from gridcade.snake import Game, Map, Rules
from gridcade.snake._facade import moves_of
from tests.support.network import Table, setup_of

UP, RIGHT, DOWN, LEFT = Direction


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)


def moves_after(*turns, steps=4):
    game = Game(Rules(width=60, height=60), seed=1)
    queue = TurnQueue(game.snake)
    for id, (way, step) in enumerate(turns, 1):
        queue.add(TurnRequest(way, id, step), 0)
    for step in range(1, steps + 1):
        queue.steer(step, 0.1)
        game.step()
    return moves_of(game), queue.taken


def test_the_host_makes_one_turn_a_move_and_none_before_its_step():
    assert moves_after((UP, 0), (LEFT, 0)) == ("ulll", 2)
    assert moves_after((UP, 3), (LEFT, 1)) == ("rrul", 2)
    assert moves_after((RIGHT, 0), (LEFT, 0), (DOWN, 0)) == ("dddd", 3)
    assert moves_after((UP, 10**9), steps=17) == ("r" * 15 + "uu", 1)
    assert moves_after(*[(RIGHT, 0)] * limits.MOST_TURNS, (UP, 0)) == ("rrrr", 8)


def test_a_snake_that_waits_is_started_after_two_seconds():
    game = Game(Rules(heading="any"), seed=1)
    queue = TurnQueue(game.snake)
    for step in range(1, 7):
        queue.steer(step, 0.5)
        game.step()
    assert moves_of(game) == "....rr"


def test_a_slow_bot_gets_a_safe_move_and_its_late_answer_is_not_used():
    may_answer = threading.Event()

    class Slow:
        def choose(self, view):
            may_answer.wait(60)
            return DOWN

    game = Game(Rules(start=(19, 5)), seed=1)
    with ThreadPoolExecutor(1) as threads:
        bot = BackgroundBot(Slow(), game.snake, threads)
        bot.think(game, 0.1, 1)
        game.step(bot.answer(game))
        may_answer.set()
    assert (game.snake.heading, bot.answer(game)) == (UP, UP)


def lagging(**changes):
    """With 100 ms of round trip, give or take 20, at 15 moves a second."""
    rng = random.Random(1)
    plain = {"width": 30, "height": 30, "edge": "wrap", "mode": "feast", "no_dying": True}
    table = Table(setup_of(speed=15, **plain | changes))
    visitor = table.visit(lag=lambda: rng.uniform(0.04, 0.06))
    visitor.inbox.round_trip = 0.12
    table.visit()
    game = table.start()
    table.move(3)
    return table, visitor.guest, game


def next_drawing(table, guest):
    step = guest.round.game.steps
    while guest.round.game.steps == step:
        table.loop.wind(0.002)
    return guest.round.game.snake


def test_a_quick_u_turn_shows_at_once_and_the_host_makes_it_just_there():
    table, guest, game = lagging()
    board, snake = remote_board(guest.round), next_drawing(table, guest)
    start, back = snake.head, snake.heading.opposite
    side = list(Direction)[snake.heading.index - 1]
    guest.steer(side)
    guest.steer(back)
    assert (snake.head, snake.heading) == (start, side)
    corner = game.beside(start, side)
    assert next_drawing(table, guest).head == board.moves[0].head == corner
    drawn = next_drawing(table, guest).cells
    assert drawn[:3] == [game.beside(corner, back), corner, start]
    table.move(guest.round.game.steps + 2 - game.steps)
    assert game.snake.cells == drawn


PORTALS = Map.from_text("\n".join(["." * 14] * 2 + ["..1...2...1.2."] + ["." * 14] * 5))


@pytest.mark.parametrize("changes", [{}, {"map": PORTALS, "width": 14, "height": 8}])
def test_the_head_is_drawn_where_the_host_will_have_it(changes):
    table, guest, game = lagging(**changes)
    rng, drawn, real, play = random.Random(2), {}, {}, table.playing.contest.play

    def record(*args):
        events = play(*args)
        real[game.steps] = game.snake.head
        return events

    table.playing.contest.play = record
    for _ in range(200):
        head = next_drawing(table, guest).head
        drawn[guest.round.game.steps + 2] = head
        table.loop.wind(rng.uniform(0, 0.04))
        if rng.random() < 0.4:
            guest.steer(rng.choice(list(Direction)))
    # Only a crash into the other snake cannot be foreseen.
    assert len([step for step in real.keys() & drawn.keys() if real[step] == drawn[step]]) >= 190
    assert len(set(real.values())) > 30


def test_the_snake_is_never_drawn_through_a_wall():
    table, guest, game = lagging(edge="wall")
    while not game.snake.waiting:
        assert all(0 <= x < 30 and 0 <= y < 30 for x, y in next_drawing(table, guest).cells)
    assert guest.round.game.snake.head == game.snake.head


def test_steps_that_come_in_a_bunch_are_shown_one_by_one(monkeypatch):
    table = Table(setup_of(speed=10), ["easy"])
    clock = type("Clock", (), {"perf_counter": table.loop.time})
    monkeypatch.setattr(guest_module, "time", clock)
    lags = [0]
    guest = table.visit(lag=lambda: lags[0]).guest
    guest._place = "another machine"
    table.start()
    table.move()
    lags[0] = 0.15
    table.move()
    lags[0] = 0
    table.move()
    table.loop.wind(0.051)
    assert guest.round.game.steps == 2
    assert guest.deadline == pytest.approx(table.loop.now + 0.089)
    assert guest.update(table.loop.now) is False
    table.loop.now = guest.deadline + 0.001
    assert (guest.update(table.loop.now), guest.round.game.steps) == (True, 3)
