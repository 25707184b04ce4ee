"""The database's tables. Its version is the number of migrations that it has had.

A released migration is never edited: add another, and a fixture under tests/store/fixtures.

A migration says nothing of checksums. After each, every table that lacks the column `checksum` is
given it, and all rows get theirs anew. So every table needs a rowid, and an INSERT must name its
columns. A migration may call the functions that games lend through `GameSpec.sql_functions`.
"""

APPLICATION_ID = 0x67726364  # "grcd"
FIRST_WITH_CHECKSUMS = 4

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
    [
        # Every Sokoban solution and named snapshot. `level` is a hash of the board, and `added`
        # is when the row was made. A maker or a date that is not known is NULL.
        """CREATE TABLE snapshots (
            id INTEGER PRIMARY KEY, former_id INTEGER, level TEXT NOT NULL,
            solved INTEGER NOT NULL, reverse INTEGER NOT NULL, source TEXT NOT NULL,
            move_count INTEGER NOT NULL, push_count INTEGER NOT NULL, maker TEXT, date TEXT,
            added TEXT NOT NULL, name TEXT NOT NULL, notes TEXT NOT NULL,
            collection TEXT NOT NULL, file BLOB, place INTEGER, title TEXT NOT NULL,
            author TEXT NOT NULL, board TEXT NOT NULL, moves TEXT NOT NULL
        )""",
        # A solution that was best both ways had two rows. The lower id is kept as `former_id`,
        # where no new row can be given it.
        """INSERT INTO snapshots SELECT
            max(id), nullif(min(id), max(id)), level, 1, 0,
            CASE WHEN assisted THEN 'assisted' ELSE 'played' END, length(moves),
            length(replace(replace(replace(replace(moves, 'l', ''), 'u', ''), 'r', ''), 'd', '')),
            nullif(player, ''), nullif(date, ''), date, '', '', '', NULL, NULL, title, '', board,
            moves
        FROM solutions GROUP BY level, moves, player, date, assisted, title, board""",
        "DROP TABLE solutions",
        """CREATE INDEX snapshots_by_moves
            ON snapshots (level, solved, source, move_count, push_count)""",
        """CREATE INDEX snapshots_by_pushes
            ON snapshots (level, solved, source, push_count, move_count)""",
        "CREATE INDEX snapshots_by_time ON snapshots (added, id, solved, source, level)",
        "CREATE INDEX snapshots_by_file ON snapshots (file, place)",
        "CREATE INDEX snapshots_by_former_id ON snapshots (former_id) WHERE former_id IS NOT NULL",
    ],
    [
        # Which rows the other tables should have. It tells a lost row from a deleted one.
        """CREATE TABLE inventory (
            table_name TEXT NOT NULL, row INTEGER NOT NULL, checksum INTEGER NOT NULL,
            PRIMARY KEY (table_name, row)
        ) WITHOUT ROWID""",
    ],
    [
        # A Sokoban level's key becomes a hash of what can be played, which its copies share.
        """UPDATE snapshots
            SET level = coalesce(sokoban_snapshot_key(level, CAST(board AS BLOB)), level)""",
        "UPDATE saves SET key = coalesce(sokoban_save_key(key, CAST(state AS BLOB)), key)",
        # Whether the player has said that an imported row is their own work.
        "ALTER TABLE snapshots ADD COLUMN claimed INTEGER NOT NULL DEFAULT 0",
        # A level's best is now the best from any source.
        "DROP INDEX snapshots_by_moves",
        "DROP INDEX snapshots_by_pushes",
        "CREATE INDEX snapshots_by_moves ON snapshots (level, solved, move_count, push_count)",
        "CREATE INDEX snapshots_by_pushes ON snapshots (level, solved, push_count, move_count)",
    ],
    [
        # Every game's score keys start with "game/NAME/". Snake's had no prefix.
        "UPDATE score_tables SET key = 'game/snake/' || key WHERE key NOT GLOB 'game/*'",
        """UPDATE scores SET score_table = 'game/snake/' || score_table
            WHERE score_table NOT GLOB 'game/*'""",
        # The most stars won in each stage of Snake's campaign, which the score tables used to note.
        "CREATE TABLE stars (stage TEXT PRIMARY KEY, stars INTEGER NOT NULL)",
        """INSERT INTO stars (stage, stars)
            SELECT snake_stage_note(CAST(variant AS BLOB), 'id') AS stage,
                max(snake_stage_note(CAST(variant AS BLOB), 'stars'))
            FROM score_tables GROUP BY stage HAVING stage IS NOT NULL""",
        # A save's state gains what only its label said, so that labels can follow the language.
        """UPDATE saves SET state = coalesce(
            snake_save_state(CAST(state AS BLOB), CAST(label AS BLOB)),
            sokoban_save_state(CAST(state AS BLOB), CAST(label AS BLOB)),
            editor_save_state(CAST(state AS BLOB)),
            state
        )""",
    ],
    [
        # What each Sokoban collection holds, so that a list need not read its file. `part` names
        # it within a folder or an archive. `keys` and `titles` have a line for each level.
        """CREATE TABLE collections (
            path BLOB NOT NULL, part BLOB NOT NULL, stamp TEXT NOT NULL, title TEXT NOT NULL,
            author TEXT NOT NULL, levels INTEGER NOT NULL, keys TEXT, titles TEXT NOT NULL,
            PRIMARY KEY (path, part)
        )""",
        # The level that was last open in each collection, by its key and its place from 1.
        """CREATE TABLE bookmarks (
            path BLOB NOT NULL, part BLOB NOT NULL, level TEXT NOT NULL, place INTEGER NOT NULL,
            opened REAL NOT NULL, PRIMARY KEY (path, part)
        )""",
    ],
]
