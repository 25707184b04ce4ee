"""Another program holds a lock on the database: no screen waits, and no work is lost."""

import random
import signal
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from gridcade._cli.common import finish
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import open_store
from gridcade._store import recent_files, saves, store
from tests.support.player import Player, snake, sokoban

HALL = "########\n#@     #\n#$.    #\n########"
KEYS = ["up", "down", "left", "right"] * 3 + ["enter"] * 4 + [*"rnu;b", "esc"]
any_lock = pytest.mark.parametrize("kind", ["EXCLUSIVE", "IMMEDIATE"])  # The latter is RESERVED.


@contextmanager
def lock(home, kind, half_written=False):
    with closing(sqlite3.connect(home / "gridcade.sqlite3", isolation_level=None)) as db:
        db.execute(f"BEGIN {kind}")
        if half_written:  # Too much for its cache, so uncommitted pages go into the file.
            db.execute("PRAGMA cache_size = 1")
            db.execute("UPDATE saves SET moves = 'l'")
            db.execute("INSERT INTO files VALUES ('a', ?, 1, 1, 1)", ["x" * 300_000])
        yield
        db.rollback()


@pytest.fixture
def waits(monkeypatch):
    """How long each connection that met a lock was willing to wait for it."""
    waits, connect = [], sqlite3.connect

    class Noting(sqlite3.Connection):
        def execute(self, *args):
            try:
                return super().execute(*args)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    waits.append(super().execute("PRAGMA busy_timeout").fetchone()[0] / 1000)
                raise

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Noting))
    return waits


def saved_moves():
    opened = open_store()
    return sorted(saves.contents(opened, save)[1] for save in saves.recent(opened, 9))


@any_lock
@pytest.mark.parametrize(
    "entry",
    [
        "continue",
        "snake molt",
        "sokoban play",
        "sokoban levels",
        "sokoban editor",
        "sokoban scores",
    ],
)
def test_all_keys_together_wait_for_a_tenth_of_a_second(home, waits, kind, entry):
    sokoban(HALL).press("d").quit()
    with lock(home, kind):
        player = Player(HomeScreen)
        assert "Continue" in player.text
        player.store.write("anything", lambda db: None)
        player.store.writer.flush(timeout=30)
        player.walk(*entry.split())
        for key in ["enter", *random.Random(entry).choices(KEYS, k=30)]:
            if player.press(key).wait(0.2).app.running:
                player.app.frame()
    assert 0 < sum(waits) <= 0.1
    player.quit()
    assert player.store.failure is None


@any_lock
def test_a_game_goes_on_from_its_latest_save_and_is_saved_when_the_lock_goes(home, kind):
    sokoban(HALL).press("d").quit()
    sokoban(HALL).press("d").store.writer.flush(timeout=30)  # Killed, so the copy is behind.
    with lock(home, kind):
        player = sokoban(HALL).press("d")
        assert player.game.lurd == "rrr"
        assert saves.contents(player.store, saves.recent(player.store, 9)[0])[1] == "rrr"
    deadline = time.monotonic() + 30
    while player.store.writer.waiting_changes() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert saved_moves() == ["rrr"]


@any_lock
def test_a_result_is_ranked_behind_a_lock(home, kind):
    sokoban(HALL).press("d").quit()
    with lock(home, kind):
        player = snake("arcade").hunt(1).wait(60)
        count = player.store.read(lambda db: db.execute("SELECT count(*) FROM scores").fetchone())
        assert count[0] == 1
    player.quit()
    assert open_store().read(lambda db: len(db.execute("SELECT * FROM scores").fetchall())) == 1


@pytest.mark.parametrize("has_copy", [True, False])
def test_an_old_or_missing_answer_replaces_no_saved_game(home, has_copy):
    sokoban(HALL).press("d").quit()
    sokoban(HALL).press("d", "d").store.writer.flush(timeout=30)
    if not has_copy:
        (home / "gridcade-copy.sqlite3").unlink()
    with lock(home, "EXCLUSIVE", half_written=True):
        player = sokoban(HALL).press("d")
        assert "your latest games may not show" in player.wait(0).app.frame().notice
    player.quit()
    assert saved_moves() == ["rr" if has_copy else "r", "rrr"]


def test_an_older_form_of_a_listed_save_is_not_continued(home):
    first = sokoban(HALL).press("d")
    first.store.close()
    first.press("d").store.writer.flush(timeout=30)
    player = Player(HomeScreen)
    with lock(home, "EXCLUSIVE", half_written=True):
        player.app.click("continue")
        assert player.dialog == "Cannot continue this game"
    assert saved_moves() == ["rr"]


