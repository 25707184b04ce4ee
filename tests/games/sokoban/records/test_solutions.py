"""Whose each solution is, in the store and on the way to and from files."""

import json

from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.records import best_solutions, snapshots
from gridcade._games.sokoban.records.snapshots import StoredMoves
from gridcade._shell.registry import new_context
from gridcade.sokoban import load_collection, parse_collection
from tests.support.player import Player, sokoban

BOARD = "######\n#    #\n#@$ .#\n######"
LEVEL = parse_collection(BOARD)[0]
LABEL = "Best Solution 2/2 (YASS 2.86 Optimizer)"
SOLVED = f"{BOARD}\n\n{LABEL}\nRR\nSolver: YASS\nDate: April 2007\nTime: 00:00:47\n"


def kept():
    return snapshots.of_level(new_context().store, LEVEL)


def credits_kept():
    return [(each.moves, each.maker, each.source) for each in kept()]


def win_by_hand(home, keys="wsdd"):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('name = "Me"')
    sokoban(BOARD).press(*keys).quit()


def test_an_import_never_hides_the_players_own(command, write, home):
    win_by_hand(home)
    command("solutions", "import", write("in.sok", SOLVED))
    assert credits_kept() == [("udRR", "Me", "played"), ("RR", "YASS", "imported")]
    assert "Best 2 moves, 2 pushes  Without help 4 moves, 2 pushes" in sokoban(BOARD).text
    assert "best: 2 moves, 2 pushes" in sokoban(BOARD).press("b").text
    rows = [json.loads(line) for line in command("scores", "--json").out.splitlines()]
    assert [(r["moves"], r["player"], r["source"]) for r in rows if r["best_by"] == "moves"] == [
        (2, "YASS", "imported"),
        (4, "Me", "played"),
    ]
    assert "YASS (imported)" in command("scores").out


def test_makers_dates_names_and_notes_survive_two_moves(
    command, write, home, tmp_path, monkeypatch
):
    win_by_hand(home)
    command("solutions", "import", write("in.sok", SOLVED))
    before = [(each.moves, each.maker, each.date, each.notes) for each in kept()]
    assert before[1] == ("RR", "YASS", "April 2007", "Time: 00:00:47")
    for name in ("second", "third"):
        file = tmp_path / f"{name}.sok"
        command("solutions", "export", file)
        assert "0 solutions were new" in command("solutions", "import", file).out
        monkeypatch.setenv("GRIDCADE_HOME", str(tmp_path / name))
        (tmp_path / name).mkdir()
        (tmp_path / name / "settings.toml").write_text('name = "Me"')
        assert "2 solutions were new" in command("solutions", "import", file).out
        assert [(each.moves, each.maker, each.date, each.notes) for each in kept()] == before
        assert kept()[1].name == LABEL


def test_the_same_moves_keep_both_credits(command, write, home, tmp_path):
    win_by_hand(home, "dd")
    for _ in range(2):
        command("solutions", "import", write("in.sok", SOLVED))
    assert credits_kept() == [("RR", "Me", "played"), ("RR", "YASS", "imported")]
    command("solutions", "export", tmp_path / "out.sok")
    assert load_collection(tmp_path / "out.sok")[0].snapshots[0].notes.startswith("Solver: Me")


def test_where_the_maker_comes_from(command, write):
    text = f"{BOARD}\nSolver: C\n\nRR\nAuthor: A\n\nudRR\nPlayer: B\n\nududRR\n"
    command("solutions", "import", write("in.sok", text))
    assert [each.maker for each in kept()] == ["A", "B", "C"]


def test_an_unknown_maker_is_never_the_player(command, write, tmp_path):
    file = write("in.sok", f"Collection: Set\n\n{BOARD}\nAuthor: Of the level\n\nSolution\nRR\n")
    command("solutions", "import", file)
    assert [(k.maker, k.date, k.origin) for k in kept()] == [(None, None, ("Set", str(file), 1))]
    assert json.loads(command("scores", "--json").out.splitlines()[0])["player"] == ""
    command("solutions", "export", tmp_path / "out.sok")
    assert load_collection(tmp_path / "out.sok")[0].snapshots[0].notes == ""


def test_help_goes_out_with_the_solution_beside_the_unassisted_best(command, home, tmp_path):
    win_by_hand(home)
    store = new_context().store
    best_solutions.offer(store, best_solutions.SokobanReplay(LEVEL, "RR", "Me", assisted=True))
    store.close()
    command("solutions", "export", tmp_path / "out.sok")
    out = load_collection(tmp_path / "out.sok")[0].snapshots
    assert [(each.moves, "Assisted" in each.notes) for each in out] == [
        ("udRR", False),
        ("RR", True),
    ]


def test_a_win_remembers_its_collection(write):
    file = write("set.sok", f"Collection: Set\n\n#####\n#@$.#\n#####\n\n{BOARD}\n")
    Player(lambda context: open_levels(context, str(file), 2)).press("d", "d").quit()
    assert [each.origin for each in kept()] == [("Set", str(file), 2)]


def test_snapshots_are_named_renamed_and_deleted_and_need_not_fit():
    store = new_context().store
    first = StoredMoves(LEVEL, "llll", snapshots.PLAYED, name="One", solved=False)
    snapshots.add(store, first, first, first._replace(name="Two"))
    one, two = snapshots.of_level(store, LEVEL)
    snapshots.rename(store, one, "Uno")
    snapshots.delete(store, two)
    assert [each.name for each in snapshots.of_level(store, LEVEL)] == ["Uno"]
    assert best_solutions.best_counts(store, [LEVEL]) == {}


def test_an_id_that_has_passed_to_another_row_deletes_nothing():
    """As when the row was listed from a stand-in, behind another program's lock."""
    store = new_context().store
    snapshots.add(store, StoredMoves(LEVEL, "RR", snapshots.PLAYED))
    (real,) = snapshots.of_level(store, LEVEL)
    snapshots.delete(store, real._replace(moves="udRR"))
    assert snapshots.of_level(store, LEVEL) == [real]
