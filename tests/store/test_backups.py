"""Making a backup in Settings, and restoring it there or on another computer."""

import json
import os
import zipfile

import pytest

from gridcade._core.errors import GridcadeError
from gridcade._games.snake.screens.chosen_rules import own_maps, remember_map
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._shell.registry import open_store
from gridcade._shell.settings import SettingsScreen
from gridcade._store import backup_file, recent_files, restoring, saves
from gridcade._ui.actions import Action
from gridcade._ui.screens.opening import open_dropped
from tests.support.databases import FIXTURES, NAME, ask, contents, flip_text, install, sql
from tests.support.player import Player, level_screen

LEVELS = "#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#######\n"


def back_up(folder, file):
    player = Player(SettingsScreen, folder=folder)
    player.app.click("backup")
    player.app.paste(str(file))
    assert player.app.frame().page.title == "Settings"
    player.quit()
    return file


def restore(folder, file):
    player = Player(SettingsScreen, folder=folder)
    player.app.click("restore")
    player.app.paste(str(file))
    if player.dialog == "Restore this backup?":
        player.app.click(Action.YES)
    player.quit()
    return player


def migrated(folder, version):
    install(folder, version)
    store = open_store(folder)
    store.check()
    store.close()
    return folder


def records(folder):
    """What the player would miss, without the numbers that each database gives its rows."""
    queries = (
        "SELECT id, key, updated, state, moves FROM saves",
        "SELECT game, score_table, score, player, moves FROM scores",
        "SELECT key, variant FROM score_tables",
        "SELECT level, solved, source, maker, name, board, moves FROM snapshots",
        "SELECT stage, stars FROM stars",
    )
    return {(query, row) for query in queries for row in ask(folder / NAME, query)}


def rewritten(file, changes):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_every_table_has_a_rule_for_merging(home):
    versions = open_store(home).versions
    assert {table.name for table in versions.get(versions.latest).tables} == set(restoring.RULES)


@pytest.mark.parametrize("version", [1, 2, 3, 7])
def test_an_old_database_is_migrated_and_added_to_what_is_there(tmp_path, version):
    theirs, ours = migrated(tmp_path / "a", version), tmp_path / "b"
    Player(level_screen("#####\n#@$.#\n#####"), folder=ours).press("right").quit()
    before = records(ours)
    assert before
    assert records(theirs).isdisjoint(before)
    restore(ours, FIXTURES / str(version) / NAME)
    assert records(ours) == before | records(theirs)
    whole = contents(ours / NAME)
    player = restore(ours, FIXTURES / str(version) / NAME)
    assert contents(ours / NAME) == whole
    player.store.check()
    assert (list(player.store.notices), player.store.lasting_notices) == (
        ["The backup is restored."],
        [],
    )


def test_the_most_stars_stay_whichever_side_has_them(tmp_path):
    for name, rows in (("a", [("one", 3), ("two", 1)]), ("b", [("one", 2), ("two", 2)])):
        store, query = open_store(tmp_path / name), "INSERT INTO stars (stage, stars) VALUES (?, ?)"
        store.write_now(lambda db, rows=rows, query=query: db.executemany(query, rows))
    restore(tmp_path / "b", back_up(tmp_path / "a", tmp_path / "backup.zip"))
    stars = ask(tmp_path / "b" / NAME, "SELECT stage, stars FROM stars ORDER BY stage")
    assert stars == [("one", 3), ("two", 2)]


def test_progress_files_and_settings_move_to_another_computer(tmp_path):
    old, new, levels, ground = (tmp_path / name for name in ("old", "new", "mine.sok", "map.txt"))
    levels.write_text(LEVELS)
    ground.write_text("....\n")
    player = Player(lambda context: open_levels(context, str(levels)), folder=old)
    player.press("right", "enter", "right")
    context = player.app.context
    remember_map(context, str(ground))
    context.settings.change("name", "Ada")
    context.settings.change("sound", False)
    context.settings.bind({Action.UP: ("up",)})
    player.quit()
    file = back_up(old, tmp_path / "backup.zip")
    levels.unlink()
    ground.unlink()
    (new / "files").mkdir(parents=True)
    (new / "files" / "mine.sok").write_text("Another file of that name")
    (new / "settings.toml").write_text('name = "Bo"\n')

    for _ in range(2):
        restore(new, file)

    assert sorted(each.name for each in (new / "files").iterdir()) == [
        *("map.txt", "mine-1.sok", "mine.sok")
    ]
    context = Player(SettingsScreen, folder=new).app.context
    store, settings, here = context.store, context.settings, str(new / "files" / "mine-1.sok")
    assert (settings.name, settings.sound, settings.keys[Action.UP]) == ("Bo", False, ("up",))
    assert [each.path for each in recent_files.recent(store, 9)] == [here]
    assert own_maps(context) == [str(new / "files" / "map.txt")]
    state, moves = saves.contents(store, saves.to_continue(store))
    assert (state["file"], moves) == (here, "r")
    assert ask(new / NAME, "SELECT moves FROM snapshots") == [("R",)]


