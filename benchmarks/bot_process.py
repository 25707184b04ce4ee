"""What a move costs a bot for having its own process: python benchmarks/bot_process.py

The same bot plays the same games as a function in this process, and as a file in its own.
Then a server on loopback plays, over http and https. The certificate needs `openssl`.
"""

import os
import runpy
import ssl
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from gridcade.snake import load_rules, play_game

ROOT = Path(__file__).parent.parent
FILE = str(ROOT / "examples" / "my_bot.py")
GAMES = 20


def measure(name: str, bot: Any, side: int, games: int) -> None:
    rules = load_rules("wrap").replace(width=side, height=side)
    play_game(rules, [bot], GAMES)  # Starts the process.
    started = time.perf_counter()
    results = [play_game(rules, [bot], seed) for seed in range(games)]
    if errors := [result.errors[0] for result in results if result.errors[0]]:
        sys.exit(f"{name}: {errors[0]}")
    moves = sum(result.steps for result in results)
    each = (time.perf_counter() - started) / moves
    print(f"{side}x{side} {name:14} {moves:7} moves {each * 1e6:6.0f} µs a move")


def main() -> None:
    for side in (11, 30, 100):
        measure("function", runpy.run_path(FILE)["choose"], side, GAMES)
        measure("file", FILE, side, GAMES)
    servers = runpy.run_path(str(ROOT / "tests" / "support" / "bot_server.py"))
    with tempfile.TemporaryDirectory() as folder:
        certificate = servers["make_certificate"](Path(folder))
        # With the system's certificates, as loading those is part of what https costs.
        trusted, system = Path(folder, "trusted.pem"), ssl.get_default_verify_paths().cafile
        trusted.write_bytes(
            certificate.read_bytes() + (Path(system).read_bytes() if system else b"")
        )
        os.environ["SSL_CERT_FILE"] = str(trusted)
        for scheme, key in (("http", None), ("https", certificate)):
            for habit in ("keeps", "closes"):
                with servers["bot_server"](habit, key) as server:
                    measure(f"{scheme}, {habit}", server.url, 11, games=2)


if __name__ == "__main__":
    main()
