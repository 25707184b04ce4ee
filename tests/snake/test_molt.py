import pytest

from gridcade import Direction
from gridcade.snake import Cell, Game, Hit, Map, Molted, Outcome, Restarted, load_map, load_rules
from gridcade.snake._map import bundled_maps
from tests.support.drawing import D, L, R, U, check, draw, game_from, towards


def test_a_hit_costs_one_health_and_then_the_snake_waits_for_a_safe_turn():
    game = game_from("molt", "..#.. >>O#. ..... ....*")
    assert game.step() == [Hit(0, (3, 1))]
    for way in (R, U, L):
        assert not game.snake.turn(way)
        assert game.step() == []
    assert game.snake.health == 4
    game.step(D)
    assert (game.snake.head, game.snake.waiting) == ((2, 2), False)


def test_the_fifth_hit_loses():
    game = game_from("molt", "###### >>O... ...... .....*")
    for health in (4, 3, 2, 1, 0):
        assert not game.over
        game.step(R)
        game.step(U)
        assert game.snake.health == health
    assert game.outcome is Outcome.CRASHED


def test_with_no_safe_turn_it_starts_again_at_length_three_on_free_ground():
    game = game_from("molt", "..####.. >>>>O#.. ..####.. ........ .......*", start_length=3)
    hit, restarted = game.step()
    assert (hit, type(restarted)) == (Hit(0, (5, 1)), Restarted)
    assert draw(game) == ["..####..", ".....#..", "..####..", "..>>O...", ".......*"]
    assert (game.snake.health, game.snake.waiting) == (4, True)


def test_at_length_twelve_all_but_three_segments_become_skin():
    pictures = """
        >>>>>>v.  %%%%%%%.
        ..*O<<<.  ..O<<%%.
        ........  ........
        ........  ........
    """
    game = check("molt", "-", pictures)
    assert {game.at(cell) for cell in game.skin} == {Cell.OBSTACLE}
    assert game.step(U) == [Hit(0, (2, 0))]


def test_a_turn_straight_into_the_body_is_ignored():
    pictures = """
        >>>v.  .>>v.
        ..O<.  .O<<.
        ....*  ....*
    """
    assert check("molt", "u", pictures).snake.health == 5


def test_a_queued_turn_into_the_body_is_ignored_too():
    game = game_from("molt", ">>>v.. ...O.. ...... .....*")
    assert [game.snake.turn(way) for way in (L, U)] == [True, True]
    game.step()
    game.step()
    assert (game.snake.head, game.snake.health) == ((1, 1), 5)


def test_a_mouse_is_never_walled_in_or_up_a_blind_alley():
    ground = Map.from_text(".......\n.###.#.\n.#.#.#.\n.#####.\n...>...")
    rules = load_rules("molt").replace(map=ground)
    seen = {Game(rules, seed=seed).foods[0] for seed in range(300)}
    assert seen.isdisjoint({(2, 2), (4, 1), (4, 2)} | ground.obstacles)
    assert len(seen) == 17


def reachable(game):
    seen = [game.snake.head]
    for cell in seen:
        near = (game.beside(cell, way) for way in Direction)
        seen += [n for n in near if n not in seen and game.at(n) is not Cell.OBSTACLE]
    return seen


def test_a_mouse_that_a_restart_leaves_behind_skin_is_moved():
    game = game_from(
        "molt", "######## ........ ........ ######## .>>O#*.. ########", start_length=3
    )
    game.step()
    assert game.snake.head.y in (1, 2)
    assert game.foods[0] in reachable(game)


@pytest.mark.parametrize("name", bundled_maps())
def test_eating_all_thirty_mice_wins_on_every_bundled_map(name):
    game = Game(load_rules("molt").replace(map=load_map(name)), seed=4)
    ground = game.rules.map
    solid = len(ground.obstacles) + 2 * len(ground.portals)
    assert len(reachable(game)) == ground.width * ground.height - solid
    molts = 0
    while not game.over:
        mouse = game.foods[0]
        events = game.step(towards(game, mouse))
        if any(isinstance(event, Molted) for event in events):
            molts += 1
            assert game.foods[0] in reachable(game)
    assert (game.outcome, game.snake.eaten, molts, len(game.skin)) == (Outcome.ATE_ALL, 30, 3, 27)
