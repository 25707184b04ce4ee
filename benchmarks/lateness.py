"""Measures how late a match's moves and frames are in the window, with bots that search.

    python benchmarks/lateness.py [SECONDS]

Seven bots play on the real clock, with the window drawn at 60 frames a second on SDL's dummy
driver. A move's lateness runs from when it is due until it has been made. `easy` is the control,
and "no threads" is how the web site plays.
"""

import os
import sys
import tempfile
import time
from itertools import product
from statistics import quantiles

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

from gridcade._games.snake import thinking
from gridcade._games.snake.match.play import Match, MatchPlay
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.speed import Speed
from gridcade._shell.registry import new_context
from gridcade._ui.app import App
from gridcade._window.loop import Session
from gridcade._window.system import open_window
from gridcade.snake._facade import load_variant

FRAME = 1 / 60


def play(context, window, bot, speed, seconds):
    """Returns the moves' lateness and the frames' times, in ms, over as many rounds as it takes."""
    match = Match(load_variant("battlesnake"), Seats(0, (bot,) * 7), 1000, 1)
    moves, frames, end = [], [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        screen = MatchPlay(context, match, Speed(speed))
        app = App(screen)
        session, game = Session(app, window), app.frame().page.board.game
        session.draw()
        screen.skip_countdown()
        due, next_frame = screen.deadline, time.perf_counter()
        while not game.over and time.perf_counter() < end:
            time.sleep(max(0, min(screen.deadline, next_frame) - time.perf_counter()))
            began, steps = time.perf_counter(), game.steps
            app.tick()
            if game.steps > steps:
                moves.append(1000 * (time.perf_counter() - due))
                due = screen._move_at or screen.deadline
            if began >= next_frame:
                session.draw()
                frames.append(1000 * (time.perf_counter() - began))
                next_frame = began + FRAME
    return moves, frames


def summary(times):
    percentiles = quantiles(times, n=100, method="inclusive")
    return f"{percentiles[49]:6.1f} {percentiles[94]:6.1f}"


def main(seconds):
    context, window = new_context(time.perf_counter), open_window()
    print(f"{'ms: median, 95th':32} {'move is late':>13}  {'frame takes':>13}")
    kinds = ("easy", True), ("expert", True), ("expert", False)
    for speed, (bot, has_threads) in product((4, 15, 60), kinds):
        thinking.HAS_THREADS = has_threads
        moves, frames = play(context, window, bot, speed, seconds)
        name = f"{speed} moves/s, {bot}" + ("" if has_threads else ", no threads")
        print(f"{name:32} {summary(moves)}  {summary(frames)}")
    context.store.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["GRIDCADE_HOME"]:
        main(float(sys.argv[1]) if len(sys.argv) > 1 else 10)
