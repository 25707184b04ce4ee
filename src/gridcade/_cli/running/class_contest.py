"""What a tournament adds for a folder of students' bots: entries, defaults and the final."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridcade._cli.common import note, say
from gridcade._cli.running.bot_batch import ReplayFile
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.writing import write_file
from gridcade.snake._facade import NAMES, Contest, Variant

if TYPE_CHECKING:
    from gridcade._cli.running.hand_ins import HandIn

TIME_LIMIT = 90  # Seconds for loading and the games, which leaves the final its time.
LOAD_LIMIT = 10_000  # Milliseconds for loading a bot.
PACE = 10  # Milliseconds for a bot's average move.
_GAMES_IN_ALL = 600  # About what two cores play within the time limit.
_MOST_PROCESSES = 160  # Each job has one for each bot, and each takes some 15 MB.
_FILES_A_BOT = 8  # Its pipes and its output, with some to spare.
_PLACE = re.compile(r'^  File "(.+)", line (\d+).*(?:\n    (.*))?', re.M)  # In a traceback.
_LONGEST_SOURCE = 76


class Entries(NamedTuple):
    """The bots of a tournament, with each folder replaced by its students' bots."""

    bots: list[str]  # As --bot would name each.
    names: list[str]  # As the table does.
    without_bots: list[str]  # The students who have none.
    is_class: bool  # Whether there was a folder.


def entries(given: Sequence[str], scratch: Path) -> Entries:
    """The bots that the --bot options give. Archives are unpacked in the folder `scratch`."""
    bots, names, without_bots, is_class = [], [], [], False
    for name in given:
        is_zip = name.lower().endswith(".zip") and os.path.isfile(name)  # noqa: PTH113
        if name in NAMES or not (is_zip or os.path.isdir(name)):  # noqa: PTH112 - never raises
            bots.append(name)
            names.append(name)
            continue
        is_class, found = True, _students_bots(Path(name), scratch)
        if not any(found.values()):
            raise GridcadeError(tr("no Python file in this folder defines choose(view)"), name)
        for student, files in found.items():
            if not files:
                without_bots.append(student)
                continue
            best, folder = files[0], Path(files[0].file).parent
            bots.append(str(_runnable(best, scratch)))
            names.append(student)
            if others := [each.file for each in files if each.source != best.source]:
                line = tr(
                    "{student} has several bots; {file} plays, and not {others}",
                    student=student,
                    file=best.file,
                    others=", ".join(os.path.relpath(file, folder) for file in others),
                )
                note(line)
    return Entries(bots, _told_apart(names) if is_class else names, without_bots, is_class)


def _students_bots(folder: Path, scratch: Path) -> dict[str, list["HandIn"]]:
    """Each student's files that could be their bot, with the likeliest first."""
    from gridcade._cli.running.hand_ins import BOT_LESSON, DEFINES_CHOOSE, find_students
    from gridcade.lessons._lesson import all_lessons

    lessons = all_lessons()
    lesson = next(each for each in lessons if each.folder.name == BOT_LESSON)

    def code(source: str) -> list[str]:
        return re.sub("#.*", "", source).split()

    def likeliest_first(bot: "HandIn") -> tuple[object, ...]:
        is_untouched = code(bot.source) == code(lesson.source("starter"))
        is_renamed = BOT_LESSON not in bot.path.name.lower()
        return not DEFINES_CHOOSE.search(bot.source), is_untouched, is_renamed, len(bot.file)

    return {
        student: sorted((each for each in files if each.lesson is lesson), key=likeliest_first)
        for student, files in find_students(folder, lessons, scratch).items()
    }


def _runnable(bot: "HandIn", scratch: Path) -> Path:
    """The bot's file, or a copy if Python could not load it for its name or its encoding."""
    with suppress(UnicodeDecodeError):
        if bot.fault or (bot.path.suffix == ".py" and "\0" not in bot.path.read_text("utf-8")):
            return bot.path
    copy = Path(tempfile.mkdtemp(dir=scratch), bot.path.name).with_suffix(".py")
    write_file(copy, bot.source.encode())
    return copy


def _told_apart(names: list[str]) -> list[str]:
    """Number the names that several --bot options share."""
    distinct, seen = [], Counter[str]()
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return distinct


def default_games(bots: int, most: int) -> int:
    """The games for each pair, so that a class of any size takes about as long."""
    pairs = bots * (bots - 1) // 2
    return max(2, min(most, _GAMES_IN_ALL // pairs // 2 * 2))


def most_jobs(bots: int) -> int:
    return max(2, _MOST_PROCESSES // bots)


def allow_open_files(bots: int) -> None:
    """Raise the limit on open files, which on macOS is too low for a large class."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < (wanted := 100 + _FILES_A_BOT * bots):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def show_place(bot: str, traceback: str) -> None:
    """Print the last line of the student's own code that a traceback has, or else the file."""
    folder = Path(bot).parent
    for file, line, source in reversed(_PLACE.findall(traceback)):
        if Path(file).is_relative_to(folder.absolute()) and not _is_installed(Path(file)):
            shown = folder / Path(file).relative_to(folder.absolute())
            place = tr("{file}, line {line}:", file=shown, line=line)
            say(f"  {place}", f"    {source.strip()[:_LONGEST_SOURCE]}", err=True)
            if "input(" in source:
                say("  " + tr("A bot cannot use input(), as nobody is there to answer."), err=True)
            return
    say(f"  {bot}", err=True)


def _is_installed(file: Path) -> bool:
    """Whether it is Python's or ours, either of which may lie within a student's folder."""
    return file.is_relative_to(sys.prefix) or file.is_relative_to(Path(__file__).parents[2])


def final_replay(
    variant: Variant, names: Sequence[str], folder: Path, pair: tuple[int, int], contest: Contest
) -> ReplayFile:
    from gridcade._games.snake.match.replays import replay_of
    from gridcade._games.snake.match.seats import Seats
    from gridcade._store.replay_file import SUFFIX, replay_bytes

    # Seated as people, so that the class sees their names, and not "Bot 1" and "Bot 2".
    seats = Seats(2, (), tuple(names[number] for number in pair))
    replay = replay_of(contest, variant, seats, variant.rules.speed)
    return ReplayFile(folder / f"final{SUFFIX}", replay_bytes(replay))


def final_line(finalists: Sequence[str], file: Path) -> str:
    """How to watch the final. It does not give the winner away."""
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return tr(
        "Watch the final, {first} against {second}: {command}",
        first=finalists[0],
        second=finalists[1],
        command=quoted(["gridcade", "replay", str(file)]),
    )