def test_a_menu_asks_again_once_the_lock_has_gone(home):
    sokoban(HALL).press("d").store.writer.flush(timeout=30)
    with lock(home, "EXCLUSIVE", half_written=True):
        player = Player(HomeScreen)
        assert "Continue" not in player.wait(20).text
        assert player.app.sleep_time() is not None
    assert "Continue" in player.wait(0).text


def test_a_long_lock_is_told_once_and_again_at_the_end(home, monkeypatch):
    monkeypatch.setattr(store, "_LONG_LOCK", -1)
    monkeypatch.setattr(store, "_LAST_PATIENCE", 0.01)
    sokoban(HALL).press("d").quit()
    with lock(home, "IMMEDIATE"):
        player = sokoban(HALL)
        for _ in range(3):
            player.press("d").store.writer.flush(timeout=30)
        assert ["Saving waits" in notice for notice in player.store.notices] == [True]
        player.quit()
    assert "database is locked" in player.store.notices[-1]
    assert player.store.failure is None


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(store, "_LAST_PATIENCE", 0.01)


def counts():
    tables = "scores", "snapshots", "files"
    with closing(open_store()) as opened:
        opened.check()
        found = opened.read(
            lambda db: [db.execute(f"SELECT * FROM {t}").fetchall() for t in tables]
        )
    assert not opened.notices
    return [len(rows) for rows in found]


@pytest.mark.parametrize(
    ("kind", "half_written"), [("EXCLUSIVE", False), ("EXCLUSIVE", True), ("IMMEDIATE", False)]
)
def test_nothing_is_lost_to_a_lock_that_outlasts_several_runs(home, impatient, kind, half_written):
    sokoban(HALL).press("d").quit()
    with lock(home, kind, half_written):
        snake("arcade").hunt(1).wait(60).quit()
        sokoban("#####\n#@$.#\n#####").press("d").quit()
        sokoban(HALL).press("d").quit()
        player = sokoban(HALL).press("d")
        assert player.game.lurd == "rrr"
        recent_files.remember(player.store, recent_files.Opened("żółw.sok", "Turtles", 1))
        player.quit()
    assert counts()[:2] == [1, 1]
    assert saved_moves() == ["R", "rrr"]
    assert recent_files.recent(open_store(), 1) == [("żółw.sok", "Turtles", 1)]
    assert not list(home.glob("postponed*"))


def test_postponed_changes_are_made_once_though_runs_overlap_or_are_killed(home, impatient):
    sokoban(HALL).press("d").quit()
    with lock(home, "IMMEDIATE"):
        sokoban("#####\n#@$.#\n#####").press("d").quit()
    for opened in [open_store(), open_store()]:
        opened.writer.flush(timeout=30)
    assert list(home.glob("postponed*"))
    assert counts()[1] == 1


def test_a_damaged_file_of_postponed_changes_is_told_once_and_kept(home):
    sokoban(HALL).press("d").quit()
    (home / "postponed-1.sqlite3").write_bytes(b"x" * 999)
    player = sokoban(HALL).press("d")
    player.quit()
    assert "cannot be read" in player.store.lasting_notices[0]
    assert [file.stat().st_size for file in home.glob("damaged-*")] == [999]
    assert (saved_moves(), counts()[1]) == (["rr"], 0)


def test_a_command_reports_a_lock_and_prints_no_old_answer(home, command, monkeypatch):
    monkeypatch.setattr(store, "_COMMANDS_PATIENCE", 0.01)
    monkeypatch.setattr(store, "_LAST_PATIENCE", 0.01)
    sokoban(HALL).press("d").quit()
    with lock(home, "EXCLUSIVE"):
        result = command("scores")
    assert (result.status != 0, "database is locked" in result.err) == (True, True)


def test_ctrl_c_while_the_store_closes_loses_nothing(home, monkeypatch):
    sokoban(HALL).press("d").quit()
    with lock(home, "EXCLUSIVE"):
        opened = sokoban(HALL).press("d").store
        close = opened.close
        monkeypatch.setattr(opened, "close", lambda: (signal.raise_signal(signal.SIGINT), close()))
        finish(opened)
    assert saved_moves() == ["rr"]


def test_a_command_waits_for_a_lock_only_once(home, command, monkeypatch):
    monkeypatch.setattr(store, "_COMMANDS_PATIENCE", 0.05)
    sokoban(HALL).press("d").quit()
    waits, connect = [], sqlite3.connect

    def noting(*args, **options):
        waits.append(options.get("timeout"))
        return connect(*args, **options)

    with lock(home, "EXCLUSIVE"):
        monkeypatch.setattr(sqlite3, "connect", noting)
        command("scores")
    assert [wait for wait in waits if wait and wait > 0.01] == [0.05]
