"""Changes that another program's lock kept out of the database until gridcade had quit.

Their SQL statements are left beside it in a small database, which the next start applies once.
They run on the latest schema, so a migration should leave the previous release's statements valid.
"""

import glob
import json
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._core.writing import rename
from gridcade._store.recovery import backup
from gridcade._store.recovery.inspection import DamagedError, noticing_damage
from gridcade._store.stand_in import Rehearsal, Statement


def files_in(folder: Path) -> list[Path]:
    """List the files of postponed changes, oldest first."""
    return [folder / name for name in sorted(glob.glob("postponed-*.sqlite3", root_dir=folder))]  # noqa: PTH207 - never raises


def write(statements: list[Statement], database: Path) -> None:
    """Put the statements in a new file beside the database."""
    file = database.with_name(f"postponed-{time.time_ns()}.sqlite3")
    text = json.dumps(statements, default=lambda blob: {"blob": blob.hex()})
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.execute("CREATE TABLE postponed AS SELECT ? AS statements", [text])
        with backup.draft_of(db, file, like=database, sync=True) as draft:
            rename(draft, file)


def apply(file: Path, tell: Callable[[str], None], db: sqlite3.Connection) -> None:
    """Make a file's changes in `db`. One transaction also empties the file, so none is repeated."""
    try:
        statements = _read(file)
    except (DamagedError, ValueError):
        aside = backup.name_aside(file, "damaged")
        rename(file, aside)
        lost = tr("Some changes that were waiting to be saved cannot be read.")
        tell(paragraph(lost, tr("The damaged file is kept as {aside}", aside=aside)))
        return
    for sql, values in statements:
        db.cursor().execute(sql, values)  # By a cursor, so that a rehearsal does not note it again.
    if statements and not isinstance(db, Rehearsal):
        db.execute("ATTACH ? AS file", [str(file)])
        db.execute("DELETE FROM file.postponed")


def remove_applied(folder: Path) -> None:
    for file in files_in(folder):
        with suppress(OSError, sqlite3.Error, DamagedError, ValueError):
            if not _read(file):
                file.unlink()


def _read(file: Path) -> list[Statement]:
    """Return a file's statements. There are none once this run or another has applied them."""
    if not file.exists():
        return []
    with noticing_damage(), closing(sqlite3.connect(file)) as db:
        row = db.execute("SELECT statements FROM postponed").fetchone()
    return json.loads(row[0], object_hook=_with_blobs) if row else []


def _with_blobs(value: dict[str, str]) -> object:
    return bytes.fromhex(value["blob"]) if list(value) == ["blob"] else value
