"""Small random Sokoban levels, and an exhaustive search that shares no code with the solver."""

import os
import random
from collections import deque
from itertools import islice, product
from pathlib import Path

import pytest

from gridcade.sokoban import Game, Level, load_collection

SHARED = Path(__file__).parents[3] / "shared" / "sokoban"
# How many times the usual number of random levels to try.
EFFORT = float(os.environ.get("GRIDCADE_PUZZLES", "1"))
WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip("the reference files are not here")
    return SHARED / name


def shared_levels(name):
    return load_collection(shared(name))


def drawn(floor, goals, boxes, player):
    def char(cell):
        if cell not in floor:
            return "#"
        return ("@+" if cell == player else "$*" if cell in boxes else " .")[cell in goals]

    width, height = (max(cell[axis] for cell in floor) + 2 for axis in (0, 1))
    return Level(tuple("".join(char((x, y)) for x in range(width)) for y in range(height)))


def random_levels(count, seed):
    """Boxes are pulled far off their goals, and often one is then nudged aside."""
    dice, made = random.Random(seed), 0
    while made < count * EFFORT:
        width, height = dice.randint(4, 6), dice.randint(3, 5)
        cells = [(x + 1, y + 1) for x in range(width) for y in range(height)]
        floor = set(dice.sample(cells, min(19, round(len(cells) * dice.uniform(0.7, 0.95)))))
        player, *goals = dice.sample(sorted(floor), dice.randint(3, 5))
        starts = list(islice(pulled(floor, frozenset(goals), player), 1500))
        boxes, player = starts[-1] if dice.random() < 0.95 else starts[0]
        if len(starts) < 150:
            continue
        if dice.random() < 0.8:
            (x, y), (dx, dy) = dice.choice(sorted(boxes)), dice.choice(WAYS)
            if (x + dx, y + dy) in floor - boxes - {player}:
                boxes ^= {(x, y), (x + dx, y + dy)}
        level = drawn(floor, goals, boxes, player)
        if not level.error:
            made += 1
            yield level


def pulled(floor, goals, player):
    """The positions that lead to the solved one, nearest first."""
    queue, seen = [(goals, player)], {(goals, player)}
    for boxes, (x, y) in queue:
        yield boxes, (x, y)
        for dx, dy in WAYS:
            to, behind = (x + dx, y + dy), (x - dx, y - dy)
            choices = [boxes, boxes ^ {behind, (x, y)}] if behind in boxes else [boxes]
            for after in choices if to in floor and to not in boxes else ():
                if (after, to) not in seen:
                    seen.add((after, to))
                    queue.append((after, to))


