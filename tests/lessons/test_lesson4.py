"""Lesson 4, the map as an array: what its check accepts, what it says, and its game."""

import pytest

from gridcade import Direction
from gridcade.lessons._tasks import live_picture, play
from gridcade.snake import Game, built_in_bot
from tests.lessons.solutions import Solutions

LESSON = Solutions("lesson4_map_array")
TERSE = """
def make_grid(width, height, obstacles):
    return [["#" if (x, y) in obstacles else "." for x in range(width)] for y in range(height)]
def next_cell(grid, x, y, dx, dy):
    return [(x + dx) % len(grid[y]), (y + dy) % len(grid)]
def is_hit(grid, x, y):
    return 1 if grid[y][x] in "#o" else 0
def advance(grid, snake, x, y):
    ate, grid[y][x] = grid[y][x] == "*", "o"
    snake[:0] = [[x, y]]
    if not ate:
        grid[snake[-1][1]][snake[-1][0]] = "."
        del snake[-1]
def molt(grid, snake, limit):
    for x, y in snake[3:] if len(snake) >= limit else []:
        grid[y][x] = "#"
        snake.remove((x, y))
def step(grid, snake, dx, dy, health, limit):
    cell = next_cell(grid, *snake[0], dx, dy)
    hit = is_hit(grid, *cell)
    if not hit:
        advance(grid, snake, *cell)
        molt(grid, snake, limit)
    return health - hit
"""
WRAP = "return (x + dx) % width, (y + dy) % height"
WITH_IFS = """x, y = x + dx, y + dy
    if x == width: x = 0
    if x < 0: x = width - 1
    if y == height: y = 0
    if y < 0: y = height - 1
    return x, y"""
HIT = "return grid[y][x] == OBSTACLE or grid[y][x] == BODY"
ROWS = "    for _ in range(height):\n        grid.append([GROUND] * width)"
MEAL = "    if grid[y][x] != MOUSE:"
SHED = "x, y = snake.pop()\n            grid[y][x] = OBSTACLE"


@pytest.mark.parametrize("source", [LESSON.answer, TERSE, LESSON.edited(WRAP, WITH_IFS)])
def test_right_solutions_pass(source):
    assert LESSON.first_failure(source) is None


def test_the_starter_fails_every_step():
    assert all(LESSON.failure(step, LESSON.starter) for step in LESSON.steps)


@pytest.mark.parametrize(
    ("step", "words", "changes"),
    [
        (1, "one and the same list", (ROWS, "    grid = [[GROUND] * width] * height")),
        (1, "changed places", ("return grid\n", "return [list(row) for row in zip(*grid)]\n")),
        (1, "yours are strings", ("return grid\n", "return [''.join(row) for row in grid]\n")),
        (1, "returned nothing", ("return grid\n", "print(grid)\n")),
        (1, "list of 3 rows", ("return grid\n", "return 7\n")),
        (1, "list of 3 rows", ("return grid\n", "return [*grid, grid]\n")),
        (2, "off the map", (WRAP, "return x + dx % width, y + dy % height")),
        (2, "off the map", (WRAP, WITH_IFS.replace("x == width", "x > width"))),
        (2, "off the map", (WRAP, WITH_IFS.replace("y = height - 1", "y = height"))),
        (2, "Wrap x at the width", ("% height", "% width")),
        (2, "crosses an edge", (WRAP, WITH_IFS.replace("x = 0", "x = 1"))),
        (2, "pair of whole numbers", (WRAP, "return 'left'")),
        (3, "which is a hit", (HIT, "return grid[y][x] == OBSTACLE")),
        (3, "which is a hit", (HIT, "return grid[y][x] == BODY")),
        (3, "which is safe", (HIT, "return grid[y][x] != GROUND")),
        (3, "whole comparison", (HIT, "return grid[y][x] == OBSTACLE or BODY")),
        (3, "changed it", (HIT, "grid[y][x] = OBSTACLE\n    return True")),
        (4, "before you write over it", (MEAL, "    grid[y][x] = BODY\n" + MEAL)),
        (4, "keep its length", (MEAL, "    if False:")),
        (4, "The tail has left", ("grid[tail_y][tail_x] = GROUND", "pass")),
        (4, "is unchanged", (MEAL, "    snake = list(snake)\n" + MEAL)),
        (4, "The snake should be", ("snake.insert(0, (x, y))", "snake.append((x, y))")),
        (4, "The snake should be", ("snake.insert(0, (x, y))", "snake.insert(0, snake)")),
        (4, "list of 3 rows", ("grid[y][x] = BODY", "grid[y] = BODY")),
        (5, "has reached the limit", (">= limit", "> limit")),
        (5, "has reached the limit", (">= limit", ">= 12")),
        (5, "shorter than the limit", (">= limit", ">= limit - 1")),
        (5, "first 3 segments", ("> 3", ">= 3")),
        (5, "first 3 segments", (SHED, SHED.replace("pop()", "pop(0)"))),
        (5, "is skin now", (SHED, "snake.pop()")),
        (5, "is unchanged", ("        while", "        snake = snake[:]\n        while")),
        (6, "costs one point", ("health - 1", "health")),
        (6, "returned nothing", ("    return health\n", "")),
        (6, "should stay", ("        return health - 1", "        health -= 1")),
        (6, "after `advance`", ("    molt(grid, snake, limit)\n", "")),
    ],
)  # fmt: skip
def test_a_mistake_is_named_at_its_step(step, words, changes):
    failure = LESSON.failure(step, LESSON.edited(*changes))
    assert words in failure.message
    assert len(failure.moves) <= 15
    assert failure.got


def test_the_checked_games_reach_every_case():
    moves = LESSON.checked_moves(2)
    wraps = {each.way for each in moves if crosses(each)}
    assert wraps == set(Direction)
    seen = set()
    for each in LESSON.checked_moves(6):
        seen |= {each.meets, ("health", each.health), ("skin", len(each.skin))}
    assert seen >= {*".o*#", ("health", 0), ("skin", 1), ("skin", 9)}


def crosses(exercise):
    (x, y), way = exercise.wanted_snake[0], exercise.way
    return exercise.cell != (x + way.dx, y + way.dy)


def test_every_step_has_a_live_picture():
    assert all(len(live_picture(None, LESSON.folder, step - 1)) > 10 for step in LESSON.steps)


def test_the_reward_is_the_whole_of_molt():
    game, bot, moves = Game("molt", seed=1), built_in_bot("medium"), ""
    while not game.over:
        way = bot(game.view())
        game.step(way)
        moves += way[0]
    turn = play(None, LESSON.folder, TERSE, 1, moves)
    assert turn.won
    assert turn.scene.field.size == (40, 20)
    assert set(turn.scene.field.skin) == game.skin != set()
    assert turn.scene.field.snakes == (tuple(game.snake.cells),)
    for name in ("make_grid", "next_cell", "is_hit", "advance", "molt"):
        broken = LESSON.answer + f"\ndef {name}(*arguments):\n    1 / 0\n"
        assert play(None, LESSON.folder, broken, 1, "rr").failure
