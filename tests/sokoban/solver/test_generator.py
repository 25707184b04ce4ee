import time
from itertools import islice
from statistics import median

import pytest

from gridcade import GridcadeError
from gridcade._games.sokoban.play.endless import EndlessMenu
from gridcade._shell.home import HomeScreen
from gridcade.sokoban import Game, generate, load_collection, parse_collection, solve
from gridcade.sokoban._generator import making
from gridcade.sokoban._generator.grid import Puzzle
from gridcade.sokoban._generator.rating import rate, rate_solution, survey_for
from gridcade.sokoban._paths import BoxRoutes
from tests.support.player import Player


def some(count, **order):
    return list(islice(generate(seed=1, **order), count))


def rating(level):
    puzzle = Puzzle.of(level, solve(level).solution)
    return rate(puzzle, survey_for(puzzle.grid, len(puzzle.floor), len(puzzle.boxes), 200_000))


@pytest.mark.parametrize(
    ("width", "height", "boxes", "difficulty"),
    [
        (10, 10, 4, "easy"),
        (10, 10, 4, "hard"),
        (5, 5, 1, "medium"),
        (7, 3, 1, "easy"),
        (7, 7, 2, "medium"),
        (8, 8, 8, "easy"),
        (12, 9, 6, "medium"),
        (20, 20, 10, "easy"),
        (32, 32, 30, "hard"),
    ],
)
def test_a_level_is_as_ordered_and_its_solution_uses_the_room(width, height, boxes, difficulty):
    (level,) = some(1, width=width, height=height, boxes=boxes, difficulty=difficulty)
    assert (level.width, level.height, len(level.boxes)) == (width, height, boxes)
    game, used, unmoved = Game(level), {level.player}, set(level.boxes)
    for move in level.solutions[0]:
        game.play(move)
        used |= {game.player, *game.boxes}
        unmoved &= game.boxes
    assert (game.won, len(unmoved) <= boxes // 10) == (True, True)
    far = [c for c in level.floor if not any(abs(c.x - x) + abs(c.y - y) < 2 for x, y in used)]
    assert far == []


@pytest.mark.parametrize(
    "order", [{"difficulty": "easy"}, {}, {"width": 7, "height": 7, "boxes": 2}]
)
def test_the_player_does_not_start_shut_in(order):
    assert min(Puzzle.of(level, "").reach() for level in some(20, **order)) > 3


def test_stored_solutions_have_the_fewest_pushes_and_harder_levels_need_more():
    medians = []
    for difficulty in ("easy", "medium", "hard"):
        levels = some(7, difficulty=difficulty)
        fewest = [solve(level, optimal="pushes").pushes for level in levels]
        assert fewest == [sum(map(str.isupper, level.solutions[0])) for level in levels]
        medians.append(median(fewest))
    assert medians == sorted(set(medians))


@pytest.mark.parametrize(
    ("board", "needs"),
    [
        ("#######\n#@$  .#\n#######", (3, 1, 0)),
        ("########\n#   ####\n#  $ @.#\n#   ####\n########", (5, 1, 1)),
        ("########\n#     ##\n#@$ * .#\n########", (4, 2, 1)),
    ],
)
def test_the_rating_counts_pushes_trips_and_pushes_away(board, needs):
    assert rating(parse_collection(board)[0]) == needs


def test_the_fewest_trips_agree_with_a_plain_search_forwards():

    for level in some(4, width=7, height=7, boxes=2, difficulty="medium"):
        layer, seen, trips = [level], {level}, 0
        while not any(each.boxes == each.goals for each in layer):
            trips, after = trips + 1, []
            for each in layer:
                for box in each.boxes:
                    routes = BoxRoutes(Game(each), box)
                    for state in routes._came:
                        routes.targets[None], game = state, Game(each)
                        for way, _ in routes.steps(None):
                            game.move(way)
                        after.append(parse_collection(str(game))[0])
            layer = set(after) - seen
            seen |= layer
        assert rating(level).trips == trips
        assert trips <= rate_solution(Puzzle.of(level, level.solutions[0])).trips


def test_the_seed_fixes_the_levels_whatever_the_jobs(command, tmp_path):
    args = "generate", "--count", 6, "--difficulty", "easy", "--seed"
    one = command(*args, 5, "--jobs", 1)
    assert command(*args, 5, "--jobs", 2, "-o", tmp_path / "a.sok").status == 0
    assert (tmp_path / "a.sok").read_text() == one.out != command(*args, 6, "--jobs", 1).out
    assert [len(level.solutions) for level in load_collection(tmp_path / "a.sok")] == [1] * 6


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("--size", "5x5", "--boxes", 40), "5x5 has 9 inside its walls"),
        (("--size", "4x4", "--boxes", 1), "no room for a push"),
        (("--size", "99x9"), "from 3 to 32"),
        (("--boxes", 0), "from 1 to 40"),
        (("--size", "big"), "such as 30x20"),
        (("-o", "levels.slc"), "end the name in .sok"),
    ],
)
def test_an_impossible_request_is_refused(command, args, cause):
    result = command("generate", *args)
    assert (result.status, result.out, cause in result.err) == (2, "", True)


def test_a_search_that_finds_nothing_stops_and_keeps_what_it_found(command, monkeypatch):
    monkeypatch.setattr(making, "_MOST_WORK", 100_000)
    with pytest.raises(GridcadeError, match="no such level"):
        some(1, width=5, height=5, boxes=1, difficulty="hard")
    args = "--size", "5x3", "--boxes", 1, "--difficulty", "easy", "--count", 3, "--jobs", 1
    result = command("generate", *args)
    assert (result.status, len(parse_collection(result.out))) == (2, 1)
    assert "stopped after 1 of 3" in result.err


def test_endless_goes_on_after_a_win_and_after_a_restart():
    def ready(player):
        while player.app.wait() is not None:
            time.sleep(0.01)
            player.move()
        return player

    player = ready(Player(EndlessMenu).press("enter"))
    first = player.game.level
    player.app.paste(first.solutions[0])
    second = ready(player.press("enter")).game.level
    assert (second != first, "Easy 2" in player.text) == (True, True)
    player.app.paste(second.solutions[0][:3])
    player.quit()
    player = Player(HomeScreen).press("enter")
    assert (player.game.level, player.game.moves) == (second, 3)
    assert ready(player.press("n")).game.level not in (first, second)
