"""What a move costs a bot for having its own process: python benchmarks/bot_process.py

The same bot plays the same games as a function in this process, and as a file in its own.
"""

import runpy
import time
from pathlib import Path

from gridcade.snake import load_rules, play_game

FILE = str(Path(__file__).parent.parent / "examples" / "my_bot.py")
GAMES = 20


def main() -> None:
    bots = {"function": runpy.run_path(FILE)["choose"], "file": FILE}
    for side in (11, 30, 100):
        rules = load_rules("wrap").replace(width=side, height=side)
        for name, bot in bots.items():
            play_game(rules, [bot], GAMES)  # Starts the process.
            started = time.perf_counter()
            moves = sum(play_game(rules, [bot], seed).steps for seed in range(GAMES))
            each = (time.perf_counter() - started) / moves
            print(f"{side}x{side} {name:8} {moves:7} moves {each * 1e6:6.0f} µs a move")


if __name__ == "__main__":
    main()
