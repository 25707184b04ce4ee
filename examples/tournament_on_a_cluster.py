"""Find the best setting for a bot, by a tournament on a Dask cluster.

    pip install distributed
    python examples/tournament_on_a_cluster.py [GAMES] [tcp://SCHEDULER:8786]

With no address it starts a cluster on this machine. Every worker needs gridcade installed.
"""

import sys
from functools import partial

from distributed import Client

from gridcade import Direction
from gridcade.snake import View, built_in_bot, load_rules, play_tournament

easy, hard = built_in_bot("easy"), built_in_bot("hard")

THIS_MACHINE_ONLY = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def careful_from(length: int, view: View) -> Direction:
    """Plays as `easy` does until it is this long, and then as `hard` does."""
    return hard(view) if len(view.me) >= length else easy(view)


def main(games: str = "100", address: str | None = None) -> None:
    rules, lengths = load_rules("arcade").replace(width=11, height=11), (6, 12, 100)
    local = {} if address else THIS_MACHINE_ONLY
    with Client(address, **local) as client:
        standings = play_tournament(
            rules,
            [partial(careful_from, length) for length in lengths],
            games=int(games),
            seed=1,
            executor=client.get_executor(pure=False),
            tasks=4 * sum(client.nthreads().values()),
        )
    for each in standings:
        print(f"From length {lengths[each.number]}: {each.rating:.0f}, with {each.won} won")


if __name__ == "__main__":
    main(*sys.argv[1:])
