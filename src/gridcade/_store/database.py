"""Access to the SQLite file, which is checked before use, repaired if damaged, and backed up."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr
from gridcade._store import postponed, stand_in
from gridcade._store.recovery import backup, checksums, inspection
from gridcade._store.recovery.inspection import DamagedError
from gridcade._store.stand_in import StandIn
from gridcade._store.versions import Versions
from gridcade._store.writer import Change, LockedError

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
_BRIEF_WAIT = 0.1  # Seconds. Another run of gridcade holds the lock for less than this.
_TRIES = 4
_QUICK_TO_CHECK = 2_000_000  # Bytes.
_TROUBLE_OUTSIDE_THE_FILE = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
)


class _Stamp(NamedTuple):
    """A file's metadata, which changes whenever the file is written."""

    inode: int
    size: int
    modified: int
    changed: int


class _CannotWriteError(Exception):
    """The file needs a repair or a migration, which the disk does not allow."""

    def __init__(self, cause: Exception, is_damaged: bool) -> None:
        super().__init__()
        self.cause, self.is_damaged = cause, is_damaged


class Database:
    """Runs queries and changes on the SQLite file, which several runs of gridcade may share.

    Each use is one transaction. Making the triggers that keep the checksums costs far more than a
    write, so a run of writes shares one connection, until `disconnect`. A read has its own.
    It keeps SQLite's rollback journal. Unlike a write-ahead log, that leaves one file, which can
    be read in a read-only folder and compared with its copy.
    """

    def __init__(self, path: Path, versions: Versions, tell: Callable[[str], None]) -> None:
        self.path = path
        self._versions, self._tell = versions, tell
        # One thread at a time, as closing the file in one would release the locks of another.
        self._lock = threading.RLock()
        self._sound: _Stamp | None = None  # The file's stamp when last known to be undamaged.
        self._is_copy_behind = False
        self._is_first_use = True
        self._kept: tuple[_Stamp | None, sqlite3.Connection] | None = None  # For the next write.
        self._rebuilt: tuple[_Stamp | None, sqlite3.Connection] | None = None
        self._stand_in: tuple[_Stamp | None, StandIn] | None = None
        self.patience: float | None = None  # Seconds to wait for a lock, where no screen is up.
        self._refused: dict[str, float] = {}  # When a lock first blocked a "read" or a "write".

    @property
    def locked_for(self) -> float | None:
        """Seconds for which another program's lock has blocked us, or None if none does."""
        since = min(self._refused.copy().values(), default=None)
        return None if since is None else time.monotonic() - since

    @property
    def is_behind(self) -> bool:
        """Whether the last read may have missed something, because of a lock."""
        return self._stand_in is not None and self._stand_in[1].is_behind

    def read(self, work: Work[T], check_all: bool, waiting: list[Change]) -> T | None:
        """Run the query `work` and return its result, or None if nothing has been stored yet.

        If the file is locked, it reads an in-memory copy (a `StandIn`) with the `waiting` changes.
        """
        with self._lock:
            if self._stamp() is None and not self._has_copy():
                return None
            if self.patience or not (waiting and "write" in self._refused):
                try:
                    answer = self._read_file(work, check_all)
                    self._drop_stand_in()
                    return answer
                except LockedError:
                    if self.patience:
                        raise
            if self._stand_in is None or self._stand_in[0] != self._stamp():
                self._drop_stand_in()
                self._stand_in = self._stamp(), self._make_stand_in()
            return work(self._stand_in[1].after(waiting))

    def write(self, work: Work[T]) -> T:
        with self._lock:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._use(work, write=True)
            except _CannotWriteError as error:
                raise error.cause from None

    def disconnect(self) -> None:
        """Close the connection that writes share. Windows replaces no file that is open."""
        with self._lock:
            if self._kept:
                self._kept[1].close()
            self._kept = None

    def trust(self) -> None:
        """Take the file as it is now to be undamaged, until a query or a full check finds not."""
        self._sound = self._stamp()

    def postpone(self, waiting: list[Change]) -> bool:
        """If a lock keeps the `waiting` changes out, leave them in a file. Returns whether so."""
        with self._lock:
            if not (waiting and "write" in self._refused):
                return False
            self.patience = None
            with closing(self._make_stand_in()) as rehearsed:
                if statements := rehearsed.after(waiting).statements:
                    postponed.write(statements, self.path)
            return True

    def close(self) -> None:
        """Update the backup if it is out of date. On a full or read-only disk the old one stays."""
        with self._lock, suppress(OSError, sqlite3.Error, GridcadeError, _CannotWriteError):
            self.disconnect()
            self._drop_rebuilt()
            self._drop_stand_in()
            if self._is_copy_behind and "write" not in self._refused and (stamp := self._stamp()):
                # Skip the check of a large file that only this run has written since its last.
                check_all = stamp.size < _QUICK_TO_CHECK or stamp != self._sound
                self._use(lambda db: backup.renew_copy(db, self.path), False, check_all)
                self._is_copy_behind = False

    def _read_file(self, work: Work[T], check_all: bool = False) -> T:
        if self._rebuilt is None or self._rebuilt[0] != self._stamp():
            try:
                return self._use(work, write=False, check_all=check_all)
            except _CannotWriteError as error:
                self._drop_rebuilt()
                self._rebuilt = self._stamp(), self._rebuild_in_memory(error)
        return work(self._rebuilt[1])

    def _make_stand_in(self) -> StandIn:
        with suppress(LockedError):  # Most locks keep out only writers.
            return StandIn(self._read_file(sqlite3.Connection.serialize), self._versions)
        # Read past the lock, the file may be half written. The checksums of its rows would show it.
        stamp, data = self._stamp(), self.path.read_bytes()
        is_small, is_sound = len(data) < _QUICK_TO_CHECK, stamp == self._sound
        if data and stamp == self._stamp() and (is_sound or is_small):
            with suppress(DamagedError, sqlite3.Error):
                return StandIn(data, self._versions, check=not is_sound)
        return stand_in.from_copy(self.path, self._versions, check=is_small)

    def _use(self, work: Work[T], write: bool, check_all: bool = False) -> T:
        kind = "write" if write else "read"
        try:
            answer = self._use_with_repairs(work, write, check_all)
        except sqlite3.OperationalError as error:
            if inspection.error_code(error) != sqlite3.SQLITE_BUSY:
                self._refused.pop(kind, None)
                raise
            self._refused.setdefault(kind, time.monotonic())
            raise LockedError(error) from error
        for allowed in ("read", kind):
            self._refused.pop(allowed, None)
        return answer

    def _use_with_repairs(self, work: Work[T], write: bool, check_all: bool) -> T:
        for _ in range(_TRIES):
            before = self._stamp()
            with suppress(DamagedError):
                return self._attempt(work, write, check_all)
            self._repair(before)
        raise GridcadeError(tr("the database is damaged"), str(self.path))

    def _attempt(self, work: Work[T], write: bool, check_all: bool) -> T:
        try:
            return self._transact(work, write, self._needs_check() or check_all)
        except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
            if inspection.error_code(error) not in _TROUBLE_OUTSIDE_THE_FILE:
                # Damage can pass for other trouble, such as a broken constraint.
                self._transact(lambda db: None, write=False, check_all=True)
            raise

    def _needs_check(self) -> bool:
        """Whether to check the whole file. On first use, matching the backup is proof enough."""
        stamp = self._stamp()
        if self._sound is not None:
            # Another run is writing too. A large file cannot be checked after each of its moves.
            return stamp is None or (stamp != self._sound and stamp.size < _QUICK_TO_CHECK)
        if backup.matches_copy(self.path):
            self._sound = stamp
            return False
        self._is_copy_behind = True
        return True

    def _transact(self, work: Work[T], write: bool, check_all: bool) -> T:
        if check_all and self._stamp():
            inspection.check_header(self.path)
        kept = self._take_kept() if write else None
        db = kept or self._connect()
        with ExitStack() as cleanup:
            cleanup.callback(db.close)
            db.execute("BEGIN")
            version = self._inspect(db, check_all)
            if self._is_first_use and self._is_copy_behind:
                self._keep_fuller_copy(db)
            self._is_first_use = False
            if version < self._versions.latest:
                self._migrate(db)
            if not write:
                return work(db)
            with self._writing(db):
                if not kept:
                    checksums.follow_changes(db, self._versions.get(self._versions.latest).tables)
                answer = work(db)
            # Postponed changes attach their file, which must be let go.
            if all(row["name"] in ("main", "temp") for row in db.execute("PRAGMA database_list")):
                self._kept = self._stamp(), db
                cleanup.pop_all()
            return answer

    def _connect(self) -> sqlite3.Connection:
        wait = self.patience or (0 if self._refused else _BRIEF_WAIT)
        db = sqlite3.connect(self.path, timeout=wait, isolation_level=None, check_same_thread=False)
        db.row_factory = sqlite3.Row
        return db

    def _take_kept(self) -> sqlite3.Connection | None:
        """Return the last write's connection, unless the file or the wait for locks changed."""
        if self._kept and self._kept[0] == self._stamp() and not (self.patience or self._refused):
            db, self._kept = self._kept[1], None
            return db
        self.disconnect()
        return None

    def _inspect(self, db: sqlite3.Connection, check_all: bool) -> int:
        """Return the schema's version. Raises if the database is damaged or too new."""
        if inspection.is_newer(db, self._versions):
            raise inspection.NewerError(self.path)
        number = inspection.stated_version(db)
        if number == 0 and self._has_copy():  # It has been emptied or deleted.
            raise DamagedError
        if check_all or number != self._versions.latest:
            inspection.check(db, self._versions)
            self._sound = self._stamp()
        return number

    def _keep_fuller_copy(self, db: sqlite3.Connection) -> None:
        if aside := backup.keep_fuller_copy(db, self.path, self._versions):
            notice = tr("The database holds less than its last copy, which is kept as {aside}")
            self._tell(notice.format(aside=shown_path(aside)))

    def _migrate(self, db: sqlite3.Connection) -> None:
        try:
            with self._writing(db):
                # Asked again now that the lock is held, as another run may have got there first.
                self._versions.migrate(db, inspection.stated_version(db), self._versions.latest)
        except sqlite3.OperationalError as error:
            if inspection.error_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_ERROR):
                raise
            raise _CannotWriteError(error, is_damaged=False) from error
        db.execute("BEGIN")

    @contextmanager
    def _writing(self, db: sqlite3.Connection) -> Iterator[None]:
        db.rollback()
        db.execute("BEGIN IMMEDIATE")
        was_sound = self._stamp() == self._sound
        try:
            with db:
                yield
            self._is_copy_behind = True
        finally:
            if was_sound:
                self._sound = self._stamp()

    def _repair(self, damaged: _Stamp | None) -> None:
        from gridcade._store.recovery import repair  # Late, as it is seldom needed.

        self.disconnect()
        self._sound, self._is_first_use = None, False
        rebuilt = repair.rebuild(self.path, self._versions)
        with closing(rebuilt.db):
            if damaged and self._stamp() != damaged:  # Another run may just have repaired it.
                return
            try:
                aside = repair.install(rebuilt, self.path)
            except (OSError, sqlite3.OperationalError) as error:
                raise _CannotWriteError(error, is_damaged=True) from error
        if aside:
            self._is_copy_behind = True
            self._tell(repair.damage_notice(rebuilt, aside))

    def _rebuild_in_memory(self, error: _CannotWriteError) -> sqlite3.Connection:
        """Rebuild the database in memory, to read while the file cannot be repaired or migrated."""
        from gridcade._store.recovery import repair

        if error.is_damaged:
            self._tell(
                tr(
                    "The database is damaged, and cannot be repaired until it can be written: "
                    "{failure}",
                    failure=getattr(error.cause, "strerror", None) or error.cause,
                )
            )
        db = repair.rebuild(self.path, self._versions).db
        db.row_factory = sqlite3.Row
        return db

    def _drop_rebuilt(self) -> None:
        if self._rebuilt:
            self._rebuilt[1].close()
        self._rebuilt = None

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in[1].close()
        self._stand_in = None

    def _has_copy(self) -> bool:
        return backup.copy_of(self.path).is_file()

    def _stamp(self) -> _Stamp | None:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
