"""Finds the students and their files in a folder of hand-ins, without running any of their code.

A student is a folder or a zip that has lessons' files, or else a name in the files' names. What
could be either two students or one student's two versions is kept apart, since an extra row is
easy to see, and a mark for another's work is not.
"""

import os
import re
import tempfile
import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text
from gridcade._core.language import tr
from gridcade.lessons._lesson import Lesson

BOT_LESSON = "lesson6_bot"
DEFINES_CHOOSE = re.compile(r"\bdef\s+choose\b|^choose\s*=|^from .* import .*\bchoose\b", re.M)

_MOST_FILES = 20_000
_MOST_UNPACKED = 400 * MB  # Of a zip. One inside it may have a twentieth of that, and so on.
_PYTHON = re.compile(r"\.py(\.txt)?$", re.I)  # Notepad adds .txt unasked.
_WORK = re.compile(r"(\.py|\.py\.txt|\.zip|\.7z|\.rar|\.ipynb)+$", re.I)
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.M)
_IMPORT = re.compile(r"^\s*(?:from|import)\s+(\w+)", re.M)
_COPY = re.compile(r"[\s_—-]+(copy|kopia|копия|副本)( \(?\d+\)?)?$", re.I)
_NUMBER = re.compile(r"\s*\(\d+\)$")  # Of a second download, which may be a namesake's.
# How Moodle and Canvas write a student's name and number.
_ENROLLED = re.compile(r"(.+?)(?:_LATE)?_(\d+(?=_assignsubmission_)|\d{3,}(?=_\d{3,}$))")
_ENROLMENT = re.compile(r" #\d+$")  # How we write that number.


class HandIn(NamedTuple):
    """One file of one student."""

    path: Path  # Where it can be read, which for a file from a zip is in the scratch folder.
    file: str  # As the teacher knows it.
    lesson: Lesson | None = None
    fault: str = ""  # Why it cannot be read.
    source: str = ""


# Each file or folder with the names that lead to it. A file's last is its owner's, or else empty.
_Found = list[tuple[tuple[str, ...], HandIn]]


def find_students(path: Path, lessons: Sequence[Lesson], scratch: Path) -> dict[str, list[HandIn]]:
    """Each student's lesson files, in the order of their names. Zips are unpacked in `scratch`."""
    found = list(_walk(path, path, lessons, scratch, _MOST_UNPACKED))
    imported = {name for _, each in found for name in _IMPORT.findall(each.source)}
    found = [
        (names, each)
        for names, each in found
        if each.lesson or each.path.is_dir() or each.path.stem not in imported
    ]
    students = _students(found, is_top=True)
    top = unicodedata.normalize("NFC", _WORK.sub("", path.resolve().name))
    full = {name: f"{top} {name}".strip() if name[:1] in "(" else name for name in students}
    short = {name: _ENROLMENT.sub("", full[name]) for name in students}
    uses = Counter(short.values())
    named: dict[str, list[HandIn]] = {}
    for name, files in sorted(students.items(), key=lambda each: full[each[0]].casefold()):
        shown = short[name] if uses[short[name]] == 1 else name or "."
        named[shown] = [each for each in files if each.lesson or each.fault]
    return named


def _students(found: _Found, is_top: bool) -> dict[str, list[HandIn]]:
    """The students in one folder, by name. The one whose own folder it is has an empty name."""
    files = [(names, each) for names, each in found if each.lesson]
    # Numbers mark one student's downloads only where nobody else has files.
    is_shared = is_top or len({_NUMBER.sub("", names[0]) for names, _ in files} - {""}) > 1
    entries: dict[str, _Found] = defaultdict(list)
    for (name, *rest), each in found:
        entries[name if is_shared else _NUMBER.sub("", name)].append((tuple(rest) or ("",), each))
    working = [name for name in entries if any(each.lesson for _, each in entries[name])]
    is_flat = all(len(names) == 1 for names, _ in files)
    unnamed, owners = sum(names == ("",) for names, _ in files), sum(map(bool, working))
    # A student's own folder may have one renamed file. In a class's, that is someone else's.
    if is_flat and owners <= 1 and (not is_top or unnamed > owners):
        return {"": [each for _, each in found]}
    students = {}
    for name, inside in entries.items():
        if _ENROLMENT.search(name) or all(names == ("",) for names, _ in inside):
            below = {"": [each for _, each in inside]}
        else:
            below = _students(inside, is_top=False)
        if len(below) == 1:
            if name in working or (name and (is_top or len(working) > 1)):
                students[name] = next(iter(below.values()))
        elif entries.keys() - {""} == {name} and "" not in working:  # It is only a wrapper.
            return _students(inside, is_top)
        else:
            students |= {f"{name}/{each}".strip("/"): below[each] for each in below}
    return students


