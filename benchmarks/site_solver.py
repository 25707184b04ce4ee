"""The web site's solver in Chromium, beside the native one, on a file such as XSokoban.

python -m benchmarks.site_solver FILE [--time-limit 10] [--first 90]

Run `make site` with emcc on PATH first. The two take turns, level by level, each on one thread
and with the same memory. The browser gets three times the time limit, and only the levels that the
native solver solves are counted. The time to start Python is left out for both.
"""

import argparse
from functools import partial
from pathlib import Path
from statistics import median

from gridcade._ui.tasks import Task
from gridcade.sokoban import load_collection
from scripts.site.server import serving
from tests.support.chromium import chromium
from tests.support.kernel_jobs import is_compiled, timed_solution
from tests.support.site_worker import STILL_PAGE, run_in_worker

SITE = Path(__file__).parents[1] / "build" / "site"


def compare(in_browser, levels, limit):
    if not (is_compiled(None) and in_browser(is_compiled)):
        raise SystemExit("Both solvers must be compiled.")
    times, same = [], 0
    print("Level  Native s  Browser s  Ratio")
    for number, level in enumerate(levels, 1):
        solution, native = timed_solution(Task(), level.rows, limit)
        if solution:
            found, browser = in_browser(timed_solution, level.rows, 3 * limit)
            note = "" if found == solution else "another solution" if found else "not solved"
            print(f"{number:5}{native:10.3f}{browser:11.3f}{browser / native:7.2f}  {note}")
            times.append((native, browser))
            same += found == solution
    native, browser = map(sum, zip(*times, strict=True))
    print(f"Total{native:10.3f}{browser:11.3f}{browser / native:7.2f}  (at most 2.5 is wanted)")
    print(f"The median ratio is {median(b / n for n, b in times):.2f}.")
    print(f"{same} of the {len(times)} solutions are the same.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--first", type=int, help="take only this many levels")
    options = parser.parse_args()
    levels = load_collection(options.file).levels[: options.first]
    with serving(SITE) as server, chromium("GRIDCADE_TEST_SITE") as browser:
        page = browser.new_page()
        page.goto(server.url + STILL_PAGE)
        compare(partial(run_in_worker, page, SITE), levels, options.time_limit)


if __name__ == "__main__":
    main()
