"""Finds each student's bot in a folder of hand-ins, without running any of their code."""

import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import CONTENT, MB
from gridcade._core.language import tr

_BOT_LESSON = "lesson6_bot"
_DEPTH = 3  # How many folders deep a student's own files are looked for.
_MOST_BYTES = 1 * MB  # Of a file, in which to look for `choose`.
_MOST_UNPACKED = 50 * MB  # Of one archive.
_DEFINES_CHOOSE = re.compile(r"\bdef\s+choose\b|^choose\s*=|^from .* import .*\bchoose\b", re.M)
_IMPORT = re.compile(r"^\s*(?:from|import)\s+(\w+)", re.M)
_LESSONS = CONTENT / "lessons"
_LESSON = re.compile("|".join(each.name for each in _LESSONS.glob("lesson*")), re.I)
_MOODLE = "_assignsubmission_"
# What browsers and file managers add to the name of a copy, and Moodle to that of a hand-in.
_ADDITIONS = re.compile(
    rf"(\s*\(\d+\)|[\s_—-]+(copy|kopia|копия|副本)( \d+)?|_\d+{_MOODLE}\w*)+$", re.I
)
_WORK = (".py", ".py.txt", ".zip", ".7z", ".rar", ".ipynb")  # Any of these shows a student.


class HandIn(NamedTuple):
    """What one student has handed in."""

    student: str
    place: Path  # The student's own file or folder.
    bots: list[Path]  # The files that could be the bot, with the likeliest first.


def hand_ins(folder: Path, depth: int = _DEPTH) -> list[HandIn]:
    """The hand-ins in a folder, where each file or folder is one student's."""
    files, folders = _contents(folder)
    sources = {file: _text(file) for file in files if file.suffix == ".py"}
    imported = {name for text in sources.values() for name in _IMPORT.findall(text)}
    found = [
        HandIn(_student(file), file, [file] if _is_bot(file) else [])
        for file in files
        if file.name.lower().endswith(_WORK)
    ]
    inside = [HandIn(_student(each), each, _bots_under(each)) for each in folders]
    groups = _groups(inside, is_alone=not any(each.bots for each in found)) if depth else []
    for each in inside:
        found += hand_ins(each.place, depth - 1) if each in groups else [each]
    # A module that a bot imports is no student, and nor is the archive that a group came in.
    others = imported | {"__init__"} | {group.student for group in groups}
    return _merged([each for each in found if each.bots or each.student not in others])


def unpacked(hand_in: HandIn, scratch: Path) -> HandIn:
    """Look for a missing bot in the student's zips and misnamed files, by way of `scratch`."""
    if hand_in.bots:
        return hand_in
    folder, place = Path(tempfile.mkdtemp(dir=scratch)), hand_in.place
    for file in _files_under(place) if place.is_dir() else [place]:
        # Damage and passwords raise many kinds of error, and leave the student with no bot.
        with suppress(Exception):
            if file.suffix.lower() == ".zip":
                with zipfile.ZipFile(file) as archive:
                    if sum(each.file_size for each in archive.infolist()) <= _MOST_UNPACKED:
                        archive.extractall(folder / file.name)
            elif file.name.lower().endswith((".py", ".py.txt")):  # Notepad adds .txt unasked.
                shutil.copyfile(file, folder / re.sub(r"(?i)\.py(\.txt)?$", ".py", file.name))
    return hand_in._replace(bots=sorted(_bots_under(folder), key=_likeliest_first))


def passed_over(hand_in: HandIn) -> list[Path]:
    """The student's other bots, but for exact copies of the one that plays."""
    return [file for file in hand_in.bots[1:] if _text(file) != _text(hand_in.bots[0])]


def _groups(folders: list[HandIn], is_alone: bool) -> list[HandIn]:
    """The folders that hold several students each, as a class or an unpacked archive does.

    One student may keep several versions too, so it must be true of most of the folders.
    """
    filled = [each for each in folders if each.bots]
    if is_alone and len(filled) == 1:
        return filled if sum(bool(each.bots) for each in hand_ins(filled[0].place, 1)) > 1 else []
    groups = []
    for each in filled:
        paths = [file.relative_to(each.place).parts for file in each.bots]
        if all(len(path) > 1 for path in paths) and len({path[0] for path in paths}) > 1:
            groups.append(each)
    return groups if 2 * len(groups) > len(filled) else []


def _merged(found: list[HandIn]) -> list[HandIn]:
    """Join each student's files and their copies into one hand-in."""
    students: dict[object, HandIn] = {}
    for each in found:
        is_apart = _MOODLE in each.place.name  # Its numbers tell apart students of one name.
        key = each.student, each.place.parent, each.place if is_apart else None
        students.setdefault(key, each._replace(bots=[])).bots.extend(each.bots)
    return [
        each._replace(bots=sorted(each.bots, key=_likeliest_first))
        for each in sorted(students.values(), key=lambda each: each.student.casefold())
    ]


def _likeliest_first(file: Path) -> tuple[object, ...]:
    is_lesson, is_copy = _BOT_LESSON in file.stem.lower(), bool(_ADDITIONS.search(file.stem))
    is_untouched = _code(file) == _code(_LESSONS / _BOT_LESSON / "starter.py")
    by_name = not is_lesson, len(file.parts), is_copy, len(str(file)), file
    return not _defines_choose(file), is_untouched, *by_name


def _code(file: Path) -> list[str]:
    """A file's words, without its comments."""
    return re.sub("#.*", "", _text(file)).split()


def _student(place: Path) -> str:
    """A student's name. A file that has only a lesson's name is named after its folder."""
    name = place.name
    if not place.is_dir():
        name = _LESSON.sub("", _ADDITIONS.sub("", place.stem.removesuffix(".py")))
        name = name.strip(" _-")
    name = _ADDITIONS.sub("", name or place.resolve().parent.name).strip()
    return unicodedata.normalize("NFC", name or place.name)  # macOS stores accents apart.


def _bots_under(folder: Path) -> list[Path]:
    return list(filter(_is_bot, _files_under(folder)))


def _files_under(folder: Path, depth: int = _DEPTH) -> Iterator[Path]:
    with suppress(GridcadeError):  # The student is then named as having no bot.
        files, folders = _contents(folder)
        yield from files
        for each in folders if depth else []:
            yield from _files_under(each, depth - 1)


def _contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files and the folders in a folder, without those that tools leave behind."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        cause = tr("cannot read the folder: {cause}", cause=error.strerror)
        raise GridcadeError(cause, str(folder)) from None
    paths = [path for path in paths if not path.name.startswith((".", "__pycache__", "__MACOSX"))]
    # Unlike a Path's methods, these never raise.
    folders = filter(os.path.isdir, paths)
    return list(filter(os.path.isfile, paths)), [
        each for each in folders if not os.path.lexists(each / "pyvenv.cfg")
    ]


def _is_bot(file: Path) -> bool:
    """The bot's lesson counts even with no `choose`, so that loading it says what is wrong."""
    return file.suffix == ".py" and (_BOT_LESSON in file.stem.lower() or _defines_choose(file))


def _defines_choose(file: Path) -> bool:
    # The text is searched and not parsed, since a bot with a typo is still a bot.
    return bool(_DEFINES_CHOOSE.search(_text(file)))


def _text(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(_MOST_BYTES)
    except OSError:
        return ""
