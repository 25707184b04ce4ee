"""Box routes, deadlocks, reverse mode and turning, against exhaustive searches."""

import random

import pytest

from gridcade import Direction
from gridcade.sokoban import Game, Level, load_collection
from gridcade.sokoban._deadlocks import lost_boxes
from gridcade.sokoban._paths import BoxRoutes
from gridcade.sokoban._reverse import Pulling
from gridcade.sokoban._symmetry import Orientation
from tests.support.copies import ORIENTATIONS


def random_levels(count):
    dice = random.Random(1)
    while count:
        cells = list("@$$.." + "#" * dice.randrange(8))
        cells += " " * (25 - len(cells))
        dice.shuffle(cells)
        level = Level(["".join(cells[n : n + 5]) for n in range(0, 25, 5)])
        if not level.error:
            count -= 1
            yield level


def positions(level, movable):
    """Every position that moving only the `movable` boxes can reach."""
    fixed = level.boxes - movable
    queue = [(level.player, frozenset(movable))]
    seen, floor = set(queue), level.floor - fixed
    for player, boxes in queue:
        for way in Direction:
            near, far = player.step(way), player.step(way, 2)
            if near in floor and (near not in boxes or (far in floor and far not in boxes)):
                state = near, boxes - {near} | {far} if near in boxes else boxes
                if state not in seen:
                    seen.add(state)
                    queue.append(state)
    return seen


def test_a_box_is_offered_exactly_the_squares_that_it_can_reach():
    for level in random_levels(300):
        box = min(level.boxes & level.floor)
        routes = BoxRoutes(Game(level), box)
        assert set(routes.targets) == {min(boxes) for _, boxes in positions(level, {box})} - {box}
        for target in routes.targets:
            game = Game(level)
            assert all(game.move(way) for way, _ in routes.steps(target))
            assert game.boxes == level.boxes - {box} | {target}


def test_a_warning_is_never_wrong():
    warned = [level for level in random_levels(300) if lost_boxes(level, level.boxes)]
    assert len(warned) > 100
    for level in warned:
        goals = level.goals & level.floor
        assert all(boxes != goals for _, boxes in positions(level, level.boxes & level.floor))


def test_boxes_that_freeze_each_other_on_live_squares_are_found():
    level = Level(["#######", "#.$$ .#", "#@    #", "#######"])
    assert lost_boxes(level, level.boxes) == level.boxes


@pytest.mark.parametrize("level", load_collection().levels[:40:3], ids=lambda level: level.title)
def test_a_solution_run_backwards_wins_reverse_mode_and_gives_itself_back(level):
    forward = Game(level)
    forward.play(solution := level.solutions[0])
    game = Pulling(level, forward.player)
    for letter in solution[::-1]:
        game.gripping = letter.isupper()
        assert game.move(next(w for w in Direction if w.value[0] == letter.lower()).opposite)
    assert (game.won, game.solution()) == (True, solution.lower())
    while game.undo():
        pass
    assert game.boxes == level.goals


def test_turns():
    level = Level(["####", "#@$.#", "#####"])
    assert Orientation().rotated().level(level).rows == ("###", "#@#", "#$#", "#.#", "##")
    assert Orientation().rotated().rotated().rotated().rotated() == Orientation()
    assert len({turn.level(level) for turn in ORIENTATIONS}) == 8
    for turn in ORIENTATIONS:
        assert turn.point(level.player, level) == turn.level(level).player
        assert turn.back(turn.level(level).player, level) == level.player
