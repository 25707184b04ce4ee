"""Whatever rewrites a file keeps all that it held, or refuses."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridcade import GridcadeError
from gridcade._core.writing import rewrite_file
from gridcade.sokoban import Collection, Level, load_collection, save_collection, solve
from gridcade.sokoban._facade import LevelFile, read_collection
from tests.editor.test_editor import editor
from tests.sokoban.test_faults import FAULTS, HABITS, NAMES, A, B, C, written
from tests.support import fence
from tests.support.puzzles import hard_level

FILES = Path(__file__).parents[3] / "shared/sokoban/files"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals or modes")
SOLVE = ["solve", "a.sok", "-o", "a.sok", "--force", "--jobs", "1"]
OPTIMIZE = ["optimize", *SOLVE[1:]]
CONVERT = ["convert", "a.sok", "a.sok", "--force"]


def has_all_lines(new, old):
    """In their order."""
    lines = iter(new.splitlines())
    return all(line in lines for line in old.splitlines())


def facts(file):
    levels = read_collection(file)
    return [
        (level.rows, level.title, level.author, level.notes, level.error is None)
        for level in levels
    ]


@pytest.mark.parametrize("name", ["badrle.sok", "comments.sok"])
@pytest.mark.parametrize("words", [SOLVE, CONVERT, ["convert", "a.sok", "b.sok"]])
def test_bad_levels_and_comments_are_kept(command, write, name, words):
    file = write("a.sok", old := (FAULTS / name).read_bytes())
    before = facts(file)
    assert command(*words).status == 0
    out = Path("b.sok" if "b.sok" in words else "a.sok")
    assert facts(out) == before
    assert all(line in out.read_bytes() for line in re.findall(rb"::.*|6#\|#@2.*", old))


BOARD = st.sampled_from(
    [A, B, C, "6#|#@-$.#|6#", "6#|#@2(-$.#|6#", "####\n#$.#\n####", "#####\n#@$?#\n#####"]
)
TITLE = st.sampled_from(
    [
        "",
        "Alder\n\n",
        "; 12\n",
        "Part 2: Zoë\n\n",
        "'Dull'\n",
        "#7 (2)\n\n",
        "*** 1 ***\n",
        "Alder\n===\n",
    ]
)
TEXT = st.sampled_from(
    [
        *("", "", ":: mine", "::", "; a remark", "Author: Ann", "Author: Bo", "Title: Birch"),
        *("free text", "ID: 7", "Comment: open", "Comment:\n#@$.#\n\nrR\nComment-End:", "-----"),
        *("Solution: rRR", "Solution\nrlrRR", "\nSaveGame\nr*R", "\n2(rl)\nrrU", "Solution: 2-1d"),
        *("Solution (Moves: 2): lL", "[r]L", "Date: 2001-02-03", "// x", "Game: Hexoban", "3(r"),
        *("Best (3/2) = rRR", 'Moves: "r,r,U" (3)', "Mood: dull"),
    ]
)
LINES = st.lists(TEXT, max_size=4).map(lambda lines: "".join(f"{line}\n" for line in lines))
LEVEL = st.builds("\n{}{}\n{}".format, TITLE, BOARD, LINES)
SOK = st.builds(
    lambda top, levels: top + "".join(levels), LINES, st.lists(LEVEL, min_size=1, max_size=4)
)


@settings(
    max_examples=int(os.environ.get("GRIDCADE_FUZZ", 75)),
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(SOK, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "cp1252", "utf-16"]))
def test_any_sok_file_survives_each_rewriting_command(command, write, text, ending, encoding):
    data = text.replace("\n", ending).encode(encoding)
    file = write("a.sok", data)
    before, stored = facts(file), [len(level.snapshots) for level in read_collection(file)]
    # Keys change their case and place, and counts are spelt out.
    words = set(re.findall(r"Ann|Bo|Birch|Alder|Dull|free text|remark|open|2001|:: mine", text))
    for words_of_command in (SOLVE, OPTIMIZE, CONVERT, None):
        write("a.sok", data)
        if words_of_command:
            run = command(*words_of_command)
            assert run.status == 0 or "has no solution for" in run.err, run.err
            assert facts(file) == before
        else:
            player = editor(file).press("i", "ctrl-s")
            player.press("esc") if player.dialog else player.press("i", "ctrl-s")
            assert [each[1:] for each in facts(file)] == [each[1:] for each in before]
            player.press("u", "u").quit()
        after = read_collection(file)
        assert all(len(level.snapshots) >= n for level, n in zip(after, stored, strict=True))
        assert all(word.encode() in file.read_bytes().replace(b"\0", b"") for word in words)
        if words_of_command is SOLVE:
            assert all(level.solutions for level in after if not level.error)


@pytest.mark.parametrize(
    "text",
    [
        f"rR\nID: 7\n\nAlder\n\n{A}\n\nBirch\n{B}\n",
        f"{A}\nrRR\nSolution: lL\nID: 7\n{B}\nTitle: Birch\n",
        f"{A}\nSolution: rRR\n[r]L\n",
    ],
)
def test_odd_notes_survive_converting(command, write, text):
    before = facts(file := write("a.sok", text))
    assert (command(*CONVERT).status, facts(file)) == (0, before)


def test_a_solution_does_not_go_to_a_faulty_twin(command, write):
    file = write("a.sok", f"{A}\nGame: Hexoban\n\n{A}\n")
    command(*SOLVE)
    assert [len(level.snapshots) for level in load_collection(file)] == [0, 1]


@pytest.mark.parametrize("habit", [habit for habit in HABITS if "<" not in habit])
def test_solving_in_place_only_adds_lines(command, write, habit):
    file = write("a.sok", old := written(habit).replace("\n", "\r\n").encode())
    command(*SOLVE)
    assert [(level.title, len(level.solutions)) for level in load_collection(file)] == [
        (name, 1) for name in NAMES
    ]
    assert has_all_lines(file.read_bytes(), old)
    assert b"\n" not in file.read_bytes().replace(b"\r\n", b"")


@pytest.mark.skipif(not FILES.exists(), reason="needs the real collections")
@pytest.mark.parametrize(
    "file",
    sorted(FILES.glob("*-*.[!s]*")) + sorted(FILES.glob("*.sok")),
    ids=lambda file: file.name,
)
def test_real_files_only_gain_lines(command, write, file):
    before = facts(copy := write("a.sok", file.read_bytes()))
    numbers = f"1,{len(before)}"
    assert command(*SOLVE, "--level", numbers, "--time-limit", 0.3).status == 0
    assert facts(copy) == before
    assert has_all_lines(copy.read_bytes(), file.read_bytes())


SLC = (FAULTS / "openlevel.slc").read_text()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.slc", (FAULTS / "broken.slc").read_bytes(), "line 4: left as it is"),
        ("a.slc", SLC.replace("<Title>", "<!-- mine --><Title>"), "<!-- -->"),
        ("a.slc", SLC.replace('Id="fine"', 'Id="fine" Stars="5"'), "Stars"),
        ("a.slc", f"{A}\nSolution: rRR\n", "no place for solutions"),
        ("a.sok", "żółć\n".encode() + b"\xe9\n" + A.encode(), "line 2: some bytes are not text"),
        ("a.txt", (FAULTS / "pre-tag-on-row.html").read_bytes(), "web page"),
    ],
    ids=lambda value: value[:8] if isinstance(value, str) else "",
)
def test_what_cannot_be_kept_is_refused(command, write, name, data, cause):
    before = (file := write(name, data)).read_bytes()
    run = command("convert", file, file, "--force")
    assert (run.status, cause in run.err, file.read_bytes()) == (2, True, before)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_converting_in_place_writes_utf_8_with_the_same_endings(command, write, ending, encoding):
    text = f"Café\n\n{A}\n".replace("\n", ending)
    file = write("a.sok", text.encode(encoding))
    assert command(*CONVERT, "--encoding", encoding).status == 0
    assert file.read_bytes() == text.encode()


@pytest.mark.parametrize("words", [SOLVE, CONVERT])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *(("Très élevé", "cp1252"), ("Źródło śnieżne", "iso-8859-2"), ("Πρώτο βήμα", "cp1253")),
        *(("倉庫番", "big5"), ("Zoë", "utf-16"), ("Zoë", "utf-8-sig")),
    ],
)
def test_a_guessed_encoding_is_not_made_permanent(command, write, words, title, encoding):
    file = write("a.sok", f"; {title}\n{A}\n".encode(encoding))
    run = command(*words)
    assert (run.status, "assumed" in run.err) == (0, False)
    assert load_collection(file, encoding=encoding)[0].title == title


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0" encoding="ISO-8859-2"?>\n'])
def test_slc_keeps_its_bytes_and_its_declaration(command, write, declaration):
    text = declaration + SLC.partition("\n")[2].replace("fine", "Źródło śnieżne")
    file = write("a.slc", text.encode("iso-8859-2"))
    assert command("convert", file, file, "--force").status == 0
    assert file.read_text("iso-8859-2").startswith(f"{declaration}<SokobanLevels>")
    assert load_collection(file, encoding="iso-8859-2")[1].title == "Źródło śnieżne"


def test_a_new_letter_needs_the_encoding_to_be_named():
    data = f"Très élevé\n\n{A}\n\n{B}\n".encode("cp1252")
    changed = {1: Level(B.split("\n"), title="箱")}
    with pytest.raises(GridcadeError, match="has no '箱'"):
        LevelFile(data).revised(changed, [], "a.sok")
    text = LevelFile(data, "cp1252").revised(changed, [], "a.sok").data.decode()
    assert text == f"Très élevé\n\n{A}\n\n{B}\nTitle: 箱\n"


@pytest.mark.parametrize("words", [["convert", "a.sok", "b.sok"], [*SOLVE[:3], "b.sok"]])
def test_a_copy_names_the_encoding_that_was_assumed(command, write, words):
    write("a.sok", (FAULTS / "more/iso-8859-2.sok").read_bytes())
    assert "assumed to be in Windows-1250" in command(*words).err
    assert "assumed" not in command(*words, "--force", "--encoding", "iso-8859-2").err
    assert load_collection("b.sok")[0].title == "Źródło śnieżne"


def test_a_copy_of_broken_xml_has_every_level(command):
    assert "level 2, line 4" in command("convert", FAULTS / "broken.slc", "b.slc").err
    assert len(load_collection("b.slc")) == 3


@pytest.mark.parametrize("words", [SOLVE, CONVERT])
def test_run_length_moves_do_not_blow_a_file_up(command, write, words):
    file = write("a.sok", f"{A}\n" + "\nSaveGame\n999999u\n" * 40)
    assert command(*words).status == 0
    assert file.stat().st_size < 25_000_000
    assert len(load_collection(file)[0].snapshots) >= 40


def test_nothing_is_written_that_could_not_be_read(write):
    file = write("a.sok", A)
    with pytest.raises(GridcadeError, match="would be larger than the limit"):
        rewrite_file(file, lambda data: data * 100, 1000)
    with pytest.raises(GridcadeError, match="level 1 could not be read back"):
        save_collection(Collection((Level(["@$."]),)), file)
    assert file.read_text() == A


@posix
@pytest.mark.parametrize("words", [SOLVE, CONVERT])
def test_the_mode_and_every_name_of_a_file_stay(command, write, tmp_path, words):
    real = write("real.sok", f"; 1\n{A}")
    real.chmod(0o600)
    (tmp_path / "a.sok").symlink_to(real)
    command(*words)
    assert (real.stat().st_mode & 0o777, Path("a.sok").is_symlink()) == (0o600, True)
    os.link(write("real.sok", f"; 1\n{A}"), "twin.sok")
    command(*words)
    assert Path("twin.sok").read_text() == real.read_text() != f"; 1\n{A}"


def test_a_read_only_file_is_refused_before_the_work(command, write):
    write("a.sok", A).chmod(0o444)
    run = command(*SOLVE)
    assert (run.status, run.out, "read-only" in run.err) == (2, "", True)


def test_a_change_made_during_a_write_is_kept(write):
    file = write("a.txt", "one\n")

    def change(data):
        if data == b"one\n":
            write("a.txt", "one\ntwo\n")
        return data + b"three\n"

    rewrite_file(file, change, 100)
    assert file.read_bytes() == b"one\ntwo\nthree\n"


def started(*words):
    def hear_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    options = {"preexec_fn": hear_signals} if sys.platform != "win32" else {}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-m", "gridcade", *words], **pipes, **options)


def wait_for(text, file):
    end = time.monotonic() + 60
    while not (file.exists() and text in file.read_text()):
        assert time.monotonic() < end
        time.sleep(0.05)


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("stop", ["SIGHUP", "SIGINT", "SIGKILL"])
def test_a_long_run_keeps_its_results_and_a_level_added_meanwhile(write, stop, jobs):
    file = write("a.sok", f"{A}\n\n{hard_level()}\n")
    with started(*SOLVE[:-1], jobs) as process:
        assert "solved" in process.stdout.readline()
        if stop == "SIGKILL":
            wait_for("Solver: gridcade", file)
        with file.open("a") as stream:
            stream.write(f"\nAdded\n\n{B}\n")
        while process.poll() is None:
            process.send_signal(getattr(signal, stop))
            time.sleep(0.001)
        assert "Traceback" not in process.stderr.read()
    levels = load_collection(file)
    assert (levels[0].solutions, levels[2].title) == (("rRR",), "Added")


@posix
@pytest.mark.parametrize("stop", ["SIGHUP", "SIGKILL"])
def test_generate_keeps_its_levels(tmp_path, stop):
    with started("generate", "--count", "99999", "--jobs", "1", "-o", "a.sok") as process:
        wait_for("Solution", tmp_path / "a.sok")
        process.send_signal(getattr(signal, stop))
    assert all(level.solutions for level in load_collection("a.sok"))


def test_results_that_cannot_go_in_their_file_are_rescued(command, write, monkeypatch):
    file = write("a.sok", A)

    def solve_while_the_file_is_spoilt(level, **limits):
        file.write_text("Something else now.")
        return solve(level, **limits)

    monkeypatch.setattr("gridcade.sokoban.solve", solve_while_the_file_is_spoilt)
    run = command(*SOLVE)
    assert (run.status, "the results are in a-rescued-1.sok" in run.err) == (2, True)
    assert file.read_text() == "Something else now."
    assert load_collection("a-rescued-1.sok")[0].solutions == ("rRR",)


def test_a_test_cannot_write_outside_its_folder(tmp_path):
    (tmp_path / "inner").mkdir()
    with fence.around(tmp_path / "inner") as refused, pytest.raises(PermissionError):
        (tmp_path / "outer.txt").write_text("")
    assert len(refused) == 1