def _walk(
    top: Path, shown: Path, lessons: Sequence[Lesson], scratch: Path, most_bytes: int
) -> Iterator[tuple[tuple[str, ...], HandIn]]:
    """The folders and the files of work at `top`, with each zip taken for a folder."""
    for path in _paths(top):
        *folders, last = path.relative_to(top).parts or [""]
        names, file = tuple(map(_name, folders)), shown.joinpath(*folders, last)
        if path.is_dir():
            yield (*names, _name(last), ""), HandIn(path, str(file))
        elif path.suffix.lower() != ".zip":
            owner = _name(_without_lesson(_WORK.sub("", path.name), lessons))
            is_code = path == top or _PYTHON.search(path.name)
            yield (*names, owner), _read(path, file, lessons) if is_code else HandIn(path, "")
        else:
            names += (_name(_without_lesson(last[:-4], lessons) or last[:-4]),) if last else ()
            if folder := _unpacked(path, scratch, most_bytes):
                yield (*names, ""), HandIn(folder, str(file))
                for inner, each in _walk(folder, file, lessons, scratch, most_bytes // 20):
                    yield (*names, *inner), each
            else:
                fault = tr("the archive cannot be unpacked")
                yield (*names, ""), HandIn(path, str(file), fault=fault)


def _paths(top: Path) -> list[Path]:
    """What lies at `top`, but for what tools leave behind and for lessons' own folders."""
    paths, count = [] if top.is_dir() else [top], 0
    for folder, folders, files in os.walk(top):
        if (count := count + 1 + len(files)) > _MOST_FILES:
            cause = tr("the folder has more than {most} files", most=_MOST_FILES)
            raise GridcadeError(cause, str(top))
        folders[:] = [name for name in folders if not _is_skipped(Path(folder, name))]
        work = (Path(folder, name) for name in files if _WORK.search(name))
        paths += [Path(folder, name) for name in folders]
        paths += [each for each in work if os.path.isfile(each) and not _is_skipped(each)]  # noqa: PTH113
    return sorted(paths)


def _is_skipped(path: Path) -> bool:
    def has(*names: str) -> bool:
        return all(os.path.lexists(path / name) for name in names)

    is_lesson = has("exercises.py", "starter.py")
    return path.name.startswith((".", "__")) or is_lesson or has("pyvenv.cfg")


def _unpacked(archive: Path, scratch: Path, most_bytes: int) -> Path | None:
    # Damage, passwords and rare methods of packing raise many kinds of error.
    with suppress(Exception), zipfile.ZipFile(archive) as opened:
        sizes = [each.file_size for each in opened.infolist()]
        if len(sizes) <= _MOST_FILES and sum(sizes) <= most_bytes:
            folder = Path(tempfile.mkdtemp(dir=scratch), archive.name)
            folder.mkdir()
            opened.extractall(folder)
            return folder
    return None


def _name(text: str) -> str:
    text = unicodedata.normalize("NFC", text)  # macOS stores accents apart from their letters.
    if enrolled := _ENROLLED.match(text):
        return f"{enrolled[1]} #{enrolled[2]}"
    return _COPY.sub("", text).strip()


def _without_lesson(stem: str, lessons: Sequence[Lesson]) -> str:
    names = sorted((re.escape(each.folder.name) for each in lessons), key=len, reverse=True)
    pattern = "|".join([*names, r"lesson[ _-]?\d+"])
    return re.sub(rf"(?i)[ _-]*(?<![a-z])({pattern})[ _-]*", " ", _COPY.sub("", stem)).strip()


def _read(path: Path, file: Path, lessons: Sequence[Lesson]) -> HandIn:
    """Read a file, and tell its lesson by its name, or else by what it defines."""
    source = fault = ""
    try:
        source = read_text(path, 1 * MB)
    except GridcadeError as error:
        fault = error.cause
    defined = set(_DEFINITION.findall(source))

    def likeness(lesson: Lesson) -> float:
        if lesson.folder.name.lower() in path.name.lower():
            return 1 + len(lesson.folder.name)
        if lesson.folder.name == BOT_LESSON and DEFINES_CHOOSE.search(source):
            return 1
        wanted = set(_DEFINITION.findall(lesson.source("starter")))
        return len(wanted & defined) / max(1, len(wanted))

    best = max(lessons, key=likeness)
    return HandIn(path, str(file), best if likeness(best) > 0.5 else None, fault, source)
