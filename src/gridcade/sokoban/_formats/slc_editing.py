"""Editing an SLC file in place, with the fewest characters changed."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from gridcade._core.editing import TextFile
from gridcade.sokoban._formats.slc import escape, header_fields, level_lines
from gridcade.sokoban._level import Collection, Level

_LEVEL = re.compile(
    r"(?si)<!--.*?(?:-->|\Z)|(<Level(?=[\s>])(?:[^>\"']|\"[^\"]*+\"|'[^']*+')*+)(.*?(?:</Level|\Z))"
)
_ROWS = re.compile(r"(?si)(?<!\s)(\s*+)<L[>/].*(?:</L>|<L/>)")
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:-]++)\s*+=\s*+(?:"[^"]*+"|'[^']*+')""")
_END = re.compile(r"(?i)(?<![ \t])[ \t]*+</LevelCollection")
_ROOT = re.compile(r"(?i)<SokobanLevels[^>]*+>")
_LEVELS = re.compile(r"""(?i)(?<!\s)\s*+<LevelCollection(?:[^>"']|"[^"]*+"|'[^']*+')*+""")


def edited(
    file: TextFile, old: Collection, changed: Mapping[int, Level], added: Sequence[Level]
) -> str:
    indexes = count()

    def edit(found: re.Match[str]) -> str:
        if found[1] is None or (index := next(indexes)) not in changed:
            return found[0]
        return _level(found[1], found[2], old[index], changed[index])

    text = _LEVEL.sub(edit, file.text)
    more = "".join(line + file.ending for level in added for line in level_lines(level))
    text = _END.sub(lambda end: _in_ascii(more) + end[0], text, count=1)
    levels = [*changed.values(), *added]
    for name, size in (
        ("MaxWidth", max((level.width for level in levels), default=0)),
        ("MaxHeight", max((level.height for level in levels), default=0)),
    ):
        found = re.search(rf"""\b{name}=["']([0-9]{{1,9}})""", text)
        if found and int(found[1]) < size:
            text = text[: found.start(1)] + str(size) + text[found.end(1) :]
    return text


def _level_spans(text: str) -> list[tuple[int, int]]:
    """Where each level's element starts and ends. Those in comments do not count."""
    levels = (found for found in _LEVEL.finditer(text) if found[1] is not None)
    return [(found.start(), text.find(">", found.end()) + 1) for found in levels]


def _level(tag: str, body: str, old: Level, new: Level) -> str:
    if new.title != old.title:
        tag = _with_attribute(tag, "Id", new.title)
    if new.author != old.author:
        tag = _with_attribute(tag, "Copyright", new.author)
    if new.rows == old.rows:
        return tag + body
    if "Width=" in tag:
        tag = _with_attribute(tag, "Width", str(new.width))
        tag = _with_attribute(tag, "Height", str(new.height))
    return tag + _ROWS.sub(
        lambda rows: "".join(f"{rows[1]}<L>{escape(row)}</L>" for row in new.rows), body, count=1
    )


def _with_attribute(tag: str, name: str, value: str) -> str:
    pair = f'{name}="{_in_ascii(escape(value))}"'
    old = next((each for each in _ATTRIBUTE.finditer(tag) if each[1].lower() == name.lower()), None)
    return tag[: old.start()] + pair + tag[old.end() :] if old else f"{tag} {pair}"


def _in_ascii(text: str) -> str:
    """Which is right whatever encoding the file declares."""
    return text.encode("ascii", "xmlcharrefreplace").decode()


def described(file: TextFile, old: Collection, new: Collection) -> str:
    levels = _LEVELS.search(file.text)
    if levels is None:
        return file.text  # The caller will see that nothing has changed.
    head, tag, rest = file.text[: levels.start()], levels[0], file.text[levels.end() :]
    before, after = header_fields(old), header_fields(new)
    for name in before | after:
        if before.get(name) != after.get(name):
            head = _with_element(head, name, after.get(name, ""), file.ending)
    if new.author != old.author:
        tag = _with_attribute(tag, "Copyright", new.author)
    return head + tag + rest


def _with_element(head: str, name: str, value: str, ending: str) -> str:
    element = f"<{name}>{_in_ascii(escape(value))}</{name}>".replace("\n", ending)
    old = re.search(rf"(?si)<{name}\s*+(?:/>|>.*?</{name}\s*+>)", head)
    if old:
        return head[: old.start()] + element + head[old.end() :]
    if name == "Title":
        return _ROOT.sub(lambda root: f"{root[0]}{ending}  {element}", head, count=1)
    return f"{head}{ending}  {element}"


def rearranged(text: str, count: int, order: Sequence[int]) -> str:
    """What stands between the levels, such as a comment, stays where it is."""
    spans = _level_spans(text)
    if len(spans) != count:
        return text  # The XML is broken, and the caller will see that nothing has moved.
    kept, coming, parts, done = set(order), iter(order), list[str](), 0
    for index, (start, end) in enumerate(spans):
        if index not in kept:
            parts.append(text[done:start].rstrip())
        else:
            parts += text[done:start], text[slice(*spans[next(coming)])]
        done = end
    return "".join([*parts, text[done:]])