def test_a_file_that_comes_home_in_a_backup_is_not_listed_twice(tmp_path):
    laptop, phone, levels = (tmp_path / name for name in ("laptop", "phone", "mine.sok"))
    levels.write_text(LEVELS)
    Player(lambda context: open_levels(context, str(levels)), folder=laptop).press("right").quit()
    there = back_up(laptop, tmp_path / "there.zip")
    levels.unlink()  # The phone cannot see the laptop's files.
    # The won level is not among the saved games that the player can find.
    said = "The backup is restored. New: 1 solution or snapshot, 1 recent file."
    assert list(restore(phone, there).store.notices) == [said]
    copy = phone / "files" / "mine.sok"
    Player(lambda context: open_levels(context, str(copy)), folder=phone).press("right").quit()
    back = back_up(phone, tmp_path / "back.zip")
    copy.rename(levels)

    restore(laptop, back)

    store = open_store(laptop)
    assert [each.path for each in recent_files.recent(store, 9)] == [str(levels)]
    state, moves = saves.contents(store, saves.to_continue(store))
    assert (state["file"], moves) == (str(levels), "r")
    assert not (laptop / "files").exists()


def test_a_folder_from_elsewhere_stays_out_and_that_is_said(tmp_path, home):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "a.sok").write_text(LEVELS)
    Player(lambda context: open_levels(context, str(tmp_path / "pack"))).quit()
    assert backup_file.write(open_store(home), "backup.zip") == 1
    assert not any("a.sok" in name for name in zipfile.ZipFile("backup.zip").namelist())


def test_a_backup_of_nothing_restores_when_dropped_and_no_file_is_overwritten(tmp_path, home):
    file = back_up(home, tmp_path / "backup.zip")
    player = Player(SettingsScreen)
    player.app.open(open_dropped(player.app.context, str(file)))
    player.app.click(Action.YES)
    assert list(player.store.notices) == ["The backup is restored."]
    player.app.click("backup")
    player.app.paste(str(file))
    assert "there already" in player.message


def with_database(change):
    def spoil(file):
        change(path := install(file.parent / "other", 7))
        rewritten(file, {NAME: path.read_bytes()})

    return spoil


def with_index(**fields):
    index = {"format": "gridcade-backup", "version": 1, "paths": {}} | fields
    return lambda file: rewritten(file, {"backup.json": json.dumps(index)})


TRIGGER = "CREATE TRIGGER t AFTER UPDATE ON saves BEGIN DELETE FROM scores; END"
BAD = [
    ("newer", with_index(version=2)),
    ("newer", with_database(lambda path: sql(path, "PRAGMA user_version = 200"))),
    ("not a gridcade backup", with_index(format="other")),
    ("not a gridcade backup", lambda file: file.write_text(LEVELS)),
    ("not a gridcade backup", lambda file: zipfile.ZipFile(file, "w").close()),
    ("not a gridcade backup", with_database(lambda path: sql(path, "PRAGMA application_id = 1"))),
    ("damaged", lambda file: file.write_bytes(file.read_bytes()[:-30])),
    ("damaged", with_database(lambda path: flip_text(path, b"game/snake/"))),
    ("damaged", with_database(lambda path: sql(path, TRIGGER))),
    ("damaged", with_index(paths=[])),
    ("damaged", lambda file: rewritten(file, {"replays/../../outside": b"x"})),
    ("at most 2 MB", lambda file: rewritten(file, {"replays/big": bytes(2_000_001)})),
    ("limit of 2 MB", lambda file: file.write_bytes(bytes(2_000_001))),
]


@pytest.mark.parametrize(("cause", "spoil"), BAD)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, home, monkeypatch, cause, spoil):
    spoil(file := back_up(migrated(tmp_path / "a", 3), tmp_path / "backup.zip"))
    monkeypatch.setattr(backup_file, "MAX_BYTES", 2_000_000)
    before = contents(migrated(home, 7) / NAME)
    assert cause in restore(home, file).message
    assert contents(home / NAME) == before


def test_a_flipped_bit_is_refused_or_harmless(tmp_path):
    file = back_up(migrated(tmp_path / "a", 7), tmp_path / "backup.zip")
    data, versions = file.read_bytes(), open_store(tmp_path / "b").versions
    whole, refused = list(backup_file.read(str(file), versions).db.iterdump()), 0
    for at in [*range(0, 80, 3), *range(len(data) - 260, len(data), 2)]:
        file.write_bytes(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :])
        try:
            assert list(backup_file.read(str(file), versions).db.iterdump()) == whole
        except GridcadeError:
            refused += 1
    assert refused > 30


def test_of_two_texts_of_a_lesson_the_newer_stays_and_the_other_is_kept(tmp_path):
    def fill(folder, files):
        for name, (text, time) in files.items():
            (path := folder / "lessons" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            os.utime(path, (time, time))

    old, new = tmp_path / "old", tmp_path / "new"
    fill(old, {"a.py": ("a there", 50), "b.py": ("b there", 50), "c.py": ("c there", 50)})
    fill(old, {"earlier/a-1.py": ("a at first", 10)})
    fill(new, {"a.py": ("a here", 40), "b.py": ("b here", 60)})
    file = back_up(old, tmp_path / "backup.zip")
    rewritten(file, {"lessons/lessons/mine/exercises.py": "A backup adds no lesson."})
    for _ in range(2):
        assert "Your newer code stays in b.py." in restore(new, file).store.notices[-1]
        found = (new / "lessons").rglob("*.py")
        assert {
            path.relative_to(new / "lessons").as_posix(): path.read_text() for path in found
        } == {
            "a.py": "a there",
            "b.py": "b here",
            "c.py": "c there",
            "earlier/a-1.py": "a at first",
            "earlier/a-2.py": "a here",
            "earlier/b-1.py": "b there",
        }
    assert (new / "lessons" / "a.py").stat().st_mtime == 50
