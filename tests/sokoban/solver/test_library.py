import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import islice, repeat
from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade.sokoban import (
    Game,
    Level,
    Result,
    Status,
    load_collection,
    optimize,
    parse_collection,
    save_collection,
    solve,
    solve_all,
)
from gridcade.sokoban._level import Collection
from gridcade.sokoban._solver.batch import run_batch
from tests.support.puzzles import drawn, hall_and_closet, hard_level, solves

ROOT = Path(__file__).parents[3]
ROOM = parse_collection("#######\n#     #\n#@$ . #\n#     #\n#######")[0]


def test_a_game_is_solved_from_where_it_stands_and_is_left_there():
    game = Game(ROOM)
    game.play("R")
    result = solve(game)
    assert (result.solution, result.moves, result.pushes, game.lurd) == ("R", 1, 1, "R")
    game.play("R")
    assert (solve(game).status, solve(game).solution) == (Status.SOLVED, "")
    game.play("R")
    assert (solve(game).status, solve(game).moves) == (Status.IMPOSSIBLE, None)


@pytest.mark.parametrize("optimal", [None, "pushes", "moves"])
def test_a_level_that_starts_solved_needs_a_push(optimal):
    level = parse_collection("#######\n#     #\n#@*   #\n#     #\n#######")[0]
    assert solve(level, optimal=optimal).pushes == 2
    assert solve(Level(("####", "#@*#", "####")), optimal=optimal).status is Status.IMPOSSIBLE


def test_a_game_on_an_open_level_keeps_the_column_that_the_player_has_left():
    game = Game(Level(("###", "# .$", "#   @", "###")))
    game.play("l")
    assert solve(game).solution == "ruL"


