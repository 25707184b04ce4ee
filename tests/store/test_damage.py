"""Each kind of damage: what comes back, what stays deleted, and what the player is told."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.sokoban.spec import SokobanSpec
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import open_store
from gridcade._store import database, recent_files, saves, schema
from gridcade._store.recovery import checksums
from gridcade.snake import VARIANTS
from tests.support.databases import (
    COPY,
    NAME,
    PAGE,
    ask,
    contents,
    damaged_files,
    flip,
    flip_text,
    install,
    overwrite,
    root_page,
    sql,
)
from tests.support.player import Player, snake, sokoban

BOARD = "######\n#    #\n#@$ .#\n######"
LATEST = len(schema.MIGRATIONS)
EDIT_SCHEMA = (
    "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '{}', '{}');"
)


@pytest.fixture
def path(home, command):
    """A database of the latest version, with its copy."""
    path = install(home)
    command("scores")
    return path


@pytest.fixture(params=["small", "large"])
def either_size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(database, "_QUICK_TO_CHECK", 0)


def killed_after(statement):
    """A run that writes, and never gets to renew the copy."""
    open_store().write_now(lambda db: db.execute(statement))


def add_file(name):
    killed_after(
        f"INSERT INTO files (path, title, levels, opened) VALUES (x'{name.encode().hex()}',"
        f" 'Title of {name}', 1, 1)"
    )


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_sound_database_is_not_taken_for_damaged(command, home, version):
    sql(install(home, version), "CREATE INDEX mine ON scores (player); ANALYZE")
    for name in VARIANTS:
        snake(name, rules={"edge": "wall"}).wait(60).quit()
    assert command("scores").err == ""
    assert {path.name for path in home.iterdir()} == {NAME, COPY}
    assert contents(home / NAME) == contents(home / COPY)


def test_the_checksum_is_the_one_that_stored_rows_have():
    assert checksums.checksum(1, "Wąż 蛇", None, 0.1, b"\xff") == 824280247


@pytest.mark.parametrize("has_copy", [True, False])
@pytest.mark.parametrize(
    "script",
    [
        "UPDATE inventory SET checksum = 1 WHERE row = 1",
        "DELETE FROM inventory",
        "DROP TABLE inventory",
        "DROP INDEX scores_by_rank",
        EDIT_SCHEMA.format("label TEXT", "lbbel TEXT"),
        EDIT_SCHEMA.format("CREATE TABLE", "CREATE TBBLE"),
        "PRAGMA application_id = 5",
        *(f"PRAGMA user_version = {n}" for n in (0, 1, 3, -5)),
        *(f"PRAGMA user_version = {LATEST ^ 1 << bit}" for bit in (0, 1, 2, 3, 6, 24)),
    ],
)
def test_damage_outside_the_rows_costs_none(command, home, path, script, has_copy):
    stored = contents(path)
    sql(path, script)
    if not has_copy:
        (home / COPY).unlink()
    assert "Nothing was lost" in command("scores").err
    assert contents(path) == stored


@pytest.mark.usefixtures("either_size")
@pytest.mark.parametrize(
    "script",
    [
        "UPDATE saves SET label = CAST(x'ff41' AS TEXT)",
        "UPDATE saves SET updated = 'noon'",
        "UPDATE scores SET score = score + 1",
        "UPDATE scores SET checksum = checksum + 1",
        "UPDATE snapshots SET board = replace(board, '@', 'A')",
        "UPDATE snapshots SET id = id + 100",
        "DELETE FROM score_tables",
        "DROP TABLE files",
    ],
)
def test_a_damaged_row_comes_back_from_the_copy(home, path, script):
    stored = contents(path)
    sql(path, script)
    bad, player = path.read_bytes(), Player(HomeScreen)
    assert "Nothing was lost" in player.wait(0).app.frame().notice
    assert (contents(path), [each.read_bytes() for each in damaged_files(home)]) == (stored, [bad])


@pytest.mark.usefixtures("either_size")
def test_an_index_that_has_lost_its_rows_is_found_before_it_is_asked(path):
    expected = saves.recent(open_store(), 9)
    overwrite(path, root_page(path, "saves_by_time") + 4, b"\0")  # Its count of cells.
    assert saves.recent(open_store(), 9) == expected != []


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
        *(lambda path, size=size: os.truncate(path, size) for size in (1, 50, 5000, 10 * PAGE)),
    ],
)
def test_a_file_that_is_gone_zeroed_or_cut_short_comes_back_whole(command, path, damage):
    stored, listed = contents(path), command("scores").out
    damage(path)
    result = command("scores")
    assert (result.out, "saved later may be lost" in result.err) == (listed, True)
    assert contents(path) == stored


@pytest.mark.parametrize("damage", [Path.unlink, lambda copy: flip_text(copy, b"Half way")])
def test_a_damaged_copy_is_renewed_in_silence(command, home, path, damage):
    damage(home / COPY)
    assert command("scores").err == ""
    assert contents(home / COPY) == contents(path)


def test_the_first_page_of_the_copy_leads_to_work_that_is_newer(command, path):
    add_file("later")
    stored = contents(path)
    overwrite(path, 0, bytes(PAGE))
    assert "Nothing was lost" in command("scores").err
    assert contents(path) == stored


def test_each_file_makes_up_for_the_others_damage(command, home, path):
    stored = contents(path)
    flip_text(path, b"Half way")
    flip_text(home / COPY, b"Backwards")
    flip(home / COPY, 0)
    assert "Nothing was lost" in command("scores").err
    assert contents(path) == stored


def test_work_since_the_copy_stays_done(command, path):
    killed_after("DELETE FROM snapshots WHERE name = 'Backwards'")
    killed_after("UPDATE scores SET player = 'Renamed'")
    killed_after(
        "REPLACE INTO files (path, title, levels, opened) SELECT path, 'New', 1, 1 FROM files"
    )
    add_file("later")
    stored = contents(path)
    flip_text(path, b"Half way")
    assert "Nothing was lost" in command("scores").err
    assert contents(path) == stored


def test_what_neither_file_has_is_counted_and_brings_back_no_deleted_row(command, path):
    add_file("one")
    add_file("two")
    killed_after("DELETE FROM files WHERE title = 'Mine'")
    flip_text(path, b"Title of one")
    assert "were lost: 1 recent file." in command("scores").err
    assert [file.path for file in recent_files.recent(open_store(), 9)] == ["two"]


def test_a_save_whose_latest_moves_are_lost_goes_back_to_those_in_the_copy(path):
    sokoban(BOARD).press("w").quit()
    killed = sokoban(BOARD).press(*"dada")
    killed.app.close()
    killed.store.writer.flush(timeout=10)
    flip_text(path, b"urlrl")
    player = sokoban(BOARD)
    assert (player.game.lurd, "1 saved game." in player.wait(0).app.frame().notice) == ("u", True)


@pytest.mark.usefixtures("either_size")
@pytest.mark.parametrize("change", ["UPDATE snapshots SET notes = 'x'", "DELETE FROM files"])
def test_damage_during_a_run_never_reaches_the_copy(home, path, change):
    store = open_store()
    saves.recent(store, 1)
    flip_text(path, b"Half way")
    store.write_now(lambda db: db.execute(change))
    store.close()
    assert ("Half way",) in ask(home / COPY, "SELECT name FROM snapshots")
    assert contents(path) == contents(home / COPY)
    assert "Nothing was lost" in store.lasting_notices[0]


def test_a_copy_of_an_older_version_is_migrated_too(command, home, path):
    stored = contents(path)
    install(home / "old").replace(home / COPY)
    flip_text(path, b"Half way")
    assert "Nothing was lost" in command("scores").err
    assert contents(path) == stored


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(
    "damage",
    [
        *(lambda path, at=at: flip(path, at, 6) for at in (0, 16, 18, 20, 28, 47, 63, 68)),
        lambda path: sql(path, EDIT_SCHEMA.format("CREATE TABLE", "CREATE TBBLE")),
        lambda path: sql(path, "PRAGMA user_version = 0"),
        lambda path: overwrite(path, root_page(path, "scores_by_rank"), bytes(PAGE)),
        lambda path: sql(path, "UPDATE saves SET label = CAST(label AS BLOB)"),
    ],
)
def test_an_old_database_with_no_copy_gives_up_every_row(command, home, version, damage):
    path = install(home, version)
    command("scores")
    stored = contents(path)
    (home / COPY).unlink()
    damage(install(home, version))
    assert "has been repaired" in command("scores").err
    assert contents(path) == stored


@pytest.mark.parametrize("version", [3, LATEST])
def test_with_no_copy_a_bad_page_costs_only_its_own_rows(command, home, version):
    path = install(home)
    sql(
        path,
        """WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 900)
        INSERT INTO files SELECT CAST('/' || n AS BLOB), 'Title ' || n || '.', 1, 1 FROM numbers""",
    )
    if version == LATEST:
        open_store().check()
    data = path.read_bytes()
    starts = [data.index(title) // PAGE * PAGE for title in (b"Title 300.", b"Title 700.")]
    on_pages = sum(int.from_bytes(data[start + 3 : start + 5]) for start in starts)
    for start in starts:
        overwrite(path, start, b"\xff" * PAGE)
    told = command("scores").err
    assert (f"{on_pages} recent files" if version == LATEST else "There was no copy") in told
    assert len(contents(path)["files"]) == 901 - on_pages


@pytest.mark.parametrize("name", ["Half way", "Solution 28/12 (YASS)"])
def test_a_board_damaged_before_the_upgrade_costs_only_its_row(command, home, tmp_path, name):
    sql(
        install(home),
        f"UPDATE snapshots SET board = replace(board, '@', 'A') WHERE name = '{name}'",
    )
    listed = command("solutions", "list")
    assert (listed.status, len(listed.out.splitlines()), name in listed.out) == (0, 3, False)
    assert command("solutions", "export", tmp_path / "all.sok", "--all").status == 0


@pytest.mark.parametrize("change", ["seed = 'x'", "moves = '?'", "outcome = 'crashee'"])
def test_a_score_that_makes_no_sense_is_left_out_alone(command, home, change):
    sql(install(home), f"UPDATE scores SET {change} WHERE id = 1")
    listed = command("scores").out
    assert [f"snake-{n}" in listed for n in (1, 2, 3, 4)] == [False, True, True, True]


def test_a_row_whose_key_is_null_breaks_no_list(command, home):
    sql(install(home), "UPDATE score_tables SET key = NULL WHERE rowid = 1")
    result = command("scores")
    assert (result.status, result.out.count("snake-")) == (0, 3)


def test_a_game_of_snake_that_goes_on_past_its_end_is_refused():
    snake("arcade").hunt(1).quit()
    killed_after(f"UPDATE saves SET moves = '{'u' * 99}'")
    assert Player(HomeScreen).press("enter").dialog == "Cannot continue this game"


def test_a_drawing_that_makes_no_sense_does_not_keep_its_file_from_the_editor(write):
    file = str(write("mine.sok", BOARD))
    Player(lambda context: open_editor(context, file)).press("enter").quit()
    killed_after("""UPDATE saves SET state = replace(state, '"rows"', '"rowr"')""")
    player = Player(lambda context: open_editor(context, file))
    assert "unsaved work is damaged" in player.wait(0).app.frame().notice


def test_a_later_migration_gets_checksums_and_may_call_a_game(command, home, path, monkeypatch):
    steps = [
        "CREATE TABLE notes (text TEXT)",
        "INSERT INTO notes (text) VALUES ('First note')",
        "ALTER TABLE scores ADD COLUMN share REAL",
        "UPDATE scores SET share = share_of(id - 1)",
    ]
    lent = {**SokobanSpec().sql_functions(), "share_of": lambda number: 6 / number}
    monkeypatch.setattr(SokobanSpec, "sql_functions", lambda self: lent)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, steps])
    killed_after("INSERT INTO notes (text) VALUES ('Second note')")
    assert command("scores").err == ""
    assert ask(path, "SELECT share FROM scores ORDER BY id") == [(None,), (6,), (3,), (2,)]
    stored = contents(path)
    sql(path, "UPDATE notes SET text = ''; UPDATE scores SET share = 0")
    assert "Nothing was lost" in command("scores").err
    assert contents(path) == stored


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_newer_database_is_untouched_even_one_bit_away(command, home, path, is_damaged):
    for each in (path, home / COPY):
        sql(each, f"DROP VIEW version; PRAGMA user_version = {LATEST | 64}")
    if is_damaged:
        flip(path, 0)
    before = {each: each.read_bytes() for each in home.iterdir()}
    assert "newer gridcade" in command("scores").err
    assert {each: each.read_bytes() for each in home.iterdir()} == before


def test_a_file_that_cannot_be_replaced_is_read_and_later_repaired(command, home, path):
    def refuse(self, target):
        raise PermissionError(13, "It is open in another program")

    listed = command("scores").out
    flip_text(path, b"Far One")
    before = path.read_bytes(), (home / COPY).read_bytes()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        result = command("scores")
    assert (result.status, result.out, "open in another" in result.err) == (0, listed, True)
    assert (path.read_bytes(), (home / COPY).read_bytes()) == before
    assert not [*damaged_files(home), *home.glob("*.new")]
    assert "Nothing was lost" in command("scores").err


def test_an_old_database_that_cannot_be_written_is_still_read(command, home, monkeypatch):
    path, connect = install(home), sqlite3.connect
    before = path.read_bytes()

    def read_only(file, **options):
        return connect(file if file == ":memory:" else f"file:{file}?mode=ro", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    result = command("scores")
    assert (result.status, result.err, "sokoban-1" in result.out) == (0, "", True)
    assert [each.read_bytes() for each in home.iterdir()] == [before]


def program(*code):
    script = "\n".join([*code, "import gridcade._cli; gridcade._cli.main()"])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "-B", "-c", script, "scores", "--json"], **pipes)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on the size of files.")
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_full_disk_spoils_neither_file(command, home, path, is_damaged):
    listed = command("scores", "--json").out
    add_file("later")
    if is_damaged:
        flip_text(path, b"Far One")
    before = path.read_bytes(), (home / COPY).read_bytes()
    run = program("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))")
    out, err = run.communicate()
    assert (run.returncode, out, "cannot be repaired" in err) == (0, listed, is_damaged)
    assert (path.read_bytes(), (home / COPY).read_bytes()) == before
    assert not [*damaged_files(home), *home.glob("*.new")]


def test_runs_that_meet_damage_together_repair_it_once(command, home, path):
    stored, listed = contents(path), command("scores", "--json").out
    flip_text(path, b"Far One")
    results = [run.communicate() for run in [program() for _ in range(4)]]
    assert [out for out, _ in results] == [listed] * 4
    assert [bool(err) for _, err in results].count(True) == len(damaged_files(home)) == 1
    assert contents(path) == contents(home / COPY) == stored


# The program dies just before the step with this number, of those that touch the player's folder.
KILL = """
import os, sys
steps = iter(range({step}, -1, -1))
def audit(event, arguments):
    if event in ("open", "sqlite3.connect", "os.rename", "os.remove", "os.chmod"):
        if str(arguments[0]).startswith(os.environ["GRIDCADE_HOME"]) and not next(steps):
            os._exit(9)
