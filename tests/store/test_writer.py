import sqlite3
import threading

import pytest

from gridcade._shell.registry import open_store
from gridcade._store import writer


def test_a_failed_write_is_retried_while_idle_and_keeps_no_screen_awake(home, monkeypatch):
    monkeypatch.setattr(writer, "_FIRST_PAUSE", 0.01)
    store, done, was_busy = open_store(home), threading.Event(), []

    def job():
        was_busy.append(store.writer.busy)
        if len(was_busy) < 4:
            raise OSError(28, "No space left on device")
        done.set()

    store.writer.schedule("job", job)
    assert done.wait(30)
    assert was_busy == [True, False, False, False]
    assert len(store.notices) == 1


def test_closing_gives_a_last_try_and_ends_the_thread(home, monkeypatch):
    monkeypatch.setattr(writer, "_FIRST_PAUSE", 600)
    store, threads = open_store(home), []

    def job():
        threads.append(threading.current_thread())
        raise OSError(28, "No space left on device")

    store.writer.schedule("job", job)
    store.writer.flush(timeout=30)
    store.close()
    threads[0].join(30)
    assert (len(threads), threads[0].is_alive()) == (2, False)


@pytest.mark.parametrize(
    "error", [KeyError("k"), ValueError("v"), SystemExit(1), sqlite3.IntegrityError("i")]
)
def test_an_unexpected_exception_is_told_and_costs_only_its_own_job(home, error):
    store, calls = open_store(home), []

    def bad():
        calls.append("bad")
        raise error

    store.writer.schedule("bad", bad)
    store.writer.schedule("beside", lambda: calls.append("beside"))
    store.writer.flush(timeout=30)
    store.writer.schedule("after", lambda: calls.append("after"))
    store.close()
    assert calls == ["bad", "beside", "after"]
    assert len(store.notices) == 1


def test_no_change_overtakes_one_that_met_a_lock_but_a_file_is_written():
    made, locks = [], [writer.LockedError()]

    def commit(change):
        if locks:
            raise locks.pop()
        made.append(change)

    queue = writer.Writer(commit, lambda error: None, has_thread=False)
    queue.schedule_change("1", "first")
    queue.schedule_change("2", "second")
    queue.schedule("3", lambda: made.append("file"))
    queue.flush(timeout=30)
    assert made == ["file"]
    queue.close(timeout=30)
    assert made == ["file", "first", "second"]


def test_a_run_of_writes_shares_a_connection_which_is_closed_when_idle(home, monkeypatch):
    monkeypatch.setattr(writer, "_IDLE_TIME", 600)
    store, used = open_store(home), []
    for _ in range(3):
        store.write("key", lambda db: used.append((db, threading.current_thread())))
        store.writer.flush(timeout=30)
    assert (len(used), len(set(used))) == (3, 1)
    monkeypatch.setattr(writer, "_IDLE_TIME", 0)
    store.write("key", lambda db: None)
    db, thread = used[0]
    thread.join(30)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        db.execute("SELECT 1")
