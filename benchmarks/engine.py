"""Steps a second of the Snake engine, and how a step's cost changes with the snake's length."""

import time

from tour import tour

from gridcade._core.geometry import BY_LETTER, Point
from gridcade.snake import Game, load_rules
from gridcade.snake._game import posed

SIDE = 128
STEPS = 50_000
ROUNDS = 15


def seconds_a_step(length: int) -> float:
    """A snake steered round a tour of the field, eating what it meets."""
    moves = tour(SIDE, SIDE)
    rules = load_rules("fill").replace(width=SIDE, height=SIDE)
    game = posed(rules, [(Point(0, 0), moves[: length - 1])], foods=[Point(0, 1)])
    turns = [BY_LETTER[moves[(length - 1 + n) % len(moves)]] for n in range(STEPS)]
    start = time.perf_counter()
    for turn in turns:
        game.step(turn)
    seconds = time.perf_counter() - start
    assert (game.steps, game.over) == (STEPS, False)
    return seconds / STEPS


def whole_games() -> float:
    """Steps a second over whole 16x16 games, set-up and every meal included."""
    rules = load_rules("fill").replace(width=16, height=16)
    cell, ways = Point(0, 0), {}
    for letter in tour(16, 16):
        ways[cell] = BY_LETTER[letter]
        cell = cell.step(ways[cell])
    steps, start = 0, time.perf_counter()
    for seed in range(20):
        game = Game(rules, seed=seed)
        while not game.over:
            game.step(ways[game.snake.head])
        assert game.won
        steps += game.steps
    return steps / (time.perf_counter() - start)


def main() -> None:
    # Interleaved, so that a busy moment on the machine slows both lengths alike.
    rounds = [(seconds_a_step(10), seconds_a_step(10_000)) for _ in range(ROUNDS)]
    short, long = (sorted(times)[ROUNDS // 2] for times in zip(*rounds, strict=True))
    print(f"length 10       {1 / short:9,.0f} steps/s")
    print(f"length 10,000   {1 / long:9,.0f} steps/s, {long / short:.2f} times the cost")
    print(f"whole games     {whole_games():9,.0f} steps/s")


if __name__ == "__main__":
    main()
