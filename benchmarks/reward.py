"""The time from a key to its move on the terminal, in each lesson's game on the worked answer.

Snake is made turn-based, so that no key waits for the clock. A move goes to the process that runs
a student's code and back, and is then drawn.
"""

import statistics
import sys
import time

from pty_run import Run

from gridcade.lessons._lesson import all_lessons

PLAY = """
import sys, time
from gridcade._games.snake.speed import Speed
from gridcade._learn import reward
from gridcade._shell.registry import new_context
from gridcade._terminal.loop import run
from gridcade._ui.app import App
from gridcade.lessons._lesson import all_lessons
reward.Speed = lambda _: Speed(0)
lesson = all_lessons()[int(sys.argv[1])]
run(App(reward.RewardScreen(new_context(time.monotonic), lesson, lesson.source("answer"))))
"""
ROUND = "wwwaaasssddd"  # A square with room for the longest of the snakes.


def waits(number):
    with Run([sys.executable, "-c", PLAY, str(number)]) as run:
        run.until("not ranked")
        found = []
        for key in ROUND * 4:
            while run.burst(0.03)[0]:
                pass
            sent = time.perf_counter()
            run.send(key)
            if when := run.burst(0.5)[0]:  # A key into a wall may change nothing.
                found.append(1000 * (when - sent))
        return found[1:]  # The first key also rubs out the notice.


for number, lesson in enumerate(all_lessons()):
    times = waits(number)
    median, most = statistics.median(times), max(times)
    print(f"{lesson.folder.name}: median {median:.1f} ms, most {most:.1f} ms, {len(times)} moves")