sys.addaudithook(audit)
"""


@pytest.mark.long
def test_a_kill_at_each_step_of_a_repair_and_of_the_copy_loses_nothing(command, home, path):
    add_file("later")
    stored, copy = contents(path), (home / COPY).read_bytes()
    flip_text(path, b"Half way")
    bad = path.read_bytes()
    for step in range(200):
        path.write_bytes(bad)
        (home / COPY).write_bytes(copy)
        run = program(KILL.format(step=step))
        run.communicate()
        assert command("scores").status == 0
        assert contents(path) == contents(home / COPY) == stored, step
        assert bad in [aside.read_bytes() for aside in damaged_files(home)]
        assert not list(home.glob("*.new"))
        for aside in damaged_files(home):
            aside.unlink()
        if run.returncode == 0:
            break
    assert 20 < step < 199


def test_the_copy_of_a_database_that_a_smaller_one_has_replaced_is_kept(command, home, path):
    stored = contents(path)
    path.write_bytes((Path(__file__).parent / "fixtures/1/gridcade.sqlite3").read_bytes())
    assert "holds less than its last copy" in command("scores").err
    assert contents(next(home.glob("earlier-*"))) == stored
    assert command("scores").err == ""


def test_a_missing_database_is_called_so_and_damage_to_its_copy_is_told(command, home, path):
    path.unlink()
    flip_text(home / COPY, b"Half way")
    told = command("scores").err
    assert ("was missing" in told, "copy was damaged too" in told) == (True, True)
    assert not list(home.glob("damaged-*"))