def crowded_levels(count, seed):
    """Too large to search in full, but solvable, since their boxes were pulled off the goals."""
    dice, made = random.Random(seed), 0
    while made < count * EFFORT:
        cells = list(product(range(1, dice.randint(5, 9)), range(1, dice.randint(5, 8))))
        floor = set(dice.sample(cells, int(len(cells) * dice.uniform(0.65, 0.95))))
        player, *goals = dice.sample(sorted(floor), dice.randint(4, min(10, len(floor) // 2 + 1)))
        boxes = set(goals)
        for dx, dy in dice.choices(WAYS, k=dice.choice([60, 300])):
            to, behind = (player[0] + dx, player[1] + dy), (player[0] - dx, player[1] - dy)
            if to in floor and to not in boxes:
                boxes ^= {behind, player} if behind in boxes and dice.random() < 0.7 else set()
                player = to
        level = drawn(floor, goals, boxes, player)
        if not level.error and boxes != set(goals):
            made += 1
            yield level


def joined(left, right):
    """Side by side, with a passage over the top from one's highest square to the other's."""
    gap = left.width + 1

    def moved(cells, dx):
        return {(x + dx, y + 2) for x, y in cells}

    floor = moved(left.floor, 0) | moved(right.floor, gap)
    doors = [
        min(moved(each.floor, dx), key=lambda c: c[::-1]) for each, dx in ((left, 0), (right, gap))
    ]
    floor |= {(x, y) for x, bottom in doors for y in range(1, bottom)}
    floor |= {(x, 1) for x in range(doors[0][0], doors[1][0])}
    goals = moved(left.goals & left.floor, 0) | moved(right.goals & right.floor, gap)
    boxes = moved(left.boxes & left.floor, 0) | moved(right.boxes & right.floor, gap)
    return drawn(floor, goals, boxes, *moved([left.player], 0))


def position_graph(level):
    """Every (player, boxes) that can be reached, with the (next one, pushes) that it leads to."""
    floor, graph = level.floor, {}
    queue = [(level.player, level.boxes & floor)]
    for state in queue:
        if state in graph:
            continue
        (x, y), boxes = state
        graph[state] = []
        for dx, dy in WAYS:
            to, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            if to in floor and to not in boxes:
                graph[state].append(((to, boxes), 0))
            elif to in boxes and beyond in floor and beyond not in boxes:
                graph[state].append(((to, boxes ^ {to, beyond}), 1))
        queue += [after for after, _ in graph[state]]
    return graph


def fewest(level, by, graph=None):
    """The fewest moves or pushes, or None if there is no solution."""
    graph, goals = graph or position_graph(level), level.goals & level.floor
    queue, seen = deque([(next(iter(graph)), 0, False)]), set()
    while queue:
        state, cost, was_pushed = queue.popleft()
        if was_pushed and state[1] == goals:
            return cost
        if state not in seen:
            seen.add(state)
            for after, pushes in graph[state]:
                if pushes or by == "moves":
                    queue.append((after, cost + 1, pushes == 1))
                else:
                    queue.appendleft((after, cost, False))
    return None


def winnable(level, graph):
    """The states of the graph from which the boxes can all be got to goals."""
    before = {state: [] for state in graph}
    for state, edges in graph.items():
        for after, _ in edges:
            before[after].append(state)
    found = dict.fromkeys(state for state in graph if state[1] == level.goals & level.floor)
    queue = list(found)
    for state in queue:
        queue += [earlier for earlier in before[state] if earlier not in found]
        found |= dict.fromkeys(before[state])
    return list(found)


def solves(level, moves):
    game = Game(level)
    game.play(moves)
    return game.won and game.lurd == moves


def hard_level():
    """The closet cannot be solved, but boxes from the hall can get in, so it is no part."""
    rows = list(hall_and_closet().rows)
    rows[9] = "### #"
    rows[10:11] = ["### #", "### #", "### ##"]
    return Level(tuple(rows))


def hall_and_closet():
    """The closet cannot be solved, and the hall has too many positions to try them all."""
    rows = """\
###############
#             #
# $ $ $ $ $ $ #
#  . . . . .  #
# $ $ $ $ $ $ #
#  . . . . .  #
# .         . #
#             #
### ###########
##  #
## ###
#    #
#$ ..#
# $#@#
#. #$#
#    #
######"""
    return Level(tuple(rows.split("\n")))


# Deadlocks with no box on a dead square: the level, the moves, the kind and the marks.
DEADLOCKS = {
    "two doors shut a room": (
        "#########\n#   #   #\n#@$ . $ #\n#   #  .#\n#########",
        "urrdrrurrdL",
        "corral",
        {(2, 2), (5, 2), (4, 2), *product((1, 3), (1, 2, 3)), (2, 1), (2, 3)},
    ),
    "nobody can get behind two boxes": (
        "  #####\n### @ ###\n# $ # $ #\n# .   . #\n###   ###\n  #####",
        "rddrruLrdlllllluR",
        "corral",
        {(3, 2), (5, 2), (3, 1), (4, 1), (5, 1)},
    ),
    "no box is left for a goal": (
        "########\n#  $  .#\n#    $ #\n# .  @ #\n#      #\n########",
        "luR",
        "goals",
        {(2, 3)},
    ),
    "two boxes share a wall with one goal": (
        "########\n# $   .#\n#   $$ #\n# ..@  #\n#      #\n########",
        "U",
        "boxes",
        {(2, 1), (4, 1)},
    ),
}
