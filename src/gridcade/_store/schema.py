"""The database's tables. Its version is the number of migrations that it has had.

A released migration is never edited: add another, and a fixture under tests/store/fixtures.
"""

APPLICATION_ID = 0x67726364  # "grcd"

MIGRATIONS: list[list[str]] = [
    [
        # Games to come back to. `key` is a Snake variant, or a hash of a Sokoban level's board.
        """CREATE TABLE saves (
            id TEXT PRIMARY KEY, key TEXT NOT NULL, label TEXT NOT NULL, updated REAL NOT NULL,
            finished INTEGER NOT NULL, state TEXT NOT NULL, moves TEXT NOT NULL
        )""",
        "CREATE INDEX saves_by_key ON saves (key, updated)",
        "CREATE INDEX saves_by_time ON saves (updated)",
        # One for each set of rules, speed and day of the challenge that has been played.
        """CREATE TABLE score_tables (
            key TEXT PRIMARY KEY, variant TEXT NOT NULL, speed REAL NOT NULL, daily TEXT NOT NULL,
            updated REAL NOT NULL
        )""",
        "CREATE INDEX score_tables_by_time ON score_tables (updated)",
        """CREATE TABLE scores (
            id INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE,
            score_table TEXT NOT NULL REFERENCES score_tables, score INTEGER NOT NULL,
            length INTEGER NOT NULL, outcome TEXT NOT NULL, player TEXT NOT NULL,
            date TEXT NOT NULL, assisted INTEGER NOT NULL, seed TEXT NOT NULL, moves TEXT NOT NULL
        )""",
        "CREATE INDEX scores_by_rank ON scores (score_table, score DESC, id)",
        # Each solved level's best solution by moves, and its best by pushes.
        """CREATE TABLE solutions (
            id INTEGER PRIMARY KEY, level TEXT NOT NULL, best_by TEXT NOT NULL,
            first INTEGER NOT NULL, second INTEGER NOT NULL, title TEXT NOT NULL,
            board TEXT NOT NULL, player TEXT NOT NULL, date TEXT NOT NULL,
            assisted INTEGER NOT NULL, moves TEXT NOT NULL, UNIQUE (level, best_by)
        )""",
        "CREATE INDEX solutions_by_time ON solutions (date)",
    ],
    [
        """CREATE TABLE files (
            path BLOB PRIMARY KEY, title TEXT NOT NULL, levels INTEGER NOT NULL,
            opened REAL NOT NULL
        )""",
    ],
]
