"""Finds students' lesson files in a folder, however they were handed in."""

import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text
from gridcade._core.language import tr
from gridcade.lessons._lesson import Lesson

_MOST_FILES = 20_000
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)
# What browsers and file managers add to the name of a second copy, of a file or of a folder.
_COPY = re.compile(r" ?\(\d+\)$")


class HandIn(NamedTuple):
    """One file of one student. Its `lesson` is None if it cannot be told, as for a bad archive."""

    student: str
    lesson: Lesson | None
    file: str
    read: Callable[[], str]


class _File(NamedTuple):
    place: PurePosixPath  # Below the folder that is searched. An archive counts as a folder.
    name: str
    read: Callable[[], str]


def find_hand_ins(path: Path, lessons: Sequence[Lesson]) -> list[HandIn]:
    """The lesson files at `path`: a file, a student's folder or zip, or a folder of those."""
    is_one_file = not path.is_dir() and path.suffix.lower() != ".zip"
    if is_one_file:
        files = [_File(PurePosixPath(path.name), str(path), partial(read_text, path, 1 * MB))]
        files[0].read()  # So that a missing file is bad input, and not a failed check.
    else:
        files = list(_files_in(path))
    found = [(file, *_identify(file, lessons)) for file in files]
    found = [each for each in found if each[1] or each[0].place.suffix != ".py"]
    if not any(lesson for _, lesson, _ in found):
        cause = tr("found no lesson's file; `gridcade learn --start FOLDER` writes them")
        raise GridcadeError(cause, str(path))
    # In one folder for the whole class, each file has its student's name before the lesson's.
    places = [file.place.parent / owner for file, _, owner in found]
    names = _student_names(places, path.resolve().stem)
    return [
        HandIn(names[place], lesson, file.name, file.read)
        for place, (file, lesson, _) in zip(places, found, strict=True)
    ]


def absent_students(path: Path, hand_ins: Sequence[HandIn]) -> list[str]:
    """The folders in a class's folder that have no lesson's file."""
    files = [Path(each.file) for each in hand_ins]
    if not path.is_dir() or any(file.parent == path and file.suffix == ".py" for file in files):
        return []
    folders = (each for each in path.iterdir() if each.is_dir() and not _is_skipped(each))
    return [each.name for each in folders if not any(each in file.parents for file in files)]


def _is_skipped(folder: Path) -> bool:
    """Whether it is a system's folder, a Python installation, or holds lessons themselves."""
    marks = "pyvenv.cfg", "exercises.py", "*/exercises.py"
    return folder.name.startswith((".", "__")) or any(any(folder.glob(mark)) for mark in marks)


def _files_in(top: Path) -> Iterator[_File]:
    if not top.is_dir():
        yield from _files_in_archive(top, PurePosixPath())
        return
    count = 0
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not _is_skipped(Path(folder, name)))
        count += 1 + len(names)
        if count > _MOST_FILES:
            cause = tr("the folder has more than {most} files", most=_MOST_FILES)
            raise GridcadeError(cause, str(top))
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            place = PurePosixPath(file.relative_to(top).as_posix())
            if file.suffix.lower() == ".zip":
                yield from _files_in_archive(file, place.with_suffix(""))
            elif _is_python(file.name) and file.is_file():
                yield _File(place.with_suffix(".py"), str(file), partial(read_text, file, 1 * MB))


def _is_python(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))  # Notepad adds the latter unasked.


def _files_in_archive(archive: Path, place: PurePosixPath) -> list[_File]:
    try:
        with zipfile.ZipFile(archive) as opened:
            names = opened.namelist()[:_MOST_FILES]
    except (OSError, zipfile.BadZipFile):
        return [_File(place / "archive.zip", str(archive), partial(_unpack, archive, ""))]
    return [
        _File(
            place / PurePosixPath(name.lstrip("/")).with_suffix(".py"),
            str(archive / name.lstrip("/")),
            partial(_unpack, archive, name),
        )
        for name in sorted(names)
        if _is_python(name) and not any(part.startswith((".", "__")) for part in name.split("/"))
    ]


def _unpack(archive: Path, name: str) -> str:
    try:
        with zipfile.ZipFile(archive) as opened, opened.open(name) as file:
            data = file.read(1 * MB + 1)
    except Exception:  # Damage, passwords and rare methods of packing raise many kinds.
        raise GridcadeError(tr("the archive cannot be unpacked"), str(archive)) from None
    if len(data) > 1 * MB:
        cause = tr("the file is larger than the limit of {limit:g} MB", limit=1)
        raise GridcadeError(cause, str(archive / name))
    return decode(data)


def _identify(file: _File, lessons: Sequence[Lesson]) -> tuple[Lesson | None, str]:
    """A file's lesson, and whose it is if its name says so. A renamed file is told by its code."""
    if file.place.suffix != ".py":
        return None, ""
    for lesson in sorted(lessons, key=lambda each: -len(each.folder.name)):
        if named := re.search(re.escape(lesson.folder.name), file.place.name, re.IGNORECASE):
            stem = file.place.name[: named.start()] + file.place.stem[named.end() :]
            return lesson, _COPY.sub("", stem.removesuffix(".py")).strip(" _-.")
    try:
        theirs = set(_DEFINITION.findall(file.read()))
    except GridcadeError:
        return None, ""

    def share_defined(lesson: Lesson) -> float:
        ours = set(_DEFINITION.findall(lesson.source("starter")))
        return len(ours & theirs) / max(1, len(ours))

    best = max(lessons, key=share_defined)
    return (best if share_defined(best) > 0.5 else None), _COPY.sub("", file.place.stem)


def _student_names(places: Sequence[PurePosixPath], top: str) -> dict[PurePosixPath, str]:
    """Name each place by as little of its path as tells it from the others."""
    parts = {place: [_COPY.sub("", part) for part in place.parts] or [top] for place in places}
    paths = {tuple(each) for each in parts.values()}
    columns = zip(*paths, strict=False) if len(paths) > 1 else ()
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, columns)))
    firsts = Counter(path[shared : shared + 1] for path in paths)
    return {
        place: each[shared]
        if each[shared:] and firsts[each[shared],] == 1
        else "/".join(each[shared:] or each)
        for place, each in parts.items()
    }
