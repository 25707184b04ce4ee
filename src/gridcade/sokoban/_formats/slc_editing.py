"""Editing an SLC file in place, with the fewest characters changed."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise

from gridcade._core.editing import TextFile
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade.sokoban._formats.slc import escape, header_fields, level_lines
from gridcade.sokoban._level import Collection, Level

_LEVEL = re.compile(
    r"(?si)<!--.*?(?:-->|\Z)|(<Level(?=[\s>])(?:[^>\"']|\"[^\"]*+\"|'[^']*+')*+).*?(?:</Level\s*+>|\Z)"
)
_ROWS = re.compile(r"(?si)(?<!\s)(\s*+)<L[>/].*(?:</L>|<L/>)")
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:-]++)\s*+=\s*+(?:"[^"]*+"|'[^']*+')""")
_END = re.compile(r"(?i)(?<![ \t])[ \t]*+</LevelCollection")
_ROOT = re.compile(r"(?i)<SokobanLevels[^>]*+>")
_LEVELS = re.compile(r"""(?i)(?<!\s)\s*+<LevelCollection(?:[^>"']|"[^"]*+"|'[^']*+')*+""")


class SlcEditor:
    """Edits an SLC file. Each method returns the text after one kind of change."""

    def __init__(self, file: TextFile, old: Collection) -> None:
        self._text, self._ending, self._old = file.text, file.ending, old
        # The levels' elements are at the odd places. Those in comments do not count.
        spans = [found.span() for found in _LEVEL.finditer(file.text) if found[1]]
        self._pieces = [file.text[a:b] for a, b in pairwise([0, *chain(*spans), len(file.text)])]
        if len(spans) != len(old):
            raise GridcadeError(tr("the levels could not be read back"))

    def revised(self, changed: Mapping[int, Level], added: Sequence[Level]) -> str:
        for index, new in changed.items():
            self._pieces[2 * index + 1] = _level(self._pieces[2 * index + 1], self._old[index], new)
        more = "".join(line + self._ending for level in added for line in level_lines(level))
        text = _END.sub(lambda end: _in_ascii(more) + end[0], "".join(self._pieces), count=1)
        for name in ("Width", "Height"):
            size = max((getattr(n, name.lower()) for n in (*changed.values(), *added)), default=0)
            found = re.search(rf"""\bMax{name}=["']([0-9]{{1,9}})""", text)
            if found and int(found[1]) < size:
                text = text[: found.start(1)] + str(size) + text[found.end(1) :]
        return text

    def described(self, new: Collection) -> str:
        if (levels := _LEVELS.search(self._text)) is None:
            return self._text  # The caller will see that nothing has changed.
        head, tag, rest = self._text[: levels.start()], levels[0], self._text[levels.end() :]
        before, after = header_fields(self._old), header_fields(new)
        for name in before | after:
            if before.get(name) != after.get(name):
                head = _with_element(head, name, after.get(name, ""), self._ending)
        if new.author != self._old.author:
            tag = _with_attribute(tag, "Copyright", new.author)
        return head + tag + rest

    def rearranged(self, order: Sequence[int]) -> str:
        """Reorder or delete levels. Anything between them, such as a comment, stays put."""
        kept, coming, levels = set(order), iter(order), self._pieces[1::2]
        parts = [
            before + levels[next(coming)] if index in kept else before.rstrip()
            for index, before in enumerate(self._pieces[:-1:2])
        ]
        return "".join([*parts, self._pieces[-1]])


def _level(element: str, old: Level, new: Level) -> str:
    tag: str = _LEVEL.findall(element)[0]
    body = element.removeprefix(tag)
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
    """Escape non-ASCII characters, so that the text is right in any declared encoding."""
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _with_element(head: str, name: str, value: str, ending: str) -> str:
    element = f"<{name}>{_in_ascii(escape(value))}</{name}>".replace("\n", ending)
    if old := re.search(rf"(?si)<{name}\s*+(?:/>|>.*?</{name}\s*+>)", head):
        return head[: old.start()] + element + head[old.end() :]
    if name == "Title":
        return _ROOT.sub(lambda root: f"{root[0]}{ending}  {element}", head, count=1)
    return f"{head}{ending}  {element}"
