"""Heavy scenes, whose frames are timed in the window and on the web site."""

import itertools

from tour import tour

import gridcade.snake
from gridcade import Point
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.solo.attempt import Attempt
from gridcade._games.snake.solo.play import SnakePlay
from gridcade._games.snake.speed import Speed
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade.snake._game import posed
from gridcade.snake._variant import load_variant
from gridcade.sokoban import Collection, Level

KEYS = dict(zip("uldr", "wasd", strict=True))


def snake(context, name):
    """A snake of 1,000 segments at 15 moves a second, steered round a tour of a 48x30 field."""
    variant, path = load_variant(name), tour(48, 30)
    variant = variant._replace(rules=variant.rules.replace(width=48, height=30))
    game = posed(variant.rules, [(Point(0, 0), path[:999])], [Point(20, 22)])
    gridcade.snake.Game = lambda rules, seed: game
    attempt = Attempt(context, SnakeReplay(variant, 0, 15))

    def act(session):
        assert not game.over
        session.app.press(KEYS[path[(999 + game.steps) % len(path)]])

    return SnakePlay(attempt, Speed(15)), act


def sokoban(context, whole):
    """An 80x80 level with 1,444 boxes and as many pillars, walked at 15 moves a second."""
    rows = ["#" * 80, "#@" + " " * 77 + "#"]
    rows += ["# " + ("$." if y % 2 else "# ") * 38 + " #" for y in range(76)]
    level = Level((*rows, "#" + " " * 78 + "#", "#" * 80))
    keys = itertools.cycle(
        [*"d" * 76, "s", "s", "a", "u", "u", "u", "d", *"s" * 77, *"a" * 77, *"w" * 77]
    )
    frames = itertools.count()

    def act(session):
        if whole and session.display.painter:
            session.display.painter.zoom(-1)
        if next(frames) % 4 == 0:
            session.app.press(next(keys))

    return SokobanPlay(context, Collection((level,))), act


def scene(context, name):
    """Return a scene's screen, and a function that plays it, to be called before each frame."""
    if name.startswith("sokoban"):
        return sokoban(context, whole=name == "sokoban-whole")
    return snake(context, name)
