"""Seeded flips of bits between runs, met by the real commands and screens."""

import json
import random
import shutil

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.records.saved_levels import SavedLevels
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import new_context
from gridcade._shell.saved_games import SavedGames, resume
from gridcade._shell.scores import ScoresScreen
from gridcade._store import saves
from gridcade._terminal.display import Display
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from tests.support.databases import COPY, NAME, PAGE, contents, damaged_files, flip, install
from tests.support.player import Player, level_screen, page_of, snake, sokoban

BOARD = "######\n#    #\n#@$ .#\n######"


def seeds(quick, long, share=100):
    """A few seeds for every run of the tests, and the rest in long tests of `share` each."""
    starts = range(quick, quick + long, share)
    more = [pytest.param(range(n, n + share), marks=pytest.mark.long) for n in starts]
    return pytest.mark.parametrize("seeds", [range(quick), *more], ids=str)


def flip_somewhere(path, dice):
    """Much of a file is empty, so flips aim at its headers, its schema and its contents."""
    data = path.read_bytes()
    aim = dice.random()
    if aim < 0.08:
        at = dice.randrange(100)
    elif aim < 0.16:
        at = dice.randrange(PAGE)
    elif aim < 0.36:
        at = dice.randrange(0, len(data), PAGE) + dice.randrange(16)
    else:
        start = dice.randrange(0, len(data), PAGE)
        at = dice.choice([n for n in range(start, start + PAGE) if data[n]] or [start])
    flip(path, at, dice.randrange(8))


def visit(first_screen, *keys):
    """What each frame shows, and the notices that leaving the program would print."""
    context = new_context(lambda: 0.0)
    app, display, pages = App(first_screen(context)), Display(Theme(ascii=False, colours=256)), []
    for key in ("", *keys):
        app.press(key)
        if app.running:
            display.draw(app.frame(), 80, 24)
            page = app.frame().page
            game = getattr(getattr(page, "board", None), "game", None)
            rows = getattr(page, "rows", None)
            pages.append((rows, getattr(game, "lurd", None), getattr(page, "panel", None)))
    context.store.close()
    assert context.store.failure is None
    return pages, "\n".join(context.store.lasting_notices)


def continuing(context):
    """Opens every saved game, and shows their list."""
    for save in saves.recent(context.store, 9):
        resume(context, save)
    return SavedGames(context, context.games[0])


@pytest.fixture
def readers(command, tmp_path, monkeypatch):
    """Each way to read the store. It returns what was shown, and what was told besides."""
    monkeypatch.setattr(SavedLevels, "bookmark", lambda *_: None)  # So that a visit only reads.

    def run(*args):
        result = command(*args)
        assert result.status == 0, result.err
        return result.out, result.err

    def export():
        _, told = run("solutions", "export", tmp_path / "all.sok", "--all", "--force")
        return (tmp_path / "all.sok").read_text("utf-8"), told

    return [
        lambda: run("scores", "--json"),
        lambda: run("solutions", "list", "--json"),
        export,
        lambda: visit(continuing),
        lambda: visit(page_of("sokoban", SavedGames)),
        lambda: visit(page_of("snake", ScoresScreen), "right", "right"),
        lambda: visit(page_of("sokoban", ScoresScreen)),
        lambda: visit(level_screen(index=1)),
    ]


@pytest.fixture
def filled(home, command, write, tmp_path):
    """Rows of every kind, in tables of several pages, and one solution longer than a page."""
    install(home)
    Player(lambda context: open_levels(context, None)).quit()
    Player(lambda context: open_editor(context, str(tmp_path / "new.sok"))).press("enter").quit()
    moves = "\n\n".join("ud" * n + "RR" for n in [*range(60), 3000])
    assert command("solutions", "import", write("in.sok", f"{BOARD}\n\n{moves}\n")).status == 0
    snake("arcade").hunt(1).wait(9).quit()
    return home / NAME


