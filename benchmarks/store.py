"""How much longer the home and score screens take to open with 100,000 results than with none,
how long the solutions take to look up with 100,000 stored, and what it costs to guard those."""

import random
import statistics
import tempfile
import time
import timeit
from collections import defaultdict
from functools import partial
from pathlib import Path

from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.scores import SCORES
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._games.sokoban.records import best_solutions, snapshots
from gridcade._shell.home import GamePage, HomeScreen
from gridcade._shell.registry import GAMES, new_context, open_store
from gridcade._shell.scores import ScoresScreen
from gridcade._store import recent_files, saves
from gridcade._store.replay_file import timestamp
from gridcade._terminal.display import Display
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from gridcade.snake._variant import load_variant
from gridcade.sokoban import Collection, Level

RESULTS = 100_000


def fill(folder):
    """Made-up games of 500 moves: nine in ten in one table, the rest over 1,000 daily tables."""
    dice, variant, store = random.Random(1), load_variant("arcade"), open_store(folder)

    def insert(db):
        for n in range(RESULTS):
            day = time.strftime("%Y-%m-%d", time.gmtime(n // 100 * 86400)) if n % 10 == 0 else ""
            result = {"score": dice.randrange(300), "outcome": "crashed", "date": timestamp()}
            SCORES.insert(
                db, str(n), SnakeReplay(variant, n, 7, "r" * 500, day, "Player", **result)
            )

    store.write("fill", insert)
    store.writer.flush(timeout=300)
    assert store.read(lambda db: db.execute("SELECT count(*) FROM scores").fetchone()[0]) == RESULTS
    store.close()


def milliseconds(screen, folder):
    """From nothing to the first frame laid out."""
    times = []
    for _ in range(21):
        start = time.perf_counter()
        app = App(screen(new_context(folder=folder)))
        Display(Theme(ascii=False, colours=256)).draw(app.frame(), 80, 24)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def look_up_solutions(folder):
    """Made-up solutions of about 250 moves, 100 for each of 1,000 levels."""
    store = open_store(folder)
    levels = [
        Level(("#" + " " * (1 + n % 40) + "@$." + " " * (n // 40) + "#",), title=str(n))
        for n in range(1000)
    ]
    kept = (
        snapshots.StoredMoves(level, "lr" * (75 + n) + "R", snapshots.SOURCES[n % 3], "Player")
        for n in range(RESULTS // len(levels))
        for level in levels
    )
    assert store.write_now(lambda db: snapshots.insert(db, *kept)) == RESULTS
    store.close()
    collection = Collection(tuple(levels))
    display = Display(Theme(ascii=False, colours=256))

    def open_from_a_level(key):
        app = App(SokobanPlay(new_context(folder=folder), collection, 500))
        app.press(key)
        display.draw(app.frame(), 80, 24)

    tasks = {
        "a level, then its list": lambda: open_from_a_level(";"),
        "a level, then the grid": lambda: open_from_a_level("b"),
        "the latest 200": lambda: best_solutions.recent(store, 200),
    }
    for name, task in tasks.items():
        seconds = statistics.median(timeit.repeat(task, number=1, repeat=21))
        print(f"{name:<22} {RESULTS:,} solutions {1000 * seconds:.1f} ms")


def guard_against_damage(folder):
    """The waits at the start and the end of a run that writes, and after a kill or damage."""
    path, waits = folder / "gridcade.sqlite3", defaultdict(list)

    def start(name):
        store = open_store(folder)
        waits[name].append(timeit.timeit(lambda: recent_files.recent(store, 1), number=1))
        recent_files.remember(store, recent_files.Opened("mine.sok", "Mine", 1))
        store.writer.flush(timeout=60)
        return store

    for _ in range(5):
        waits["exit"].append(timeit.timeit(start("start").close, number=1))
        start("start")  # It is never closed, as if it were killed.
        start("start after a kill").close()
        path.write_bytes(path.read_bytes().replace(b"Player", b"Prayer", 1))
        store = start("start after damage")
        store.close()
        assert "Nothing was lost" in store.lasting_notices[0]
        next(folder.glob("damaged-*")).unlink()
    size = path.stat().st_size / 1e6
    for name, seconds in waits.items():
        print(f"{name:<22} {size:.0f} MB {1000 * statistics.median(seconds):.0f} ms")


def save_a_move(folder):
    """The processor time of one save in a large database, which a browser spends between frames."""
    store = open_store(folder, has_thread=False)
    slot = saves.SaveSlot(store, "benchmark")

    def save():
        slot.save("A game", lambda: ({"game": "snake"}, "r" * 500))
        store.writer.flush(timeout=60)

    seconds = statistics.median(timeit.repeat(save, timer=time.process_time, number=1, repeat=201))
    store.close()
    print(f"{'a save':<22} {RESULTS:,} results {1000 * seconds:.2f} ms")


def main():
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        fill(Path(full))
        snake, sokoban = GAMES
        screens = {
            "home": HomeScreen,
            "snake": partial(GamePage, game=snake),
            "scores": partial(ScoresScreen, game=snake),
            "solved": partial(ScoresScreen, game=sokoban),
        }
        for name, screen in screens.items():
            none, many = (milliseconds(screen, Path(folder)) for folder in (empty, full))
            print(f"{name:<8} none {none:.1f} ms, {RESULTS:,} results {many:.1f} ms")
        save_a_move(Path(full))
        look_up_solutions(Path(empty))
        guard_against_damage(Path(empty))


if __name__ == "__main__":
    main()
