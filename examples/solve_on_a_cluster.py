"""Solve a huge collection on a Dask cluster, and write a line of JSON for each level.

    pip install distributed
    python examples/solve_on_a_cluster.py levels.zip [tcp://SCHEDULER:8786] > solutions.jsonl

With no address it starts a cluster on this machine. Every worker needs gridcade installed.
"""

import json
import sys

from distributed import Client

from gridcade import sokoban

THIS_MACHINE_ONLY = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def main(file: str, address: str | None = None) -> None:
    levels = sokoban.load_collection(file)
    local = {} if address else THIS_MACHINE_ONLY
    with Client(address, **local) as client:
        # Levels go out a few hundred to a task, and only as fast as results come back.
        tasks = 2 * sum(client.nthreads().values())
        executor = client.get_executor(pure=False)
        for index, result in sokoban.solve_all(
            levels, executor=executor, tasks=tasks, time_limit=10
        ):
            print(
                json.dumps(
                    {"number": index + 1, "status": result.status, "solution": result.solution}
                )
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
