"""Looking into a player's database, and damaging it, from outside the program."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "store" / "fixtures"
NAME, COPY = "gridcade.sqlite3", "gridcade-copy.sqlite3"
PAGE = 4096


def install(home, version=3):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(FIXTURES / str(version) / NAME, home))


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def contents(path):
    """Every row of every table, from a file that SQLite finds no fault with."""
    assert ask(path, "PRAGMA integrity_check") == [("ok",)]
    names = ask(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: set(ask(path, f"SELECT * FROM {name}")) for (name,) in names}


def overwrite(path, start, junk):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(junk)


def flip(path, at, bit=0):
    overwrite(path, at, bytes([path.read_bytes()[at] ^ 1 << bit]))


def flip_text(path, text):
    """In every place, as a deleted row or an index may hold the same text."""
    data, bad = path.read_bytes(), bytes([text[0] ^ 1]) + text[1:]
    assert text in data
    path.write_bytes(data.replace(text, bad))


def root_page(path, name):
    """Where in the file the first page of a table or an index starts."""
    ((page,),) = ask(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    return (page - 1) * PAGE


def damaged_files(home):
    return sorted(home.glob("damaged-*.sqlite3"))
