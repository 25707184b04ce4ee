import gc
from types import ModuleType

import pytest

from gridcade import Direction
from gridcade._core.rng import Rng
from gridcade.snake import Game, Map, Rules, load_map, load_rules, play_game
from gridcade.snake._bots import make_bot
from gridcade.snake._contests.simulation import play_games


@pytest.mark.parametrize(("strong", "weak"), [("medium", "easy"), ("hard", "medium")])
def test_each_strength_beats_the_one_below(strong, weak):
    rules = load_rules("arcade")
    wins = sum(row["winner"] == 0 for row in play_games(rules, [strong, weak], False, range(12)))
    wins += sum(
        row["winner"] == 1 for row in play_games(rules, [weak, strong], False, range(12, 24))
    )
    assert wins >= 18


def test_hard_leaves_a_circling_rival_to_go_and_eat():
    def circle(view):
        return list(Direction)[(view.me.heading.index + 1) % 4]

    assert play_game("arcade", [circle, "hard"], 2862834164).scores[1] > 30


@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("text", "edge", "way"),
    [
        ("#########\n.v....#.*\n.........", "wrap", "left"),
        (".....#....\n.1v..#*1..\n.....#....", "wall", "left"),
    ],
    ids=["across the edge", "through a portal"],
)
def test_they_take_the_short_way(name, text, edge, way):
    game = Game(Rules(start_length=1, edge=edge).replace(map=Map.from_text(text)))
    bot = make_bot(name)
    bot._ignores_food = 0
    assert bot.turn(game, 0) is Direction(way)


@pytest.mark.parametrize("variant", ["arcade", "molt", "fill"])
def test_eight_play_a_game_to_its_end_and_always_the_same(variant):
    rules = load_rules(variant).replace(map=load_map("fortress"))
    (row,), (again,) = (
        play_games(rules, ["easy", "medium", "hard", "perfect"] * 2, False, [5]) for _ in range(2)
    )
    assert row == again
    assert row["outcome"] != "stalled"
    assert max(snake["score"] for snake in row["snakes"]) > 3


def test_nothing_in_a_view_leads_to_the_game_or_its_dice():
    game = Game("arcade", seed=987654321, snakes=2)
    found, stack = {}, [game.view()]
    while stack:
        thing = stack.pop()
        if (
            id(thing) not in found
            and not isinstance(thing, type | ModuleType)
            and not callable(thing)
        ):
            found[id(thing)] = thing
            stack += gc.get_referents(thing)
    assert len(found) > 400
    assert not [thing for thing in found.values() if isinstance(thing, Game | Rng)]
    assert game.seed not in [thing for thing in found.values() if isinstance(thing, int)]
    assert id(game._field.grid) not in found


def test_a_view_stays_as_it_was_taken():
    game = Game("arcade", seed=1)
    view, cells = game.view(), game.snake.cells
    game.step()
    assert (list(view.me.cells), view.steps) == (cells, 0)
    assert view.at(game.snake.head).name == "GROUND"
    assert view.safe_turns == (Direction.UP, Direction.RIGHT, Direction.DOWN)
