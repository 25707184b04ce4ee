"""One rule for every command that writes: a file is replaced only when asked, and then safely."""

import ast
import errno
import io
import os
import re
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import gridcade.sokoban
from gridcade._cli import gridcade as group
from gridcade._core import writing
from gridcade._core.writing import TornFileError, write_file, write_under_free_name

FIXTURES = Path(__file__).parents[1] / "store" / "fixtures"
LEVEL = "#######\n#@ $ .#\n#     #\n#######\n"
LEVELS = "".join(f"Level {number}\n\n{LEVEL}\n" for number in range(3))
SOLVED = f"{LEVELS}Solution\ndurRR\n"
GAMES = "--seed 1 --games 2 --jobs 1 --size 8x8"
# Each command line, and the file that it writes.
WRITERS = {
    "convert in.sok out.sok": "out.sok",
    "convert in.sok in.sok": "in.sok",
    "solve in.sok --jobs 1 -o out.sok": "out.sok",
    "solve in.sok --jobs 1 -o in.sok": "in.sok",
    "optimize in.sok --jobs 1 -o out.sok": "out.sok",
    "optimize in.sok --jobs 1 -o in.sok": "in.sok",
    "generate --difficulty easy --seed 1 --jobs 1 -o out.sok": "out.sok",
    "solutions export out.sok": "out.sok",
    "scores --export snake-1 out.sok": "out.sok",
    "replay in.replay --gif out.sok": "out.sok",
    f"simulate arcade --bot easy {GAMES} --replays .": "1.replay",
    f"tournament arcade --bot easy --bot hard {GAMES} --replays .": (
        "0-easy/seed1-seat0-to-1-hard.replay"
    ),
}
every_writer = pytest.mark.parametrize(("line", "name"), WRITERS.items(), ids=list(WRITERS))


@pytest.fixture
def precious(write, home, name):
    """The file that is in the way, with all that the commands read around it."""
    home.mkdir()
    shutil.copy(FIXTURES / "3" / "gridcade.sqlite3", home)
    shutil.copy(FIXTURES / "1" / "sokoban.replay", "in.replay")
    write("in.sok", f"; Not in the standard layout\n{SOLVED}")
    Path(name).parent.mkdir(exist_ok=True)
    return Path(name) if name == "in.sok" else write(name, "Mine")


def test_every_command_with_a_file_to_write_is_tried():
    def writes(command):
        options = {option for parameter in command.params for option in parameter.opts}
        return options & {"--force", "--output", "--gif", "--export", "--replays"}

    found = {name for name, command in group.commands.items() if writes(command)}
    assert found == {line.split()[0] for line in WRITERS}


def test_only_one_module_writes_files():
    """Besides the database, whose files are SQLite's."""
    call = re.compile(r"write_(bytes|text)$|(^|\.)(copy(file|2)|move)$")
    source, writers = Path(gridcade.__file__).parent, set()
    for path in source.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func)
                modes = [each.value for each in node.args if isinstance(each, ast.Constant)]
                opens = name.split(".")[-1] == "open" and {"w", "wb", "a", "ab", "r+b"} & {*modes}
                if opens or (("write_" in name or "shutil" in name) and call.search(name)):
                    writers.add(path.relative_to(source).as_posix())
    assert writers == {"_core/writing.py"}


@every_writer
def test_a_file_is_replaced_only_when_asked(command, precious, line):
    before = precious.read_bytes()
    run = command(*line.split())
    assert precious.read_bytes() == before
    assert "--force" in run.err
    if "--replays" in line:
        assert command("replay", precious.with_stem(f"{precious.stem}-1"), "--verify").status == 0
    else:
        assert run.status == 2
    assert command(*line.split(), "--force").status == 0
    assert precious.read_bytes() != before


class Disk:
    """Has so many bytes free for the files that `writing` opens. A failing write fills them."""

    def __init__(self, monkeypatch, free, overwriting_is_free=True):
        self.free, self.overwriting_is_free = free, overwriting_is_free
        disk, real_open = self, Path.open

        class File(io.FileIO):
            def write(self, data):
                inside = os.fstat(self.fileno()).st_size - self.tell()
                room = disk.free + (inside if disk.overwriting_is_free else 0)
                disk.free = min(disk.free, max(0, room - len(data)))
                super().write(data[:room])
                if len(data) > room:
                    raise OSError(errno.ENOSPC, "No space left on device")

        def open_file(path, mode="r", *rest, **options):
            is_ours = mode in ("wb", "r+b") and "home" not in path.parts
            return File(path, mode) if is_ours else real_open(path, mode, *rest, **options)

        monkeypatch.setattr(Path, "open", open_file)


