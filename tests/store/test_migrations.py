"""What the migrations make of rows that the released fixtures lack."""

import json
import sqlite3
from contextlib import closing

from gridcade._games.snake.records.bests import stars_won
from gridcade._shell.registry import open_store
from tests.support.databases import ask, install


def add_score_tables(path, variants):
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany("INSERT INTO score_tables VALUES (?, ?, 7, '', 0)", variants.items())


def test_a_stage_keeps_the_most_stars_of_all_its_score_tables(home):
    notes = [("a", 1), ("a", 3), ("a", 2), ("b", 1), ("b", 4), ("c", 0), ("d", "2"), (5, 1)]
    variants = [json.dumps({"stage": {"id": id, "stars": stars}}) for id, stars in notes]
    add_score_tables(install(home), dict(enumerate([*variants, "[]", "{", '{"stage": 1}'])))
    store = open_store()
    assert (stars_won(store), list(store.notices)) == ({"a": 3, "b": 1}, [])


def test_only_score_keys_with_no_prefix_become_snakes(home):
    add_score_tables(path := install(home), {"game/coins/1": "{}", "1": "{}"})
    stars_won(open_store())
    keys = ask(path, "SELECT key FROM score_tables WHERE speed = 7 AND variant = '{}' ORDER BY key")
    assert keys == [("game/coins/1",), ("game/snake/1",)]
