"""Progress in collections, folders of them, searching, bookmarks, and what Continue offers."""

import random
import shutil
import time
import zipfile
from pathlib import Path

import pytest

from gridcade._games.sokoban.library import level_browser, level_files, opening
from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.records import best_solutions
from gridcade._shell.home import HomeScreen
from gridcade._store import recent_files, saves
from gridcade._ui.screens.opening import open_dropped
from gridcade.sokoban._formats import reading
from tests.support.player import Player, snake
from tests.support.window import Window


def hall(length):
    """A level that is won by pushing right `length` times."""
    wall = "#" * (length + 4)
    return f"{wall}\n#@${' ' * (length - 1)}.#\n{wall}\nTitle: Hall {length}\n"


def halls(*lengths):
    return "\n".join(map(hall, lengths))


def opened(path, number=None):
    return Player(lambda context: open_levels(context, str(path), number))


def settled(player):
    while player.app.wait() is not None:
        time.sleep(0.002)
        player.move()
    return player


def listed(player):
    return {row.cells[0]: row.cells[1] for row in settled(player).app.frame().page.rows}


def title(player):
    return player.app.frame().page.title


def solve(command, write, *lengths):
    text = "\n".join(f"{hall(length)}\n{'R' * length}\n" for length in lengths)
    assert command("solutions", "import", write("solved.sok", text)).status == 0


def offered():
    save = saves.to_continue(Player(HomeScreen).store)
    return save and save.label


@pytest.fixture(params=["folder", "zip"])
def pack(request):
    Path("pack/screens").mkdir(parents=True)
    Path("pack/first.xsb").write_text(halls(1, 2))
    Path("pack/second.sok").write_text(f"Title: Long ones\nAuthor: Ada\n\n{halls(3, 4, 5)}")
    for length in (6, 7):
        Path(f"pack/screens/screen.{length}").write_text(hall(length))
    if request.param == "folder":
        return "pack"
    return Path(shutil.make_archive("pack", "zip", "pack")).name


@pytest.mark.parametrize("way", ["command", "drop", "picker"])
def test_a_folder_or_an_archive_is_a_list_of_its_collections(pack, way):
    if way == "picker":
        player = Player(Collections).click("Open a file")
        player.app.paste(pack)
    else:
        player = opened(pack) if way == "command" else Player(lambda c: open_dropped(c, pack))
    assert listed(player) == {"first": "0 of 2", "screens": "0 of 2", "Long ones": "0 of 3"}
    assert title(player.click("Long ones").press("right", "enter")).startswith("Level 2 of 3")


def test_a_number_counts_through_the_whole_as_the_listing_does(pack, command):
    assert "Hall 4" in command("levels", pack, "--json").out.splitlines()[5]
    assert title(opened(pack, 6)).startswith("Level 2 of 3: Hall 4")


def test_files_of_one_level_each_are_one_collection():
    with zipfile.ZipFile("screens.zip", "w") as archive:
        for length in (1, 2, 3):
            archive.writestr(f"screen.{length}", hall(length))
    assert title(opened("screens.zip")).startswith("Level 1 of 3")


def test_progress_counts_copies_and_imports_and_leaves_out_faulty_levels(pack, command, write):
    opened(pack).quit()
    opened(write("other.xsb", f"{hall(1)}\n#####\n#@$$.#\n#####\n")).press("right").quit()
    solve(command, write, 2, 5)
    rows = listed(Player(Collections))
    assert (rows["pack"], rows["other"]) == ("3 of 7", "1 of 2, finished")
    player = opened(pack)
    assert list(listed(player).values()) == ["2 of 2, finished", "0 of 2", "1 of 3"]
    assert "1 of 3 collections finished" in player.text


def test_only_the_collection_that_is_chosen_is_read(pack, monkeypatch):
    opened(pack).quit()
    Player(Collections).quit()
    read, real = [], reading._read
    monkeypatch.setattr(reading, "_read", lambda *a: read.append(a[1].member) or real(*a))
    player = settled(settled(Player(Collections)).click("pack  "))
    assert (len(listed(player)), read) == (3, [])
    assert "0 of 2 levels solved" in player.click("screens").text
    assert read == ["screens/screen.6", "screens/screen.7"]


