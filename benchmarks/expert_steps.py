"""The speed of the steps of `expert`'s search, beside those of Battlesnake's own engine.

    python benchmarks/expert_steps.py STEPPER

Both play the same lines of moves, taken from games on 11x11, and must end in the same positions.
Their step is one `Execute` of the standard ruleset, which returns a new state and puts out no food.
Ours moves, feeds and judges every snake too, and is then taken back. The last column is for the
whole search, in which each step also pays for ordering the moves and for rating the positions.

STEPPER is a program that wraps their engine, built outside this checkout. It reads one JSON object
a line, plays the moves from that position so many times, and answers in one line with its CPU time
and the last position. Cells are [x, y], with y growing upwards.

    The request: {"width", "height", "snakes": [{"body", "health"}], "food", "moves", "times"}
    The answer:  {"seconds", "snakes": [{"body", "health"}]}

`moves` has a list for each step, with a move such as "up" for each snake.
"""

import json
import subprocess
import sys
from array import array
from time import process_time

from gridcade.snake import Game
from gridcade.snake._bots.expert.bot import Expert
from gridcade.snake._bots.expert.loading import Loader
from gridcade.snake._bots.expert.weights import Weights

GAMES, STEPS_A_LINE, TIMES = 4, 20, 200


def lines(snakes):
    """Pairs of a view and some steps from it, in which no snake dies."""
    for seed in range(GAMES):
        game, bot = Game("battlesnake", seed=seed, snakes=snakes), Expert(20_000)
        while all(snake.alive for snake in game.snakes):
            view = later = game.view()
            line = []
            while len(line) < STEPS_A_LINE and all(snake.alive for snake in later.snakes):
                line.append([bot.choose(later.seen_by(snake)) for snake in later.snakes])
                later = later.after(*line[-1])
            if all(snake.alive for snake in later.snakes):
                yield view, line
            for _ in range(STEPS_A_LINE):
                if not game.over:
                    game.step(*[bot.turn(game, number) for number in range(snakes)])


def flipped(view, cells):
    return [[x, view.rules.height - 1 - y] for x, y in cells]


def theirs(stepper, view, line):
    request = {
        "width": view.rules.width,
        "height": view.rules.height,
        "snakes": [{"body": flipped(view, s.cells), "health": s.energy} for s in view.snakes],
        "food": flipped(view, view.foods),
        "moves": line,
        "times": TIMES,
    }
    print(json.dumps(request), file=stepper.stdin, flush=True)
    answer = json.loads(stepper.stdout.readline())
    return answer["seconds"], answer["snakes"]


def ours(view, line):
    loader = Loader(view._field)
    loader.load(view, Weights())
    board, ways = loader.board, [[turn.index for turn in turns] for turns in line]
    start = process_time()
    board.walk(array("i", [way for step in ways for way in step]), TIMES)
    seconds = process_time() - start
    for step in ways:
        board.play(step)
    bodies = [flipped(view, view._field.points_of(board.body(n))) for n in range(board.snakes)]
    return seconds, [
        {"body": b, "health": board.energy[board.now + n]} for n, b in enumerate(bodies)
    ]


def searched(view):
    """The seconds and the steps of one move's search."""
    bot, start = Expert(), process_time()
    bot.choose(view)
    return (process_time() - start, bot._kernels[1].steps) if bot._kernels else (0, 0)


def main(program):
    print("Snakes   Theirs a second        Ours  Ratio  In a search  Ratio")
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as stepper:
        for snakes in (2, 4):
            rows = []
            for view, line in lines(snakes):
                their_seconds, their_end = theirs(stepper, view, line)
                our_seconds, our_end = ours(view, line)
                assert our_end == their_end, f"\n{view}\n{line}"
                rows.append((len(line) * TIMES, their_seconds, our_seconds, *searched(view)))
            steps, their_seconds, our_seconds, seconds, searched_steps = map(
                sum, zip(*rows, strict=True)
            )
            slow, fast, whole = steps / their_seconds, steps / our_seconds, searched_steps / seconds
            columns = [f"{rate:12,.0f}{rate / slow:7.1f}" for rate in (fast, whole)]
            print(f"{snakes:<8}{slow:16,.0f}{' '.join(columns)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
