"""What a request to `gridcade serve` costs, beside a Flask server like the official starter's.

python benchmarks/serve.py [PYTHON_WITH_FLASK]

Both bots answer at once, so the time is all overhead. The requests are those of real games of four
on 11x11, sent over loopback on a connection that is kept if the server allows. Last, `expert` plays
several games at once, and the slowest answer is shown beside the timeout.
"""

import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from gridcade.snake import Game, built_in_bot
from gridcade.snake._bots.own.battlesnake import game_state

TIMEOUT = 500
FLASK = """
import logging, sys
from flask import Flask, request
app = Flask("bot")
app.post("/start", endpoint="start")(lambda: "ok")
app.post("/move", endpoint="move")(lambda: request.get_json() and {"move": "up"})
logging.getLogger("werkzeug").setLevel(logging.ERROR)
app.run(host="127.0.0.1", port=int(sys.argv[1]))
"""


def requests(name, count):
    bodies, hard, seed = [], built_in_bot("hard"), 0
    while len(bodies) < count:
        game = Game("battlesnake", seed=(seed := seed + 1), snakes=4)
        while game.snake.alive and not game.over:
            bodies.append(json.dumps(game_state(game.view(), name, TIMEOUT, {})).encode())
            game.step(*(hard(game.view(s.number)) if s.alive else None for s in game.snakes))
    return bodies[:count]


@contextmanager
def running(*command):
    """Starts a server whose last argument is to be its port, and gives that port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            yield port
        finally:
            process.terminate()


def gridcade(bot):
    return running(sys.executable, "-m", "gridcade", "serve", str(bot), "--port")


def milliseconds(port, bodies):
    times = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for path, body in [("/start", bodies[0]), *(("/move", body) for body in bodies)]:
            started = time.perf_counter()
            connection.request("POST", path, body, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            assert (reply.status, bool(reply.read())) == (200, True)
            times.append(1000 * (time.perf_counter() - started))
    return times[1:]


def show(name, times):
    print(f"{name:34}{statistics.median(times):8.2f}{max(times):10.2f}", flush=True)


def main(flask_python=None):
    bodies = requests("one", 1000)
    print(f"{'Milliseconds':34}{'Median':>8}{'Slowest':>10}")
    with tempfile.TemporaryDirectory() as folder:
        (bot := Path(folder, "bot.py")).write_text("def choose(view):\n    return 'up'\n")
        with gridcade(bot) as port:
            show("gridcade serve", milliseconds(port, bodies))
    if flask_python:
        with running(flask_python, "-c", FLASK) as port:
            show("Flask", milliseconds(port, bodies))
    with gridcade("expert") as port:
        for count in (1, 8):
            games = [requests(f"{game} of {count}", 10) for game in range(count)]
            with ThreadPoolExecutor(count) as pool:
                times = pool.map(lambda bodies: milliseconds(port, bodies), games)
                name = f"expert, {count} at once, in {TIMEOUT} ms"
                show(name, [each for game in times for each in game])


if __name__ == "__main__":
    main(*sys.argv[1:])
