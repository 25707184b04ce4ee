"""The fewest characters to change in an SLC file, for some of its levels to change."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from gridcade._core.editing import TextFile
from gridcade.sokoban._formats.slc import escape, level_lines
from gridcade.sokoban._level import Collection, Level

_LEVEL = re.compile(
    r"(?si)<!--.*?-->|(<Level(?=[\s>])(?:[^>\"']|\"[^\"]*+\"|'[^']*+')*+)(.*?</Level)"
)
_ROWS = re.compile(r"(?si)(\s*+)<L[>/].*(?:</L>|<L/>)")
_END = re.compile(r"(?i)[ \t]*+</LevelCollection")


def edited_slc(
    file: TextFile, old: Collection, changed: Mapping[int, Level], added: Sequence[Level]
) -> str:
    indexes = count()

    def edit(found: re.Match[str]) -> str:
        if found[1] is None or (index := next(indexes)) not in changed:
            return found[0]
        return _level(found[1], found[2], old[index], changed[index])

    text = _LEVEL.sub(edit, file.text)
    more = "".join(line + file.ending for level in added for line in level_lines(level))
    text = _END.sub(lambda end: in_ascii(more) + end[0], text, count=1)
    levels = [*changed.values(), *added]
    for name, size in (
        ("MaxWidth", max((level.width for level in levels), default=0)),
        ("MaxHeight", max((level.height for level in levels), default=0)),
    ):
        found = re.search(rf"""\b{name}=["']([0-9]{{1,9}})""", text)
        if found and int(found[1]) < size:
            text = text[: found.start(1)] + str(size) + text[found.end(1) :]
    return text


def level_spans(text: str) -> list[tuple[int, int]]:
    """Where each level's element starts and ends. Those in comments do not count."""
    levels = (found for found in _LEVEL.finditer(text) if found[1] is not None)
    return [(found.start(), text.find(">", found.end()) + 1) for found in levels]


def _level(tag: str, body: str, old: Level, new: Level) -> str:
    if new.title != old.title:
        tag = with_attribute(tag, "Id", new.title)
    if new.author != old.author:
        tag = with_attribute(tag, "Copyright", new.author)
    if new.rows == old.rows:
        return tag + body
    if "Width=" in tag:
        tag = with_attribute(tag, "Width", str(new.width))
        tag = with_attribute(tag, "Height", str(new.height))
    return tag + _ROWS.sub(
        lambda rows: "".join(f"{rows[1]}<L>{escape(row)}</L>" for row in new.rows), body, count=1
    )


def with_attribute(tag: str, name: str, value: str) -> str:
    pair = f'{name}="{in_ascii(escape(value))}"'
    tag, found = re.subn(
        rf"""(?i)\b{name}\s*=\s*(?:"[^"]*"|'[^']*')""", lambda _: pair, tag, count=1
    )
    return tag if found else f"{tag} {pair}"


def in_ascii(text: str) -> str:
    """Which is right whatever encoding the file declares."""
    return text.encode("ascii", "xmlcharrefreplace").decode()
