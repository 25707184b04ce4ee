"""A damaged database is set aside once, with a notice, and gives up what it still has."""

import json
import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.sokoban import snapshots
from gridcade._games.sokoban.screens.collections import Collections
from gridcade._shell.home import HomeScreen
from gridcade._shell.resuming import resume
from gridcade._shell.saved_games import SavedGames
from gridcade._shell.scores import ScoresScreen
from gridcade._shell.starting import new_context, open_store
from gridcade._store import pages, saves
from gridcade._terminal.display import Display
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from gridcade.snake import VARIANTS
from gridcade.sokoban import parse_collection
from tests.support.player import Player, level_screen, snake

FIXTURES = Path(__file__).parent / "fixtures"
NAME = "gridcade.sqlite3"
TABLES = ("saves", "score_tables", "scores", "snapshots", "files")
WHOLE = {"saves": 3, "score_tables": 4, "scores": 4, "snapshots": 4, "files": 1}
BOARD = "######\n#    #\n#@$ .#\n######"
PAGE = 4096
DATABASES = int(os.environ.get("GRIDCADE_FLIPS", "8"))


def install(home, version=3):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(FIXTURES / str(version) / NAME, home))


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def counts(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in TABLES}


def visit(first_screen, *keys):
    """Returns the notices that leaving the program would print."""
    context = new_context(lambda: 0.0)
    app, display = App(first_screen(context)), Display(Theme(ascii=False, colours=256))
    for key in ("", *keys):
        app.press(key)
        if app.running:
            display.draw(app.frame(), 80, 24)
    context.store.close()
    assert context.store.failure is None
    return "\n".join(context.store.lasting_notices)


def resumed(save):
    def first_screen(context):
        resume(context, save)
        return HomeScreen(context)

    return first_screen


def tour(command, folder):
    """Every command and screen that reads the store. Returns all that they told."""
    folder.mkdir()
    listed = command("scores", "--json")
    results = [listed, command("scores"), command("solutions", "export", folder / "out.sok")]
    for number, line in enumerate(listed.out.splitlines()):
        results.append(command("scores", "--export", json.loads(line)["id"], folder / str(number)))
    assert listed.status == 0, listed.err
    told = [result.err for result in results]
    told.append(visit(HomeScreen))
    told.append(visit(SavedGames))
    told.append(visit(Collections, "down", "down", "enter"))
    told.append(visit(ScoresScreen, "right", "enter", "esc", *["right"] * 3))
    told.append(visit(level_screen(index=1), "d", "n", "b"))
    told.append(visit(level_screen(), ";", "right"))
    store = open_store(Path(os.environ["GRIDCADE_HOME"]))
    told += [visit(resumed(save)) for save in saves.recent(store, 9)]
    return "\n".join([*told, *store.lasting_notices])


def assert_mended_once(command, home, tmp_path):
    damaged = (home / NAME).read_bytes()
    told = tour(command, tmp_path / "first")
    (aside,) = home.glob("damaged-*")
    assert str(aside) in told
    assert "damaged" not in tour(command, tmp_path / "second").replace(str(tmp_path), "")
    assert sorted(path.name for path in home.iterdir()) == [aside.name, NAME]
    return aside.read_bytes() == damaged


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_sound_database_is_not_taken_for_damaged(command, home, tmp_path, version):
    install(home, version)
    for name in VARIANTS:
        snake(name, rules={"edge": "wall"}).wait(60).quit()
    assert tour(command, tmp_path / "out").strip() == ""
    assert [path.name for path in home.iterdir()] == [NAME]


