"""Each student's bot is found in a folder, however the hand-ins were collected."""

import zipfile
from pathlib import Path

import pytest

from gridcade._cli.running.class_contest import default_games, entries
from gridcade._core.files import CONTENT

BOT = "def choose(view):\n    return 'up'\n"
STARTER = (CONTENT / "lessons/lesson6_bot/starter.py").read_text("utf-8")
SIX = "lesson6_bot.py"
# The files with their text; each name with its bot; the students with none.
LAYOUTS = {
    "flat": (
        {
            "anna.py": "import tools\n" + BOT,
            "anna (1).py": BOT,
            "Łukasz K.py": "\ufeff" + BOT.replace("\n", "\r\n"),
            "Zoe\u0308.py": "def choose(view)",
            "ben - Copy.py": BOT,
            "tools.py": "def near(): pass",
            "carl.py": "def chose(view): pass",
            "dora.zip": "",
            "anna.zip": "",
            "._anna.py": BOT,
            "marks.txt": "",
            "__MACOSX/._anna.py": BOT,
        },
        {
            "anna": "anna.py",
            "anna (1)": "anna (1).py",
            "ben": "ben - Copy.py",
            "Zoë": "Zoe\u0308.py",
            "Łukasz K": "Łukasz K.py",
        },
        ["carl", "dora"],
    ),
    "folders": (
        {
            "anna/lesson1_two_lists.py": "def broken(",
            f"anna/{SIX}": BOT,
            "anna/lesson6_bot (1).py": BOT,
            "anna/a.py": BOT,
            f"ben/lessons/{SIX}": BOT,
            f"ben/lessons (1)/{SIX}": BOT,
            "carl/lesson1_two_lists.py": "",
            f"carl/__pycache__/{SIX}": BOT,
            "carl/env/pyvenv.cfg": "",
            "carl/env/bot.py": BOT,
            "dora/lesson6_bot (2).py": "def chose(view): pass",
            "eve/mine.py": "from brain import think as choose",
            f"__MACOSX/anna/{SIX}": BOT,
        },
        {
            "anna": f"anna/{SIX}",
            "ben": f"ben/lessons/{SIX}",
            "dora": "dora/lesson6_bot (2).py",
            "eve": "eve/mine.py",
        },
        ["carl"],
    ),
    "an unpacked archive": (
        {f"all/anna/x/{SIX}": BOT, "all/ben.py": BOT, "all/carl/notes.txt": "", "all.zip": ""},
        {"anna": f"all/anna/x/{SIX}", "ben": "all/ben.py"},
        ["carl"],
    ),
    "groups": (
        {f"{place}/{SIX}": BOT for place in ("7A/anna", "7A/ben", "7B/anna", "7B/carl")},
        {
            "7A/anna": f"7A/anna/{SIX}",
            "7B/anna": f"7B/anna/{SIX}",
            "7A/ben": f"7A/ben/{SIX}",
            "7B/carl": f"7B/carl/{SIX}",
        },
        [],
    ),
    "names in front": (
        {f"anna_{SIX}": BOT, "anna_lesson1_two_lists.py": "", "ben_lesson2_circular_queue.py": ""},
        {"anna": f"anna_{SIX}"},
        ["ben"],
    ),
    "names behind": (
        {"lesson6_bot_anna.py": BOT, "lesson6_bot - Ben K.py": BOT},
        {"anna": "lesson6_bot_anna.py", "Ben K": "lesson6_bot - Ben K.py"},
        [],
    ),
    "an untouched starter": (
        {f"anna/{SIX}": "# A step\n" + STARTER, "anna/lesson6_bot (1).py": BOT},
        {"anna": "anna/lesson6_bot (1).py"},
        [],
    ),
    "moodle": (
        {f"Anna K_{number}_assignsubmission_file_/{SIX}": BOT for number in (17, 18)},
        {
            "Anna K #17": f"Anna K_17_assignsubmission_file_/{SIX}",
            "Anna K #18": f"Anna K_18_assignsubmission_file_/{SIX}",
        },
        [],
    ),
    "one student's own": ({SIX: BOT, "lesson1_two_lists.py": ""}, {"class": SIX}, []),
}


@pytest.mark.parametrize(("files", "bots", "without_bots"), LAYOUTS.values(), ids=list(LAYOUTS))
def test_each_student_is_found_once(tmp_path, files, bots, without_bots):
    folder = tmp_path / "class"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    found = entries([str(folder)], tmp_path)
    assert dict(zip(found.names, map(Path, found.bots), strict=True)) == {
        name: folder / file for name, file in bots.items()
    }
    assert found.without_bots == without_bots


def test_zips_and_misnamed_files_are_read_without_changing_the_folder(tmp_path):
    folder = tmp_path / "class"
    (folder / "ben").mkdir(parents=True)
    for name in ("anna.zip", "ben/lessons.zip"):
        with zipfile.ZipFile(folder / name, "w") as archive:
            archive.writestr(f"lessons/{SIX}", BOT + f"# {name}")
    (folder / "carl.py.txt").write_text(BOT + "# carl")
    before = sorted(folder.rglob("*"))
    found = entries([str(folder)], tmp_path)
    assert found.names == ["anna", "ben", "carl"]
    marks = [Path(bot).read_text().removeprefix(BOT) for bot in found.bots]
    assert marks == ["# anna.zip", "# ben/lessons.zip", "# carl"]
    assert sorted(folder.rglob("*")) == before


def test_a_larger_class_plays_fewer_games_a_pair():
    assert [default_games(bots, 20) for bots in (2, 8, 12, 17, 18, 120)] == [20, 20, 8, 4, 2, 2]