@seeds(quick=40, long=1000)
def test_a_flip_between_runs_loses_nothing_and_shows_nothing_wrong(filled, home, readers, seeds):
    repairs = 0
    for seed in seeds:
        dice = random.Random(seed)
        if seed % 10 == 0:  # The file goes on changing, and is not always fresh from a repair.
            sokoban(BOARD).press(*"ws" * dice.randrange(1, 9)).quit()
            expected, stored = [read()[0] for read in readers], contents(filled)
        is_in_copy = dice.random() < 0.1
        flip_somewhere(home / COPY if is_in_copy else filled, dice)
        bad, first = filled.read_bytes(), dice.randrange(len(readers))
        shown, told = readers[first]()
        assert shown == expected[first], seed
        for aside in damaged_files(home):
            assert (is_in_copy, aside.read_bytes() == bad, str(aside) in told) == (0, 1, 1), seed
            assert "Nothing was lost" in told, seed
            aside.unlink()
            repairs += 1
        assert contents(filled) == contents(home / COPY) == stored, seed
        second = dice.randrange(len(readers))
        assert readers[second]() == (expected[second], ""), seed
    assert repairs > len(seeds) / 2


@seeds(quick=20, long=300)
def test_a_flip_after_a_kill_costs_only_later_work_and_says_so(filled, home, command, seeds):
    copied, old_copy = contents(filled), (home / COPY).read_bytes()
    for _ in range(3):
        snake("arcade").hunt(1).wait(9).quit()
    sokoban(BOARD).press("w").quit()
    store = new_context().store
    store.write_now(lambda db: db.execute("DELETE FROM snapshots WHERE id % 7 = 0"))
    stored, sound = contents(filled), filled.read_bytes()
    for seed in seeds:
        filled.write_bytes(sound)
        (home / COPY).write_bytes(old_copy)
        flip_somewhere(filled, random.Random(seed))
        told = command("scores").err
        after = contents(filled)
        for table, rows in stored.items():
            assert rows & copied[table] <= after[table] <= rows | copied[table], seed
        assert after == stored or ("lost" in told and "Nothing was" not in told), seed
        assert after["snapshots"] == stored["snapshots"] or "may be lost" in told, seed
        for aside in damaged_files(home):
            aside.unlink()


@seeds(quick=12, long=400)
def test_flips_from_before_there_were_checksums_break_no_command(home, command, tmp_path, seeds):
    def tour():
        listed = command("scores", "--json")
        results = [listed, command("scores"), command("solutions", "list")]
        assert [result.status for result in results] == [0, 0, 0]
        export = command("solutions", "export", tmp_path / "all.sok", "--all", "--force")
        assert export.status == 0 or "no solutions" in export.err
        for line in listed.out.splitlines():
            (tmp_path / "game").unlink(missing_ok=True)
            command("scores", "--export", json.loads(line)["id"], tmp_path / "game")
        visits = [
            visit(HomeScreen),
            visit(continuing),
            visit(Collections, "down", "down", "down", "enter"),
            visit(HomeScreen, "down", "left", "enter"),
            visit(page_of("snake", ScoresScreen), "enter", "esc", *["right"] * 3),
            visit(page_of("sokoban", ScoresScreen), "enter"),
            visit(level_screen(index=1), "d", "n", "b"),
            visit(level_screen(), ";", "right"),
        ]
        return "".join([*(result.err for result in results), *(told for _, told in visits)])

    for seed in seeds:
        dice = random.Random(seed)
        shutil.rmtree(home, ignore_errors=True)
        path = install(home, dice.choice([1, 2, 3, 3]))
        for _ in range(dice.choice([1, 3, 3, 20])):
            flip_somewhere(path, dice)
        try:
            told = command("scores").err
            if "newer gridcade" in told:  # Flips in both the version and the schema look so.
                continue
            assert all(str(aside) in told for aside in damaged_files(home))
            assert tour() == ""
        except Exception as error:
            error.add_note(f"The seed is {seed}.")
            raise