def test_decoration_and_open_edges_are_taken_as_the_game_takes_them():
    level = Level(("$#####", "#@$ . ", "######", " * ."))
    assert solve(level).solution == "RR"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time_limit": 0}, "the time limit must be above 0 seconds, not 0"),
        ({"time_limit": float("nan")}, "the time limit"),
        ({"time_limit": "3"}, "not '3'"),
        ({"memory_limit": 5}, "the memory limit must be at least 40 MB, not 5"),
        ({"optimal": "push"}, "did you mean 'pushes'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(GridcadeError, match=message):
        solve(ROOM, **options)
    with pytest.raises(GridcadeError, match=message):
        solve_all([ROOM], **options)


def test_bad_levels_and_moves_are_named():
    with pytest.raises(GridcadeError, match="has no player"):
        solve(Level(("####", "#$.#", "####")))
    with pytest.raises(GridcadeError, match="takes a Level or a Game, not str"):
        solve(str(ROOM))
    with pytest.raises(GridcadeError, match="the moves do not solve the level"):
        optimize(ROOM, "R")


def test_it_gives_up_at_each_limit_and_says_which():
    assert solve(hard_level(), time_limit=0.05).reason == "the time limit of 0.05 s ran out"
    result = solve(hard_level(), memory_limit=40, optimal="moves")
    assert (result.status, result.reason) == ("gave-up", "the memory limit of 40 MB was reached")


def test_it_reports_progress_and_can_be_cancelled():
    stop, reports = threading.Event(), []

    def watch(progress):
        reports.append(progress)
        if len(reports) == 3:
            stop.set()

    assert solve(hard_level(), cancel=stop, progress=watch).reason == "it was cancelled"
    assert len(reports) == 3
    assert reports[0].seconds < reports[2].seconds
    assert reports[0].positions < reports[2].positions


def test_a_floor_beyond_the_kernel_gets_a_clear_answer():
    def hall(side):
        floor = {(x + 1, y + 1) for x in range(side) for y in range(side)}
        return drawn(floor, {(side - 1, side - 1)}, {(2, 2)}, (1, 1))

    assert (
        solve(hall(254)).reason == "the level has 64,516 squares of floor; the solver takes 32,000"
    )
    assert solve(hall(178)).pushes == 350


def test_more_boxes_than_the_bits_of_a_number():
    rows = ("#" * 72, "#@" + " " * 69 + "#", "# " + "$" * 69 + "#", "# " + "." * 69 + "#", "#" * 72)
    assert solve(Level(rows)).pushes == 69


def test_optimizing_out_of_time_keeps_the_solution_given():
    assert optimize(ROOM, "udrr", time_limit=1e-9).solution == "udRR"


def test_optimizing_drops_a_detour():
    level = parse_collection("########\n#      #\n#@$ .  #\n#      #\n########")[0]
    assert optimize(level, "RRRurrdL").solution == "RR"


@pytest.mark.parametrize("threads", [0, 3])
def test_a_batch_answers_each_level_once(threads):
    stuck, bad = Level(("#####", "#$@.#", "#####")), Level(("###", "#$#", "###"))
    levels = [*[ROOM] * 40, hard_level(), stuck, bad, *load_collection().levels[:10]]
    with ThreadPoolExecutor(3) as pool:
        found = list(solve_all(levels, executor=pool if threads else None, time_limit=0.5))
    results = dict(found)
    assert sorted(index for index, _ in found) == list(range(len(levels)))
    assert [results[n].status for n in (40, 41, 42)] == ["gave-up", "impossible", "invalid"]
    assert results[40].reason == "the time limit of 0.5 s ran out"
    assert all(solves(levels[n], results[n].solution) for n in range(43, len(levels)))


def test_a_batch_reads_its_levels_as_it_goes_and_sends_small_ones_together():
    sent = []

    class Counting(ThreadPoolExecutor):
        def submit(self, function, job, levels, seconds):
            sent.append(len(levels))
            return super().submit(function, job, levels, seconds)

    def instant(level, time_limit):
        return Result(Status.IMPOSSIBLE)

    with Counting(2) as pool:
        assert (
            len(list(islice(run_batch(instant, enumerate(repeat(ROOM)), 9, pool, 4), 9000))) == 9000
        )
    assert len(sent) < 100
    assert sum(sent) < 12_000


def test_the_example_solves_on_a_dask_cluster(tmp_path):
    levels = load_collection().levels[:10] * 30
    save_collection(Collection(levels), tmp_path / "many.sok")
    command = [sys.executable, ROOT / "examples/solve_on_a_cluster.py", tmp_path / "many.sok"]
    lines = subprocess.check_output(command, text=True, cwd=tmp_path, timeout=120).splitlines()
    found = {row["number"]: row["solution"] for row in map(json.loads, lines)}
    assert len(lines) == len(found) == 300
    assert all(solves(levels[number - 1], moves) for number, moves in found.items())


@pytest.mark.skipif(
    not os.environ.get("GRIDCADE_TEST_COMPILED"), reason="for CI, which has a compiler"
)
def test_every_module_of_the_kernels_is_compiled():
    names = [path.relative_to(ROOT / "src").with_suffix("") for path in ROOT.glob("src/**/*.pxd")]
    files = [import_module(".".join(name.parts)).__file__ for name in names]
    assert len(files) > 10
    assert [file for file in files if file.endswith(".py")] == []


@pytest.mark.skipif(not os.environ.get("GRIDCADE_TEST_BOUNDS"), reason="for make test-bounds")
def test_this_kernel_checks_its_bounds():
    from gridcade.sokoban._solver.board.position import Floor
    from gridcade.sokoban._solver.containers import COMPILED, Budget

    assert COMPILED
    with pytest.raises(IndexError):
        Floor(b"#@ ", 3, Budget(1 << 20, print))


def test_a_goal_is_not_taken_for_empty_because_its_box_was_left_out_of_a_jam():
    level = Level(("########", "#@   ###", "# $$  .#", "# # .# #", "#*   #*#", "########"))
    assert solve(level, optimal="pushes").pushes == 8


@pytest.mark.parametrize("call", ["solve(level)", "optimize(level, 'R')"])
def test_loading_the_kernel_is_not_counted_against_the_time_limit(call):
    code = f"""
import sys, time
from gridcade.sokoban import Level, optimize, solve
time.perf_counter = lambda: 1000 if "gridcade.sokoban._solver.attempt" in sys.modules else 0
level = Level(("#####", "#@$.#", "#####"))
print({call}.seconds)
"""
    assert float(subprocess.check_output([sys.executable, "-c", code])) == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_a_dead_closet_beside_a_large_hall_is_proved_impossible(threads):
    assert solve(hall_and_closet(), threads=threads, time_limit=20).status is Status.IMPOSSIBLE


def test_threads_keep_to_the_limits_and_none_outlives_the_call():
    before, stop, callers = threading.active_count(), threading.Event(), set()

    def watch(progress):
        callers.add(threading.current_thread())
        stop.set()

    assert "time limit" in solve(hard_level(), threads=3, time_limit=0.1).reason
    assert solve(hard_level(), threads=3, cancel=stop, progress=watch).reason == "it was cancelled"
    assert (callers, threading.active_count()) == ({threading.current_thread()}, before)


def test_ctrl_c_stops_every_thread():
    def interrupt(progress):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        solve(hard_level(), threads=2, time_limit=600, progress=interrupt)
    assert threading.active_count() == before


@pytest.mark.parametrize("threads", [0, 65, 1.5, "2"])
def test_a_bad_number_of_threads_is_refused(threads):
    with pytest.raises(GridcadeError, match="threads must be a whole number from 1 to 64"):
        solve(ROOM, threads=threads)