@every_writer
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_full_disk_leaves_the_old_file_or_a_whole_new_one(
    command, monkeypatch, precious, line, is_linked
):
    if is_linked:
        os.link(precious, "twin")
    before, plenty = precious.read_bytes(), 10**9
    disk = Disk(monkeypatch, plenty)
    assert command(*line.split(), "--force").status == 0
    size, refused = precious.stat().st_size, 0
    assert disk.free < plenty - size + 1
    # Too little for the draft; enough for it alone; and one byte short of all that it takes.
    for free in (size // 2, size + 1, plenty - disk.free - 1):
        disk.free = free
        with open(precious, "wb") as file:  # noqa: PTH123 - not on the small disk
            file.write(before)
        run = command(*line.split(), "--force")
        refused += run.status == 2 and "No space left" in run.err
        now = precious.read_bytes()
        assert now == before or is_whole(command, precious), (disk.free, now)
        assert not is_linked or Path("twin").read_bytes() == now
        assert not list(precious.parent.glob(".*.tmp"))
    assert refused


def is_whole(command, file):
    data = file.read_bytes()
    if data.startswith(b"GIF"):
        return data.endswith(b";")
    if data.startswith(b"{"):
        return command("replay", file, "--verify").status == 0
    levels = gridcade.sokoban.load_collection(file)
    return (
        data.endswith(b"\n")
        and all(not level.error for level in levels)
        and (file.name != "in.sok" or len(levels) == 3)
    )


def test_where_overwriting_takes_room_too_the_whole_content_is_kept_beside(write, monkeypatch):
    file, new = write("a.sok", "old " * 10), b"new " * 10
    os.link(file, "twin")
    Disk(monkeypatch, len(new) + 5, overwriting_is_free=False)
    with pytest.raises(TornFileError, match=r"all of it is in .*a-rescued-1\.sok"):
        write_file(file, new, replace=True)
    writing.remove_drafts(file)
    assert Path("a-rescued-1.sok").read_bytes() == new


def test_a_torn_file_is_not_written_again_as_if_it_were_whole(command, write, monkeypatch):
    os.link(write("in.sok", LEVELS), "twin")
    write_at, torn = writing._write_at, []

    def fail_once(file, start, data):
        if start == 0 and not torn:
            torn.append(file)
            raise OSError(errno.EIO, "Input/output error")
        write_at(file, start, data)

    def solve_once_torn(level, **limits):
        while level.title == "Level 2" and not torn:
            time.sleep(0.01)
        return solve(level, **limits)

    solve = gridcade.sokoban.solve
    monkeypatch.setattr(writing, "_write_at", fail_once)
    monkeypatch.setattr("gridcade._cli.running.autosave._PAUSE", 0.01)
    monkeypatch.setattr("gridcade.sokoban.solve", solve_once_torn)
    run = command("solve", "in.sok", "--jobs", "1", "-o", "in.sok", "--force")
    assert (run.status, "only partly written" in run.err) == (2, True)
    assert len(gridcade.sokoban.load_collection("in-rescued-1.sok")) == 3


def test_programs_that_want_one_name_at_once_each_get_their_own(tmp_path):
    contents = [str(number).encode() for number in range(40)]
    with ProcessPoolExecutor(4) as pool:
        paths = list(pool.map(write_under_free_name, [tmp_path / "a.replay"] * 40, contents))
    assert [path.read_bytes() for path in paths] == contents
    assert len(list(tmp_path.glob("*.replay"))) == 40


@pytest.mark.skipif(os.name == "nt", reason="needs a symbolic link")
def test_a_link_that_leads_nowhere_is_not_written_through(command, write):
    write("in.sok", LEVELS)
    Path("out.sok").symlink_to("elsewhere.sok")
    assert command("convert", "in.sok", "out.sok").status == 2
    assert not Path("elsewhere.sok").exists()


@pytest.mark.parametrize("old", [None, "old"])
def test_a_virus_scanner_that_holds_a_new_file_for_a_moment_is_waited_for(write, monkeypatch, old):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 3

    def refuse_at_first(draft, file):
        if refusals:
            raise refusals.pop()
        return replace(draft, file)

    if old:
        write("a.sok", old)
    monkeypatch.setattr(Path, "replace", refuse_at_first)
    write_file("a.sok", b"new", replace=True)
    assert (Path("a.sok").read_bytes(), refusals) == (b"new", [])
