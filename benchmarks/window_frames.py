"""For window.py: times one scene's frames in the real loop, from input to showing."""

import itertools
import resource
import sys
import tempfile
import time
from pathlib import Path

from tour import tour

import gridcade.snake
from gridcade import Point
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.solo.attempt import Attempt
from gridcade._games.snake.solo.play import SnakePlay
from gridcade._games.snake.speed import Speed
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._shell.registry import new_context
from gridcade._ui.app import App
from gridcade._window import loop
from gridcade.snake._game import posed
from gridcade.snake._variant import load_variant
from gridcade.sokoban import Collection, Level

FRAMES = 1500
HOME = tempfile.TemporaryDirectory()
KEYS = dict(zip("uldr", "wasd", strict=True))


def snake(name):
    """A snake of 1,000 segments at 15 moves a second, steered round a tour of a 48x30 field."""
    variant, path = load_variant(name), tour(48, 30)
    variant = variant._replace(rules=variant.rules.replace(width=48, height=30))
    game = posed(variant.rules, [(Point(0, 0), path[:999])], [Point(20, 22)])
    gridcade.snake.Game = lambda rules, seed: game
    attempt = Attempt(new_context(folder=Path(HOME.name)), SnakeReplay(variant, 0, 15))
    app = App(SnakePlay(attempt, Speed(15)))

    def act(session):
        assert not game.over
        app.press(KEYS[path[(999 + game.steps) % len(path)]])

    return app, act


def sokoban(whole):
    """An 80x80 level with 1,444 boxes and as many pillars, walked at 15 moves a second."""
    rows = ["#" * 80, "#@" + " " * 77 + "#"]
    rows += ["# " + ("$." if y % 2 else "# ") * 38 + " #" for y in range(76)]
    level = Level((*rows, "#" + " " * 78 + "#", "#" * 80))
    app = App(SokobanPlay(new_context(folder=Path(HOME.name)), Collection((level,))))
    keys = itertools.cycle(
        [*"d" * 76, "s", "s", "a", "u", "u", "u", "d", *"s" * 77, *"a" * 77, *"w" * 77]
    )
    frames = itertools.count()

    def act(session):
        if whole and session.display.painter:
            session.display.painter.zoom(-1)
        if next(frames) % 4 == 0:
            app.press(next(keys))

    return app, act


def main(scene):
    app, act = sokoban(scene != "sokoban") if scene.startswith("sokoban") else snake(scene)
    times, spent = [], [0.0]

    class Timed(loop.Session):
        def update(self):
            start = time.perf_counter()
            running = super().update()
            spent[0] += time.perf_counter() - start
            self.stale = True
            return running and len(times) < FRAMES

        def draw(self):
            start = time.perf_counter()
            act(self)
            super().draw()
            times.append(1000 * (time.perf_counter() - start + spent[0]))
            spent[0] = 0.0
            assert self.window.size == (1280, 720)
            assert app.frame().dialog is None

    loop.Session = Timed
    loop.run(app)
    app.context.store.close()
    times.sort()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    median, most = times[len(times) // 2], times[int(len(times) * 0.99)]
    print(
        f"{scene:<14} median {median:.1f} ms, 99% {most:.1f} ms,",
        f"worst {times[-1]:.0f} ms, {memory:.0f} MB",
    )


if __name__ == "__main__":
    main(sys.argv[1])
