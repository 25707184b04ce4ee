import random
from collections import Counter
from itertools import pairwise

import pytest

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point
from gridcade.snake import Game, Map, Outcome, load_map, load_rules
from gridcade.snake._bots import make_bot
from gridcade.snake._bots.tours import finder
from gridcade.snake._bots.tours.finder import Tour, find_tour
from gridcade.snake._bots.tours.graph import NoTour, falls_apart, graph_of
from gridcade.snake._contests.contest import Contest
from gridcade.snake._contests.simulation import play_games
from gridcade.snake._map import bundled_maps

FILL, ARCADE = load_rules("fill"), load_rules("arcade")
YARD = """
............
............
...##..##...
...#....#...
............
............
"""


def drawn(rows):
    return Map.from_text(rows.replace(" ", "\n"))


def graph_for(rules):
    game = Game(rules, seed=1)
    return graph_of(game._field, game._position.arena)


def caveat(rules):
    return make_bot("perfect").caveat(Game(rules, seed=1).view())


def outcomes(rules, games=3):
    return {row["outcome"] for row in play_games(rules, ["perfect"], False, range(games))}


def random_game(rng, longest_side, options=dict):
    while True:
        width, height = rng.randint(2, longest_side), rng.randint(3, longest_side)
        cells = [Point(x, y) for x in range(width) for y in range(height)]
        rng.shuffle(cells)
        portals = [(cells.pop(), cells.pop()) for _ in range(rng.choice([0, 0, 1, 2]))]
        obstacles = frozenset(cells[: rng.randint(1, 1 + len(cells) // 5)])
        ground = Map(width=width, height=height, obstacles=obstacles, portals=tuple(portals))
        try:
            rules = FILL.replace(map=ground, edge=rng.choice(["wall", "wall", "wrap"]), **options())
            return Game(rules, seed=rng.randrange(1000))
        except GridcadeError:  # No room for the snake.
            continue


def has_tour(graph):
    """By trying every path. It leaves one only when a cell can no longer be passed through."""
    start = min(graph)

    def goes_on(cell, left):
        if not left:
            return start in graph[cell]
        usable = left | {cell, start}
        if any(len(usable.intersection(graph[other])) < 2 for other in left):
            return False
        return any(goes_on(near, left - {near}) for near in graph[cell] if near in left)

    return len(graph) > 2 and goes_on(start, set(graph) - {start})


def is_tour(cells, graph):
    is_joined = all(cells[place - 1] in graph[cell] for place, cell in enumerate(cells))
    return is_joined and sorted(cells) == sorted(graph)


def check_the_finder(seed, maps, longest_side):
    rng, answers = random.Random(seed), Counter()
    for _ in range(maps):
        game = random_game(rng, longest_side)
        graph = graph_of(game._field, game._position.arena)
        tour = find_tour(graph)
        assert isinstance(tour, Tour) == has_tour(graph), (tour, game.rules)
        assert isinstance(tour, NoTour) or is_tour(tour.cells, graph)
        answers[tour if isinstance(tour, NoTour) else Tour] += 1
    return answers


def test_the_finder_agrees_with_trying_every_path():
    assert set(check_the_finder(1, 700, 5)) == {Tour, *NoTour}


def test_a_graph_falls_apart_just_when_taking_out_some_cell_splits_it():
    def is_split(graph, without):
        reached = [min(set(graph) - {without})]
        for cell in reached:
            reached += set(graph[cell]) - {without, *reached}
        return len(reached) < len(graph) - 1

    rng, answers = random.Random(2), set()
    for _ in range(200):
        game = random_game(rng, 5)
        graph = graph_of(game._field, game._position.arena)
        answers.add(answer := falls_apart(graph))
        assert answer == any(is_split(graph, cell) for cell in graph)
    assert answers == {True, False}


@pytest.mark.parametrize("edge", ["wall", "wrap"])
def test_every_bundled_map_has_a_tour_unless_its_colours_are_uneven(edge):
    failures = {}
    for name in bundled_maps():
        graph = graph_for(FILL.replace(map=load_map(name), edge=edge))
        if isinstance(tour := find_tour(graph), NoTour):
            failures[name] = tour
        else:
            assert is_tour(tour.cells, graph)
    assert failures == dict.fromkeys(["boulders", "canals", "pinwheel"], NoTour.UNEVEN_COLOURS)


def test_the_finder_gives_up_when_its_work_is_spent(monkeypatch):
    monkeypatch.setattr(finder, "_MOST_WORK", 0)
    monkeypatch.setattr(finder, "_MORE_WORK_A_CELL", 0)
    rules = FILL.replace(map=load_map("garden"))
    assert caveat(rules) == "A win is not promised, as no full tour was found."


def check_the_promise(seed, games, longest_side):
    def options():
        return {
            "start_length": rng.choice([1, 2, 3, 4]),
            "heading": rng.choice(["any", *(way.value for way in Direction)]),
            "reverse_key": rng.choice(["fatal", "ignored"]),
            "turn_into_body": rng.choice(["allowed", "ignored"]),
            "tail": rng.choice(["solid", "safe"]),
            "foods": rng.choice([1, 1, 2, 5]),
            "bonus_every": rng.choice([0, 1, 3]),
            "bonus_moves": rng.choice([1, 2, 3, 40]),
            "food_to_win": rng.choice([0, 0, rng.randint(1, 30)]),
        }

    rng, results = random.Random(seed), Counter()
    for _ in range(games):
        game, bot = random_game(rng, longest_side, options), make_bot("perfect")
        if not (warning := bot.caveat(game.view())):
            contest = Contest(game, [bot])
            while not contest.over:
                contest.step()
            assert game.won, (game.rules, game.seed)
        results[warning or game.outcome] += 1
    return results


def test_it_wins_whenever_it_promises_to_under_any_plain_rules():
    results = check_the_promise(3, 300, 7)
    assert results[Outcome.FILLED] > 50
    assert results[Outcome.ATE_ALL] > 15


@pytest.mark.parametrize("variant", ["arcade", "classic", "fill", "square", "wrap"])
def test_it_fills_a_map_with_obstacles_under_each_variant(variant):
    rules = load_rules(variant).replace(map=Map.from_text("............\n" * 6 + YARD.strip()))
    assert (caveat(rules), outcomes(rules, 1)) == ("", {"filled"})


def test_short_cuts_save_a_third_of_the_steps_of_a_fixed_tour():
    rows = play_games(FILL.replace(map=Map.from_text(YARD)), ["perfect"], False, range(10))
    assert {row["length"] for row in rows} == {66}
    assert sum(row["steps"] for row in rows) / 10 < 2 / 3 * 66 * 66 / 4


def test_it_fills_a_wrapping_field_with_two_odd_sides():
    rules = FILL.replace(width=7, height=5, edge="wrap")
    assert (caveat(rules), outcomes(rules)) == ("", {"filled"})


@pytest.mark.parametrize(
    ("rows", "cells"), [("...... .#.... ...... ......", 23), ("##.### ...... ...... ......", 19)]
)
def test_a_tour_of_all_but_one_cell_wins_if_the_tail_may_be_followed(rows, cells):
    rules = FILL.replace(map=drawn(rows))
    forgiving = rules.replace(tail="safe")
    assert (caveat(forgiving), outcomes(forgiving, 10)) == ("", {"filled"})
    assert caveat(rules).startswith("A win is not promised")
    lengths = [row["length"] for row in play_games(rules, ["perfect"], False, range(10))]
    assert min(lengths) == cells - 1


def test_with_a_quota_it_wins_on_a_map_that_has_no_tour():
    ground = drawn("........ ..#..... ........ ....#... ........ ........")
    assert "chessboard" in caveat(ARCADE.replace(map=ground))
    rules = ARCADE.replace(map=ground, food_to_win=33)
    assert (caveat(rules), outcomes(rules, 10)) == ("", {"ate-all"})
    assert "chessboard" in caveat(rules.replace(food_to_win=34))


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("...... ...... ##.### ##.###", "a dead end rules out a full tour"),
        ("...... .#.#.. ...... ......", "uneven chessboard colours rule out a full tour"),
        ("..##.. ...... ######", "a one-cell bottleneck rules out a full tour"),
        ("...... .####. ...... .####. ......", "narrow places rule out a full tour"),
    ],
)
def test_with_no_tour_it_says_why_and_plays_as_hard_does(rows, reason):
    rules = FILL.replace(map=drawn(rows))
    assert caveat(rules) == f"A win is not promised, as {reason}."
    perfect, hard = (play_games(rules, [name], True, [1])[0] for name in ("perfect", "hard"))
    assert perfect["moves"] == hard["moves"]


def test_a_snake_that_must_eat_before_it_can_get_onto_the_tour_gets_on_later():
    rules = FILL.replace(map=drawn("..*... ..>*.. ..##.. ......"), start_length=2)
    assert "no sure way onto a full tour" in caveat(rules)
    assert outcomes(rules, 10) == {"filled"}


def test_a_snake_with_food_all_round_gets_a_tour_that_runs_along_its_body():
    rules = FILL.replace(map=Map.from_text(YARD), start=(6, 1), start_length=4, foods=62)
    assert (caveat(rules), outcomes(rules)) == ("", {"filled"})


@pytest.mark.parametrize("rows", ["...... .#.... ...... ......", "..... ..... ..... ..... ....."])
def test_after_a_crash_at_the_last_cell_it_gets_there_again_with_each_life(rows):
    rules = FILL.replace(map=drawn(rows), start_length=3, lives=3)
    games = play_games(rules, ["perfect"], False, range(12))
    assert any(len(game["deaths"]) == 3 for game in games)
    assert min(game["length"] for game in games) == rows.count(".") - 1


def test_its_plan_is_a_way_from_the_head_to_the_food():
    game, bot = Game(FILL.replace(map=Map.from_text(YARD)), seed=1), make_bot("perfect")
    for _ in range(200):
        food = game.foods[0]
        game.step(bot.turn(game, 0))
        way = [game.snake.head, *bot.plan()]
        assert way[-1] == food
        assert all(game._field.distance(*step) == 1 for step in pairwise(way))
