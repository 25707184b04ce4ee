"""The fewest lines to change, for a collection's title, author or notes to change."""

import dataclasses
import re

from gridcade._core.editing import Edit, TextFile
from gridcade.sokoban._formats.cutting import comments_among
from gridcade.sokoban._formats.notes import key_of
from gridcade.sokoban._formats.slc import escape, header_fields
from gridcade.sokoban._formats.slc_editing import in_ascii, with_attribute
from gridcade.sokoban._formats.sok_writer import SokWriter
from gridcade.sokoban._level import Collection

_ROOT = re.compile(r"(?i)<SokobanLevels[^>]*+>")
_LEVELS = re.compile(r"""(?i)\s*+<LevelCollection(?:[^>"']|"[^"]*+"|'[^']*+')*+""")


def described_sok(file: TextFile, end: int, old: Collection, new: Collection) -> str:
    """`end` is the line where the first level starts. New notes need the header written anew."""
    lines = file.lines[:end]
    if new.notes == old.notes:
        _set_key(lines, "Collection", old.title, new.title)
        _set_key(lines, "Author", old.author, new.author)
    else:
        bare = dataclasses.replace(new, _comments=())
        lines = comments_among(lines) + SokWriter().header(bare).split("\n")[:-1]
    if lines and lines[-1].strip():
        lines.append("")
    return file.edited([Edit(0, end, lines)])


def described_slc(file: TextFile, old: Collection, new: Collection) -> str:
    levels = _LEVELS.search(file.text)
    if levels is None:
        return file.text  # The caller will see that nothing has changed.
    head, tag, rest = file.text[: levels.start()], levels[0], file.text[levels.end() :]
    before, after = header_fields(old), header_fields(new)
    for name in before | after:
        if before.get(name) != after.get(name):
            head = _with_element(head, name, after.get(name, ""), file.ending)
    if new.author != old.author:
        tag = with_attribute(tag, "Copyright", new.author)
    return head + tag + rest


def _set_key(lines: list[str], key: str, before: str, after: str) -> None:
    if before == after:
        return
    # Some files name their collection with "Title:".
    names = ("collection", "title") if key == "Collection" else (key.lower(),)
    for name in names:
        for at, line in enumerate(lines):
            if key_of(line.strip()) == (name, before):
                start = line.rstrip().removesuffix(before).rstrip()
                lines[at : at + 1] = [f"{start} {after}"] if after else []
                return
    end = max((at + 1 for at, line in enumerate(lines) if line.strip()), default=0)
    lines.insert(end, f"{key}: {after}")


def _with_element(head: str, name: str, value: str, ending: str) -> str:
    element = f"<{name}>{in_ascii(escape(value))}</{name}>".replace("\n", ending)
    old = re.search(rf"(?si)<{name}\s*+(?:/>|>.*?</{name}\s*+>)", head)
    if old:
        return head[: old.start()] + element + head[old.end() :]
    if name == "Title":
        return _ROOT.sub(lambda root: f"{root[0]}{ending}  {element}", head, count=1)
    return f"{head}{ending}  {element}"