EDIT_SCHEMA = (
    "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '{}', '{}');"
    "PRAGMA writable_schema = RESET;"
)
NULL_TITLE = (
    EDIT_SCHEMA.format("title TEXT NOT NULL", "title TEXT /**/")
    + "UPDATE snapshots SET title = NULL;"
    + EDIT_SCHEMA.format("title TEXT /**/", "title TEXT NOT NULL")
)


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("UPDATE saves SET label = CAST(x'ff41' AS TEXT)", {}),
        ("UPDATE saves SET updated = 'noon'", {}),
        ("UPDATE saves SET state = '{' WHERE key = 'snake:wrap'", {"saves": 2}),
        ("UPDATE saves SET state = '[]' WHERE key = 'snake:wrap'", {"saves": 2}),
        ("UPDATE saves SET moves = 'RRRRRRRR' WHERE moves = 'R!ur'", {}),
        ("UPDATE saves SET state = replace(state, '@', '#') WHERE moves = 'R!ur'", {"saves": 2}),
        ("UPDATE score_tables SET variant = 'x'", {}),
        ("UPDATE scores SET seed = 'x' WHERE id = 1", {"scores": 3}),
        ("UPDATE scores SET moves = 'uu' WHERE id = 1", {"scores": 3}),
        ("UPDATE scores SET player = x'00'", {}),
        ("UPDATE snapshots SET move_count = 'many'", {}),
        ("UPDATE snapshots SET moves = replace(moves, 'l', 'd') WHERE id = 2", {}),
        ("UPDATE snapshots SET board = '' WHERE id = 2", {"snapshots": 3}),
        ("UPDATE files SET path = 7", {"files": 0}),
        (NULL_TITLE, {}),
        (EDIT_SCHEMA.format("label TEXT", "lbbel TEXT"), {}),
        (EDIT_SCHEMA.format("CREATE TABLE", "CREATE TBBLE"), {}),
        (EDIT_SCHEMA.format("label TEXT", "lbbel TEXT") + "PRAGMA user_version = 7", {}),
        ("DROP TABLE files", {"files": 0}),
        ("PRAGMA application_id = 5", {}),
        *((f"PRAGMA user_version = {n}", {}) for n in (0, 1, 2, 7, 67, 3 + 2**24, -5)),
    ],
)
def test_each_kind_of_bad_row_or_schema(command, home, tmp_path, script, lost):
    sql(install(home), script)
    assert_mended_once(command, home, tmp_path)
    after = counts(home / NAME)
    # The tour plays a level, which has a save by then whatever was lost.
    assert after.pop("saves") >= (WHOLE | lost)["saves"]
    assert after.items() <= (WHOLE | lost).items()


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    ("start", "junk"), [(0, b"\0" * PAGE), (0, b"X"), (16, b"\x11"), (47, b"\x44"), (100, b"\xff")]
)
def test_a_bad_header_or_schema_page_costs_no_row(command, home, version, start, junk):
    path = install(home, version)
    data = bytearray(path.read_bytes())
    data[start : start + len(junk)] = junk
    path.write_bytes(data)
    result = command("scores")
    (aside,) = home.glob("damaged-*")
    assert (result.status, str(aside) in result.err, aside.read_bytes()) == (0, True, data)
    assert counts(path) == WHOLE | ({"snapshots": 1} if version == 2 else {})


def test_an_index_that_has_lost_its_rows_is_found(command, home, tmp_path):
    path = install(home)
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'scores_by_rank'"
        start = (db.execute(query).fetchone()[0] - 1) * PAGE
    data = bytearray(path.read_bytes())
    data[start + 4] = 0  # Its count of cells.
    path.write_bytes(data)
    assert assert_mended_once(command, home, tmp_path)
    assert counts(path) == WHOLE


def test_a_bad_page_costs_only_its_own_rows(command, home, write):
    path, level = install(home), parse_collection(BOARD)[0]
    store = open_store(home)
    snapshots.add(
        store, *(snapshots.StoredMoves(level, "ud" * n + "RR", "played") for n in range(300))
    )
    store.close()
    data = bytearray(path.read_bytes())
    start = data.index(b"#" + b"ud" * 150 + b"RR") // PAGE * PAGE
    on_page = int.from_bytes(data[start + 3 : start + 5])
    data[start : start + PAGE] = b"\xff" * PAGE
    path.write_bytes(data)
    result = command("solutions", "import", write("in.sok", f"{BOARD}\n\nRR\nSolver: X\n"))
    assert (result.status, "damaged" in result.err) == (0, True)
    assert counts(path) == WHOLE | {"snapshots": 4 + 300 - on_page + 1}


