"""Kills, full disks, damage and other copies, mostly against the real program."""

import json
import random
import re
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from gridcade._shell.registry import open_store
from gridcade._store import saves, schema
from tests.support.player import from_home, snake, sokoban
from tests.support.terminal import ENTER

HALL = "#####\n#@  #\n#$. #\n#####"


def sql(home, statement):
    with closing(sqlite3.connect(home / "gridcade.sqlite3")) as db, db:
        return db.execute(statement).fetchall()


def test_a_kill_at_any_moment_loses_at_most_the_last_second(terminal, write, home):
    path, dice, kept = write("hall.xsb", HALL), random.Random(1), 0
    for _ in range(8):
        game = terminal("sokoban", path).wait("Moves")
        moves = int(re.search(r"Moves (\d+)", game.text)[1])
        assert moves >= kept
        made, end = [], time.monotonic() + dice.uniform(0.1, 1.8)
        while time.monotonic() < end:
            game.send("da"[moves % 2]).wait(f"Moves {moves + 1} ")
            moves += 1
            made.append((time.monotonic(), moves))
        game.process.kill()
        killed = time.monotonic()
        kept = max([kept, *(count for when, count in made if when < killed - 1)])
        game.finish()
        assert not home.exists() or sql(home, "PRAGMA integrity_check") == [("ok",)]
    assert kept > 0
    assert not list(home.glob("damaged*"))


def test_a_killed_game_of_snake_comes_back_paused(terminal):
    game = terminal("snake", "wrap").wait("Enter start").send(ENTER).wait("P pause").send("d")
    game.read(1.5)
    game.process.kill()
    assert "Wrap" in terminal().wait("Continue").send(ENTER).wait("to go on").text


def test_a_result_that_has_been_shown_survives_a_kill_and_other_copies(terminal, command):
    snakes = [terminal("snake", "--speed", 60).wait("Enter start") for _ in range(3)]
    puzzle = terminal("sokoban").wait("Moves 0")
    for game in snakes:
        game.send(ENTER).send("d")
    puzzle.send("ddd").wait("Level solved").process.kill()
    for game in snakes:
        game.wait("Game over").process.kill()
    games = [json.loads(line)["game"] for line in command("scores", "--json").out.splitlines()]
    assert games == ["snake"] * 3 + ["sokoban"] * 2


def test_saving_never_makes_a_move_wait_and_catches_up_after_a_lock(home):
    sokoban(HALL).press("d").quit()
    player = snake("wrap")
    with closing(sqlite3.connect(home / "gridcade.sqlite3", isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        player.move()
        player.store.writer.flush(timeout=0.4)
        # The writer is stuck at the lock, which only this thread can lift, and yet moves are made.
        assert player.hunt(2).store.writer.waiting_changes()
        db.rollback()
    player.quit()
    assert saves.recent(player.store, 1)[0].label == "Wrap: score 2, length 7"


# As a full disk does, a limit on the size of files fails every write.
FULL_DISK = (
    "import resource as r, gridcade._cli as c; r.setrlimit(r.RLIMIT_FSIZE, (0, 0)); c.main()"
)


@pytest.mark.parametrize("fault", ["full", "unwritable"])
def test_when_it_cannot_save_it_says_so_once_and_plays_on(terminal, home, fault):
    if fault == "full":
        game = terminal("sokoban", command=(sys.executable, "-B", "-c", FULL_DISK))
    else:
        home.write_text("Permissions do not stop root, but a file in the folder's place does.")
        game = terminal("sokoban")
    game.wait("move").send("d").wait("Cannot save").send("dd").wait("Level solved").send("q")
    assert game.finish() == 0
    assert game.output.count(b"Cannot") == 1
    assert b"Traceback" not in game.output


def test_a_read_only_database_is_still_read(home, monkeypatch):
    sokoban(HALL).press("d").quit()
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda p, *a, **k: connect(f"file:{p}?mode=ro", *a, uri=True, **k)
    )
    player = sokoban(HALL).press("a")
    player.quit()
    assert player.game.lurd == "rl"
    assert "readonly" in player.wait(0).app.frame().notice
    assert player.press("d").wait(9).app.frame().notice == ""


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"not a database" * 99,
        lambda b: b[:5000],
        lambda b: b[:4096] + b"\xff" * (len(b) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside_and_the_player_is_told_where(home, damage):
    for count in (1, 2):
        sokoban(HALL).press("d").quit()
        path = home / "gridcade.sqlite3"
        path.write_bytes(bad := damage(path.read_bytes()))
        player = sokoban(HALL).press("a")
        player.quit()
        aside = sorted(home.glob("damaged-*"))
        assert (len(aside), aside[-1].read_bytes()) == (count, bad)
        assert str(aside[-1]) in player.wait(0).app.frame().notice
        assert sokoban(HALL).game.lurd == "rl" * count


def test_a_save_that_makes_no_sense_spoils_only_its_own_game(home):
    snake("wrap").hunt(1).quit()
    sokoban(HALL).press("d").quit()
    store = open_store(home)
    store.write_now(lambda db: db.execute("UPDATE saves SET moves = 'uuuu?'"))
    player = from_home("snake", "saved").press("enter")
    assert player.dialog == "Cannot continue this game"
    assert player.press("esc", "esc", "esc").walk("sokoban", "saved").press("enter").game.moves == 0
    assert "damaged" in player.wait(0).app.frame().notice


def test_a_newer_database_is_left_untouched(home, command):
    sokoban(HALL).press("d").quit()
    sql(home, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in home.iterdir()}
    player = sokoban().press(*"ddd")
    player.quit()
    assert "newer gridcade" in player.wait(0).app.frame().notice
    result = command("scores")
    assert (result.status, "newer gridcade" in result.err) == (2, True)
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_a_migration_is_applied_whole_or_not_at_all(home, monkeypatch):
    sokoban(HALL).press("d").quit()
    released, step = schema.MIGRATIONS, "ALTER TABLE saves ADD COLUMN note TEXT"
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, [step, "NOT SQL"]])
    assert saves.recent(open_store(home), 1) == []
    assert sql(home, "PRAGMA user_version") == [(len(released),)]
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, [step]])
    assert len(saves.recent(open_store(home), 1)) == 1
    assert sql(home, "SELECT note FROM saves") == [(None,)]
