from itertools import groupby

import pytest

from gridcade._games.sokoban.library.level_facts import note, par
from gridcade.sokoban import Game, load_collection, solve
from tests.support.copies import ORIENTATIONS
from tests.support.player import sokoban
from tests.support.puzzles import shared_levels

CAMPAIGN = load_collection()


def shape(level):
    """The same for a level turned, mirrored or redecorated, wherever its player starts."""

    def cells(twin):
        left, top = (min(cell[axis] for cell in twin.floor) for axis in (0, 1))
        return sorted((c.x - left, c.y - top, c in twin.boxes, c in twin.goals) for c in twin.floor)

    return tuple(min(cells(turn.level(level)) for turn in ORIENTATIONS))


@pytest.mark.parametrize("level", CAMPAIGN.levels, ids=lambda level: level.title)
def test_the_stored_solution_wins_at_par(level):
    game = Game(level)
    game.play(level.solutions[0])
    assert game.won
    assert par(level) == (game.moves, game.pushes)
    assert note(level, "par") == f"{game.moves} moves, {game.pushes} pushes"


def test_par_is_the_fewest_pushes():
    levels = CAMPAIGN.levels[:100]
    assert [solve(lv, optimal="pushes").pushes for lv in levels] == [par(lv)[1] for lv in levels]


def test_no_two_are_alike():
    assert len(set(map(shape, CAMPAIGN))) == len({level.title for level in CAMPAIGN}) == 140


@pytest.mark.parametrize("name", ["microban1", "microban2"])
def test_none_is_one_of_microbans_by_chance(name):
    assert set(map(shape, CAMPAIGN)).isdisjoint(map(shape, shared_levels(f"levels/{name}.txt")))


def test_chapters_of_ten_are_graded_after_a_tutorial():
    chapters = [list(run) for _, run in groupby(CAMPAIGN, key=lambda lv: note(lv, "chapter"))]
    assert [len(chapter) for chapter in chapters] == [10] * 14
    assert all(note(level, "lesson") for level in chapters[0])
    difficulties = [float(note(level, "difficulty")) for level in CAMPAIGN.levels[10:]]
    assert difficulties == sorted(difficulties)


def test_the_screens_show_the_lesson_the_par_and_the_chapter():
    player = sokoban()
    assert "Walk into the box" in player.text
    assert "Target 3 moves, 2 pushes" in player.text
    assert "You met the target" in player.press("d", "d", "d").text
    assert "The Shed" in player.press("n", "b", "pgdn").text
