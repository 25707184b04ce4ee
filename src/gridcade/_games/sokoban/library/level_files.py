"""Reading the collections in a file, a folder or an archive, and keeping their catalogue true."""

import dataclasses
import hashlib
import os
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._games.sokoban.library import catalogue
from gridcade._games.sokoban.library.bundled import WAREHOUSES, in_english
from gridcade._games.sokoban.library.catalogue import Contents, Summary
from gridcade._store.store import Store
from gridcade._ui.tasks import Channel
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import MAX_FILES, file_titles, level_key, read_collection

Parts = dict[str, Collection]
_COUNTED_AT_ONCE = 4000  # Levels. More are left to a background task.
MOST_COUNTED = 250_000


def parts_of(whole: Collection) -> Parts:
    """Split a folder or an archive into its collections. If it is just one, its part is "".

    A file of several levels is a collection. The files of one level each that share a folder are
    one together. A part is the name of its one file, or else of its folder with a slash.
    """
    parts = _grouped(whole)
    return parts if len(parts) > 1 else {"": whole}


def read_part(path: str, part: str, encoding: str | None = None) -> Collection:
    """Read one collection, and none of the files of its folder or archive that it cannot need."""
    if part:
        with suppress(GridcadeError, KeyError):
            few = read_collection(path, encoding, lambda name: part in (name, _folder_of(name)))
            return _grouped(few)[part]
    whole = read_collection(path, encoding)
    if part:
        raise GridcadeError(tr("it no longer holds {name}", name=shown(part)), path)
    return whole


def is_on_disk(file: str) -> bool:
    """Whether it can be read again, unlike standard input or a pipe."""
    return file != "-" and (os.path.isfile(file) or os.path.isdir(file))  # noqa: PTH112, PTH113


def stamp_of(path: str, encoding: str | None = None) -> str:
    """Return a text that changes whenever the file, or any file in the folder, does."""
    inside = (Path(top, file) for top, _, files in os.walk(path) for file in files)
    files = sorted(islice(inside, MAX_FILES)) or [Path(path)]
    facts: list[object] = [encoding]
    for file in files:
        with suppress(OSError):
            status = file.stat()
            facts += str(file), status.st_size, status.st_mtime_ns
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]


def known_contents(store: Store, path: str, stamp: str) -> Contents | None:
    """Return the stored contents of `path`, unless it has changed since."""
    contents = store.read(lambda db: catalogue.contents_of(db, path))
    return contents if contents and contents.stamp == stamp else None


def summarise(parts: Parts, stamp: str) -> Contents:
    """Make the contents of what has just been read. Many levels are left for `count_levels`."""
    is_small = sum(map(len, parts.values())) <= _COUNTED_AT_ONCE
    return Contents(stamp, [_summary(*each, is_small) for each in parts.items()])


def bundled_contents(store: Store) -> Contents:
    # By content, since on the web site these files get a new time at every visit.
    files = sorted(file for file in WAREHOUSES.parent.rglob("*") if file.is_file())
    stamp = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:32]
    if (contents := known_contents(store, catalogue.BUNDLED, stamp)) is None:
        contents = summarise({each.title: each for each in in_english()}, stamp)
        catalogue.remember(store, catalogue.BUNDLED, contents)
    return contents


def count_levels(channel: Channel, path: Path, encoding: str | None, stamp: str) -> Contents | None:
    """Read a file's contents, as a background task. None if it cannot be read."""
    summaries = []
    try:
        whole = read_collection(str(path), encoding)
    except GridcadeError:
        return None
    for part, levels in parts_of(whole).items():
        if channel.is_set():
            return None
        summaries.append(_summary(part, levels, len(whole) <= MOST_COUNTED))
    return Contents(stamp, summaries)


def _summary(part: str, levels: Collection, is_counted: bool) -> Summary:
    keys, titles = None, ""
    if is_counted:
        keys = "\n".join("" if level.error else level_key(level) for level in levels)
        titles = "\n".join(f"{shown(level.title)}\t{shown(level.author)}" for level in levels)
    return Summary(part, shown(levels.title), shown(levels.author), len(levels), keys, titles)


def _grouped(whole: Collection) -> Parts:
    titles = file_titles(whole)
    by_file: dict[str, list[Level]] = {}
    for level in whole if titles else ():
        by_file.setdefault(str(level.file), []).append(level)
    by_part: dict[str, list[Level]] = {}
    for name, levels in by_file.items():
        by_part.setdefault(name if len(levels) > 1 else _folder_of(name), []).extend(levels)
    parts = {}
    for group, levels in by_part.items():
        first, last = str(levels[0].file), str(levels[-1].file)
        if first == last:
            part, title = first, titles[first] or PurePosixPath(first).stem.replace("_", " ")
        else:
            part, title = group, PurePosixPath(group).name or whole.title
        authors = {level.author for level in levels}
        author = authors.pop() if len(authors) == 1 else ""
        parts[part] = dataclasses.replace(whole, levels=tuple(levels), title=title, author=author)
    return parts


def _folder_of(name: str) -> str:
    return f"{name.rpartition('/')[0]}/"
