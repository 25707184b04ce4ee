import os
from pathlib import Path

import pytest

from gridcade import Direction, GridcadeError
from gridcade._games.snake.records.variant_data import variant_from_data, variant_to_data
from gridcade.snake import Cell, Game, Map, Rules, load_map, load_rules
from gridcade.snake._map import bundled_maps
from gridcade.snake._variant import load_variant
from tests.support.mixes import PLAIN_VARIANTS

DEBIAN = Path(os.environ.get("GRIDCADE_TEST_ROOT", "/"), "usr/share")


def game_on(text, **changes):
    return Game(Rules(start_length=2, **changes).replace(map=Map.from_text(text)), seed=1)


def test_a_portal_leads_out_of_its_twin_the_same_way_and_back():
    game = game_on(".>1#1..\n...#..*")
    assert (game.at((2, 0)), game.beside((5, 0), Direction.LEFT)) == (Cell.PORTAL, (1, 0))
    game.step()
    assert game.snake.cells == [(5, 0), (1, 0)]


@pytest.mark.parametrize("text", [".>1.1#\n.....*", ".>1..1\n.....*"])
def test_a_portal_that_faces_a_wall_is_a_crash(text):
    game = game_on(text)
    game.step()
    assert not game.snake.alive


def test_portals_in_a_row_are_passed_one_after_another():
    game = game_on(".>1...\n.12..*\n..2...")
    game.step()
    assert game.snake.head == (3, 2)


def test_a_map_keeps_as_many_foods_out_as_it_marks():
    game = game_on(".>**.\n....*\n.....")
    assert game.foods == ((2, 0), (3, 0), (4, 1))
    game.step(), game.step()
    assert (len(game.snake), len(game.foods)) == (4, 3)


def test_a_start_that_is_too_tight_for_the_variant_moves_aside():
    game = Game(Rules(start_length=4).replace(map=Map.from_text(".>.......\n.........")))
    assert len(game.snake) == 4


@pytest.mark.parametrize("name", bundled_maps())
def test_every_bundled_map_seats_eight_under_every_variant_and_survives_a_replay(name):
    ground = load_map(name)
    for variant in PLAIN_VARIANTS:
        game = Game(load_rules(variant).replace(map=ground), seed=1, snakes=8)
        assert len({cell for s in game.snakes for cell in s.cells}) == 8 * game.rules.start_length
    free = {cell for cell, what in enumerate(game._field.grid) if what < Cell.OBSTACLE}
    assert game._field.region([game.snake._head]) == free
    variant = load_variant("wrap")
    variant = variant._replace(rules=variant.rules.replace(map=ground))
    assert variant_from_data(variant_to_data(variant)).rules == variant.rules


def test_there_are_fifteen_maps_or_more_and_a_duel_starts_from_opposite_ends():
    assert len({load_map(name).obstacles for name in bundled_maps()}) >= 15
    one, other = Game(load_rules("arcade").replace(map=load_map("arena")), seed=1, snakes=2).snakes
    assert (one.head.x + other.head.x, one.head.y + other.head.y) == (37, 19)


def test_an_nsnake_level(write):
    ground = load_map(
        write("a.nsnake", "name = Tiny\r\n\r\nstart\r\n#####\r\n  @\r\n#   #\r\nend\r\n")
    )
    assert ground == Map.from_text("#####\n..>..\n#...#", "Tiny")


@pytest.mark.parametrize("text", ["┏━━━━┓\n┃▶R+Q┃\n┃.r.▲┃\n", "fccccg\nbpRaQb\nbaramb\n"])
def test_a_nibbles_level_of_either_age(write, text):
    assert load_map(write("a.gnl", text)) == Map.from_text("######\n#>0..#\n#.0.^#", "a")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "....\n.1..\n....", "a.txt, line 2: portal 1 has 1 end, and needs two"),
        ("a.txt", "2..2\n....\n.2..", "a.txt, line 3: portal 2 has 3 ends, and needs two"),
        ("a.nsnake", "name=x\n###\n", 'a.nsnake: an nSnake level needs a line "start"'),
        (
            "a.nsnake",
            "name=x\nstart\n###\n",
            'a.nsnake, line 2: the board that starts here has no line "end"',
        ),
        ("a.nsnake", "start\n###\n#x#\nend", "a.nsnake, line 3: unknown character 'x' in column 2"),
        ("a.nsnake", "start\nend", "a.nsnake: the map is empty"),
        ("a.gnl", "....\n..?.\n", "a.gnl, line 2: unknown character '?' in column 3"),
        ("a.gnl", "." * 300, "a.gnl, line 1: a map is at most 256x256"),
    ],
)
def test_a_bad_map_gets_its_line_and_cause(write, name, text, message):
    with pytest.raises(GridcadeError) as caught:
        load_map(write(name, text))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("pattern", "count"), [("games/nsnake/levels/*.nsnake", 31), ("gnome-nibbles/levels/*.gnl", 26)]
)
def test_debians_levels_all_load_and_start(pattern, count):
    files = sorted(DEBIAN.glob(pattern))
    if not files:
        pytest.skip("the package is not installed")
    assert len(files) == count
    for file in files:
        ground = load_map(file)
        assert (bool(ground.obstacles), bool(ground.starts)) == (True, True)
        game = Game(load_rules("wrap").replace(map=ground), seed=1)
        game.step()
        assert game.snake.alive, file.name