def test_pages_give_what_sqlite_does_and_nothing_that_was_deleted(tmp_path):
    dice, path = random.Random(1), tmp_path / "any.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA secure_delete = OFF; CREATE TABLE t (a, b, c, d, e)")
        for n in range(400):
            text = "ż" * dice.choice([0, 9, 2020 + n // 10, dice.randrange(9000)])
            row = dice.randrange(-(2**63), 2**63) >> n % 64, dice.random(), text, b"\0\xff", None
            db.execute("INSERT INTO t VALUES (?, ?, ?, ?, ?)", row)
        db.execute("DELETE FROM t WHERE rowid BETWEEN 100 AND 300")
        db.commit()
        expected = [(id, values) for id, *values in db.execute("SELECT rowid, * FROM t")]
    assert sorted(pages.records(path.read_bytes())) == expected


def test_a_newer_schema_is_untouched_even_one_bit_away(command, home):
    path = install(home)
    sql(path, "CREATE TABLE more (x); PRAGMA user_version = 7")
    before = path.read_bytes()
    assert "newer gridcade" in command("scores").err
    assert [each.read_bytes() for each in home.iterdir()] == [before]


def test_a_file_that_cannot_be_replaced_stays_as_it_is(command, home, monkeypatch):
    path = install(home)
    sql(path, "PRAGMA application_id = 5")
    before = path.read_bytes()

    def refuse(self, target):
        raise PermissionError(13, "It is open in another program")

    monkeypatch.setattr(Path, "replace", refuse)
    result = command("scores")
    assert (result.status, "open in another" in result.err) == (2, True)
    assert [each.read_bytes() for each in home.iterdir()] == [before]


@pytest.fixture
def filled(home, tmp_path):
    """Each released schema, the latest with an unsaved drawing too."""
    install(home)
    Player(lambda context: open_editor(context, str(tmp_path / "new.sok"))).press("enter").quit()
    return [(FIXTURES / "2" / NAME).read_bytes(), *[(home / NAME).read_bytes()] * 2]


def test_flipped_bits(command, home, tmp_path, filled):
    first = int(os.environ.get("GRIDCADE_FLIPS_FROM", "0"))
    for seed in range(first, first + DATABASES):
        dice = random.Random(seed)
        data = bytearray(dice.choice(filled))
        # Most of the file is empty, so the flips aim at its headers and its contents.
        used = [at for at, byte in enumerate(data) if byte or at < 100 or at % PAGE < 12]
        for _ in range(dice.choice([1, 3, 3, 20])):
            at = dice.randrange(100) if dice.random() < 0.05 else dice.choice(used)
            data[at] ^= 1 << dice.randrange(8)
        shutil.rmtree(home)
        home.mkdir()
        (home / NAME).write_bytes(data)
        try:
            check_recovery(command, home, tmp_path)
        except Exception as error:
            error.add_note(f"GRIDCADE_FLIPS_FROM={seed} GRIDCADE_FLIPS=1")
            raise


def check_recovery(command, home, tmp_path):
    if "newer gridcade" in command("scores").err:
        # Several flips in the version cannot be told from a newer one.
        assert not list(home.glob("damaged-*"))
        return
    already = set(home.glob("damaged-*"))
    told = tour(command, tmp_path / "first")
    aside = set(home.glob("damaged-*"))
    assert all(str(path) in told for path in aside - already)
    assert "could not be saved" not in told
    shutil.rmtree(tmp_path / "first")
    if aside:
        tour(command, tmp_path / "second")
        shutil.rmtree(tmp_path / "second")
        assert set(home.glob("damaged-*")) == aside
    assert sum(counts(home / NAME).values()) > 0
