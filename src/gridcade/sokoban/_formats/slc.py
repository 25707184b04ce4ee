"""SLC, the XML format. It has no place for solutions, nor for a level's notes."""

import html
import re
from xml.parsers import expat

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade.sokoban._formats.boards import standard_rows
from gridcade.sokoban._formats.notes import join, take_value
from gridcade.sokoban._level import Collection, Level

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")


class _Reader:
    """Expat loads no DTD unless it is asked to, and any entity's declaration is refused."""

    def __init__(self) -> None:
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.EntityDeclHandler = self._refuse_entity
        self._text: list[str] = []
        parser.CharacterDataHandler = self._text.append
        self.header: dict[str, str] = {}
        self.levels: list[Level] = []
        self._rows: list[str] = []
        self._level: dict[str, str] = {}
        self._line = 0

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._text.clear()
        if tag == "Level":
            self._rows, self._level, self._line = [], attributes, self.parser.CurrentLineNumber
        elif tag == "LevelCollection":
            self.header["Author"] = attributes.get("Copyright", "")

    def _end(self, tag: str) -> None:
        if tag == "L":
            self._rows.append("".join(self._text).replace("\n", ""))
        elif tag == "Level":
            rows = "\n".join(row.rstrip() for row in self._rows).strip("\n").split("\n")
            title, author = (self._level.get(key, "").strip() for key in ("Id", "Copyright"))
            self.levels.append(
                Level(tuple(standard_rows(rows)), title=title, author=author, line=self._line)
            )
        elif tag in ("Title", "Description", "Email", "Url"):
            self.header[tag] = "".join(self._text).strip()

    def _refuse_entity(self, *_: object) -> None:
        cause = tr("the file declares XML entities, which are never expanded")
        raise GridcadeError(cause, line=self.parser.CurrentLineNumber)


def read_slc(text: str) -> Collection:
    reader = _Reader()
    # The declaration goes, as the text is decoded already. Stray characters must not stop a load.
    text = re.sub(r"^\s*<\?xml[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    try:
        reader.parser.Parse(_LONE_AMPERSAND.sub("&amp;", _NOT_XML.sub("\ufffd", text)), True)
    except expat.ExpatError as error:
        cause = tr("the XML breaks off here: {cause}", cause=expat.ErrorString(error.code))
        if not reader.levels:
            raise GridcadeError(cause, line=error.lineno) from None
        reader.levels.append(Level((), line=error.lineno, _fault=cause))
    header = reader.header
    notes = [
        header.get("Description", ""),
        *(f"{k}: {header[k]}" for k in ("Email", "Url") if header.get(k)),
    ]
    title, author = header.get("Title", ""), header.get("Author", "")
    return Collection(tuple(reader.levels), title=title, author=author, notes=join(notes))


def write_slc(collection: Collection) -> str:
    notes = collection.notes.split("\n")
    links = {tag: take_value(notes, tag.lower()) for tag in ("Email", "Url")}
    fields = {"Title": collection.title, "Description": join(notes)}
    fields |= {tag: value for tag, value in links.items() if value}
    width = max((level.width for level in collection), default=0)
    height = max((level.height for level in collection), default=0)
    lines = ['<?xml version="1.0" encoding="utf-8"?>', "<SokobanLevels>"]
    lines += (f"  <{tag}>{_escape(value)}</{tag}>" for tag, value in fields.items())
    sizes = f'MaxWidth="{width}" MaxHeight="{height}"'
    lines.append(f'  <LevelCollection Copyright="{_escape(collection.author)}" {sizes}>')
    for level in collection:
        author = f' Copyright="{_escape(level.author)}"' if level.author else ""
        size = f'Width="{level.width}" Height="{level.height}"'
        lines.append(f'    <Level Id="{_escape(level.title)}" {size}{author}>')
        lines += (f"      <L>{_escape(row)}</L>" for row in level.rows)
        lines.append("    </Level>")
    return "\n".join([*lines, "  </LevelCollection>", "</SokobanLevels>", ""])


def _escape(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text)).replace("\t", "&#9;")