def test_files_that_are_changed_large_or_from_an_older_version_are_counted(write, monkeypatch):
    opened(write("changed.xsb", halls(1, 2))).press("right").quit()
    write("changed.xsb", halls(3, 1, 2))
    monkeypatch.setattr(level_files, "_COUNTED_AT_ONCE", 3)
    player = opened(write("large.xsb", halls(1, 2, 3, 4)))
    old = Path(write("old.xsb", halls(1, 5))).absolute()
    recent_files.remember(player.store, recent_files.Opened(str(old), "old", 2))
    recent_files.remember(player.store, recent_files.Opened(f"{old}.gone", "gone", 9))
    player.quit()
    player = Player(Collections)
    assert "counting..." in player.text
    expected = {"changed": "1 of 3", "large": "1 of 4", "old": "1 of 2", "gone": "9 levels"}
    assert listed(player).items() >= expected.items()
    player.quit()
    assert Player(Collections).app.wait() is None


def test_a_folder_is_listed_when_nothing_can_be_stored(pack, home):
    home.write_text("not a folder")
    assert "0 of 3 levels solved" in opened(pack).click("Long ones").text


@pytest.mark.parametrize(
    ("query", "first", "opens"),
    [
        ("long", "Long ones", "Long ones"),
        ("ada", "Long ones", "Long ones"),
        ("hall 7", "Level 2 of 2: Hall 7", "Level 2 of 2"),
        ("long 2", "Level 2 of 3: Hall 4", "Level 2 of 3"),
        ("first push", "Level 1 of 140: First Push", "Level 1 of 140"),
        ("pack", "pack", "pack"),
    ],
)
def test_search_finds_collections_and_levels(pack, query, first, opens):
    opened(pack).quit()
    player = Player(Collections).press("/").type(query).press("enter")
    assert next(iter(listed(player))) == first
    assert title(player.press("enter")).startswith(opens)
    assert "Import solutions" in player.press("esc", "esc").text


def test_a_collection_reopens_at_the_level_that_was_last_open(pack, write):
    file = write("a.xsb", halls(8, 9, 10))
    opened(file).press("right", "n", "n").quit()
    assert title(opened(file)).startswith("Level 3 of 3")
    assert title(opened(write("a.xsb", halls(10, 8, 9)))).startswith("Level 1 of 3")
    player = opened(pack).click("Long ones").press("enter", "n", "esc")
    assert "▶2 Hall 4" in player.text
    player.quit()
    assert title(opened(pack).press("enter", "enter")).startswith("Level 2 of 3: Hall 4")


def test_continue_passes_over_solved_levels_and_finished_collections(pack, command, write):
    snake("wrap").hunt(1).quit()
    solve(command, write, 5)
    opened(pack, 6).press(*["right"] * 4).quit()
    assert offered() == "Long ones, Level 1 of 3: Hall 3"
    player = Player(HomeScreen).press("enter")
    assert title(player).startswith("Level 1 of 3")
    player.press("right").quit()
    solve(command, write, 3)
    assert offered().startswith("Wrap")


@pytest.mark.parametrize("seed", range(6))
def test_continue_opens_the_unsolved_level_that_it_names(seed, command, write):
    dice, lengths = random.Random(seed), [2, 3, 4, 5]
    files = write("a.xsb", halls(*lengths)), write("b.xsb", halls(*reversed(lengths)))
    opened(files[0]).press("right").quit()
    for _ in range(8):
        if dice.random() < 0.2:
            solve(command, write, dice.choice(lengths))
        else:
            keys = dice.choices(["right"] * 6 + ["n", "p", "r"], k=dice.randrange(7))
            opened(dice.choice(files), dice.randint(1, 4)).press(*keys).quit()
        label, player = offered(), Player(HomeScreen)
        solved = {each.kept.level for each in best_solutions.recent(player.store, -1)}
        assert (label is None) == (len(solved) == len(lengths))
        if label:
            assert player.press("enter").game.level not in solved
            assert title(player).startswith(label.partition(", ")[2])
        player.quit()


def test_a_large_grid_opens_before_it_is_counted(command, write, monkeypatch):
    for name in ("_INDEXED_AT_ONCE", "_COUNTED_AT_ONCE"):
        monkeypatch.setattr(level_browser, name, 2)
    solve(command, write, 1, 2, 5)
    file = write("a.xsb", halls(1, 2, 3, 4, 5, 1))
    player = Player(lambda context: opening.OpenedFile(context, str(file)).browse())
    assert "counting..." in player.text
    assert "4 of 6 levels solved" in settled(player).text
    assert "the same as level 6" in player.app.frame().page.note


def test_the_window_lists_and_opens_them(pack, command, write):
    solve(command, write, 1, 2, 3)
    window = Window(lambda context: open_levels(context, pack))
    rows = window.app.frame().page.rows
    assert [row.progress for row in rows] == [1, 0, 1 / 3]
    assert window.click(window.region(rows[2].id).center).app.frame().page.title == "Long ones"
