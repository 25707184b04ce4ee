import random

import pytest

from gridcade._core.geometry import Point
from gridcade._learn.comparison.bodies import CircularQueue
from gridcade._learn.comparison.demo import Demo
from gridcade._learn.comparison.screen import LENGTHS, LearnScreen, costs_at
from gridcade._shell.home import HomeScreen
from gridcade._ui.actions import Action
from gridcade.lessons._counting import Cost
from tests.support.player import Player
from tests.support.window import Window, pygame


def segments(demo):
    """The cells that each of the three bodies holds, from head to tail."""
    lists, linked, queue = demo.bodies
    return [
        [Point(lists.xs[index], lists.ys[index]) for index in range(lists.length)],
        [node.cell for node in linked.nodes()],
        [queue.cell_in(queue.slot(number)) for number in range(queue.length)],
    ]


def story(player):
    return " ".join(line.text for line in player.app.frame().page.story)


def steps(player, count):
    return player.press(*["enter"] * count)


@pytest.mark.parametrize("seed", range(30))
def test_the_three_bodies_agree_with_each_other_and_with_the_game(seed):
    dice, demo, totals = random.Random(seed), Demo(seed=seed), [Cost()] * 3
    while (ways := demo.open_ways()) and demo.game.steps < 200:
        demo.step(dice.choice([ways[0], *ways]))
        snake, queue = demo.game.snake, demo.queue
        assert segments(demo) == [snake.cells] * 3
        real = snake._body
        assert (queue.capacity, queue.front, queue.rear) == (real.capacity, real.front, real.rear)
        forwards, node = [], demo.linked.tail
        while node:
            forwards.append(node.cell)
            node = node.ahead
        assert forwards == snake.cells[::-1]
        costs = [body.tally.cost() for body in demo.bodies]
        assert [cost.shifts for cost in costs] == [2 * (len(snake) - 1), 0, 0]
        assert [cost.allocations for cost in costs] == [0, 1, 0]
        totals = list(map(Cost.plus, totals, costs))
        assert demo.totals == totals
    assert demo.game.snake.alive
    assert Demo(demo.moves, seed).totals == totals


@pytest.mark.parametrize("length", LENGTHS)
def test_only_the_shifting_lists_cost_more_for_a_longer_snake(length):
    assert costs_at(length) == [(2 * length, 2 * length - 2, 0), (7, 0, 1), (6, 0, 0)]


def test_the_queues_writes_are_counted_in_the_engines_own_code(monkeypatch):
    queue, enqueue = CircularQueue([Point(0, 0)], 4, 3), CircularQueue.enqueue
    usual = queue.counted_move(Point(1, 0), grows=False).writes

    def wasteful(body, head):
        enqueue(body, head)
        body.cells[body.rear] = head

    monkeypatch.setattr(CircularQueue, "enqueue", wasteful)
    assert queue.counted_move(Point(2, 0), grows=False).writes == usual + 1


def test_it_tells_a_move_a_meal_and_each_wrap():
    player = steps(Player(HomeScreen).click("Learn").click("Three ways"), 1)
    assert story(player) == (
        "Enqueue: rear moves on to slot 3, and the new head (3,0) is written there. "
        "Dequeue: the tail (0,0) is read from slot 0, and front moves on to slot 1."
    )
    assert " 0,0 [1,0][2,0][3,0]" in player.text
    assert "[3,0]<>[2,0]<>[1,0]   0,0" in player.text
    assert "No dequeue" in story(steps(player, 2))
    assert "rear runs off the end and wraps round to slot 0" in story(steps(player, 8))
    assert "front wraps round to slot 0" in story(steps(player, 6))
    assert "The field is full." in story(steps(player, 30))


def test_what_a_move_wrote_is_marked_without_colour():
    player = steps(Player(LearnScreen, colours=0, ascii=True), 1)
    assert player.text.isascii()
    x, y = player.find("[1,0][2,0][3,0]")
    assert [player.char(x + 5 * n, y).reverse for n in range(3)] == [False, False, True]
    x, y = player.find("[ 3 ][ 2 ][ 1 ]")
    assert [player.char(x + 5 * n, y).reverse for n in range(4)] == [True, True, True, False]


def test_stepping_back_and_forwards_shows_the_same_pages_even_after_steering():
    player = Player(LearnScreen)
    pages = [player.text] + [player.press(key).text for key in ("down", "left", ".", "enter")]
    assert len(set(pages)) == 5
    assert [player.press("u").text for _ in range(5)] == [*pages[-2::-1], pages[0]]
    assert [player.press("enter").text for _ in range(4)] == pages[1:]
    assert player.press("r").text == pages[0]


@pytest.mark.parametrize("key", ["up", "left"])
def test_a_crash_is_refused(key):
    player = Player(LearnScreen).press(key)
    assert (player.game.steps, "would crash" in player.text) == (0, True)
    assert "would crash" not in player.press("down").text


def test_a_trapped_snake_is_told_to_step_back():
    for seed in range(100):
        dice, screen = random.Random(seed), LearnScreen(Player(HomeScreen).app.context)
        while (ways := screen.demo.open_ways()) and screen.demo.game.steps < 100:
            screen.act(Action[dice.choice(ways).name])
        if not ways and not screen.demo.game.over:
            break
    screen.act(Action.ACCEPT)
    assert "trapped" in screen.view().story[-1].text


def test_every_page_fits_80_by_24_and_a_smaller_terminal_says_so():
    player = Player(LearnScreen)
    while not player.game.over:
        text = steps(player, 1).text
        assert ("Allocations" in text, "…" in text, "Needs" in text) == (True, False, False)
    assert "Needs 80x24" in Player(LearnScreen, size=(30, 10)).text


def test_the_long_snakes_are_a_key_away():
    player = steps(Player(LearnScreen), 2).press("n")
    assert ["10000", "20000", "19998", "0"] in [row.split() for row in player.rows]
    assert player.press("esc").game.steps == 2


@pytest.mark.parametrize("size", [(320, 200), (1280, 720)])
def test_in_the_window_by_keys_and_clicks(size):
    window = Window(LearnScreen, size)
    start = pygame.image.tobytes(window.surface, "RGB")
    assert window.press(*["enter"] * 12).game.steps == 12
    assert pygame.image.tobytes(window.surface, "RGB") != start
    assert pygame.image.tobytes(window.press("r").surface, "RGB") == start
    assert window.click("accept").game.steps == 1
