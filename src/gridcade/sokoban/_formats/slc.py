"""SLC, the XML format. It has no place for solutions, nor for a level's notes."""

import html
import re
from xml.parsers import expat

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade.sokoban._formats.notes import Line, join, take_value
from gridcade.sokoban._formats.rows import standard_rows
from gridcade.sokoban._level import Collection, Level

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")
_LEVEL_START = re.compile(r"<Level[\s>]")
_ROW = re.compile(r"<L>([^<]*+)</L>")
_ATTRIBUTE = re.compile(r'''\b(Id|Copyright)="([^"]*+)"''')
_NAME = re.compile(r"<(?!\?xml|!DOCTYPE|/)(!--|[^\s>/]++)|\s([\w:-]++)=[\"']")
_KEPT = {
    *("SokobanLevels", "Title", "Description", "Email", "Url", "LevelCollection", "Level", "L"),
    *("Id", "Copyright", "Width", "Height", "MaxWidth", "MaxHeight", "version", "encoding"),
}
_MOST_BREAKS = 100


class _Reader:
    """Expat loads no DTD unless it is asked to, and any entity's declaration is refused."""

    def __init__(self, first_line: int) -> None:
        self._first_line = first_line
        self.read_to = 0  # In bytes: where the last whole level ends.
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
            self._rows, self._level = [], attributes
            self._line = self._first_line - 1 + self.parser.CurrentLineNumber
        elif tag == "LevelCollection":
            self.header["Author"] = attributes.get("Copyright", "")

    def _end(self, tag: str) -> None:
        if tag == "L":
            self._rows.append("".join(self._text).replace("\n", ""))
        elif tag == "Level":
            title, author = (self._level.get(key, "").strip() for key in ("Id", "Copyright"))
            self.levels.append(
                Level(_board(self._rows), title=title, author=author, line=self._line)
            )
            self.read_to = self.parser.CurrentByteIndex
        elif tag in ("Title", "Description", "Email", "Url"):
            self.header[tag] = "".join(self._text).strip()

    def _refuse_entity(self, *_: object) -> None:
        cause = tr("the file declares XML entities, which are never expanded")
        raise GridcadeError(cause, line=self.parser.CurrentLineNumber)


def is_slc(text: str) -> bool:
    return re.match(r"\s*<", text) is not None and "<SokobanLevels" in text


def read_slc(text: str) -> Collection:
    """Where the XML breaks, that level is faulty, and the reading goes on with the next."""
    # The declaration goes, as the text is decoded already. Stray characters must not stop a load.
    text = re.sub(r"^\s*<\?xml[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    text = _LONE_AMPERSAND.sub("&amp;", _NOT_XML.sub("\ufffd", text))
    levels: list[Level] = []
    header: dict[str, str] = {}
    line = 1
    for breaks in range(_MOST_BREAKS + 1):
        reader = _Reader(line)
        fault = _parse(reader, text, line)
        levels += reader.levels
        header = reader.header | header
        if fault is None:
            break
        done = len(text.encode()[: reader.read_to].decode(errors="ignore"))
        broken = _LEVEL_START.search(text, done)
        after = _LEVEL_START.search(text, broken.end()) if broken else None
        if not (levels or after) or breaks == _MOST_BREAKS:
            raise fault
        end = after.start() if after else len(text)
        levels.append(_broken(text[broken.start() : end] if broken else "", fault))
        if after is None:
            break
        line += text.count("\n", 0, end)
        text = "<SokobanLevels><LevelCollection>" + text[end:]
    notes = [
        header.get("Description", ""),
        *(f"{k}: {header[k]}" for k in ("Email", "Url") if header.get(k)),
    ]
    title, author = header.get("Title", ""), header.get("Author", "")
    return Collection(tuple(levels), title=title, author=author, notes="\n".join(notes).strip())


def unknown_markup(text: str) -> list[str]:
    """The comments, elements and attributes that a `Collection` does not hold."""
    names = (found[1] or found[2] for found in _NAME.finditer(text))
    unknown = (
        name for name in names if name not in _KEPT and not name.startswith(("xmlns", "xsi"))
    )
    return ["<!-- -->" if name == "!--" else name for name in dict.fromkeys(unknown)]


def _parse(reader: _Reader, text: str, line: int) -> GridcadeError | None:
    try:
        reader.parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = tr("the XML breaks off here: {cause}", cause=expat.ErrorString(error.code))
        return GridcadeError(cause, line=line - 1 + error.lineno)
    return None


def _broken(text: str, fault: GridcadeError) -> Level:
    """What can still be made out of a level whose XML is not."""
    names = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(text)}
    rows = _board([html.unescape(row) for row in _ROW.findall(text)]) if "</Level>" in text else ()
    title, author = names.get("Id", "").strip(), names.get("Copyright", "").strip()
    return Level(rows, title=title, author=author, line=fault.line, _fault=fault.cause)


def _board(rows: list[str]) -> tuple[str, ...]:
    return tuple(standard_rows("\n".join(map(str.rstrip, rows)).strip("\n").split("\n")))


def write_slc(collection: Collection) -> str:
    notes = [Line(*pair) for pair in enumerate(collection.notes.split("\n"))]
    links = {tag: take_value(notes, tag.lower()) for tag in ("Email", "Url")}
    fields = {"Title": collection.title, "Description": join(notes)}
    fields |= {tag: link.text for tag, link in links.items() if link and link.text}
    width = max((level.width for level in collection), default=0)
    height = max((level.height for level in collection), default=0)
    lines = ['<?xml version="1.0" encoding="utf-8"?>', "<SokobanLevels>"]
    lines += (f"  <{tag}>{escape(value)}</{tag}>" for tag, value in fields.items())
    sizes = f'MaxWidth="{width}" MaxHeight="{height}"'
    lines.append(f'  <LevelCollection Copyright="{escape(collection.author)}" {sizes}>')
    for level in collection:
        lines += level_lines(level)
    return "\n".join([*lines, "  </LevelCollection>", "</SokobanLevels>", ""])


def level_lines(level: Level) -> list[str]:
    author = f' Copyright="{escape(level.author)}"' if level.author else ""
    size = f'Width="{level.width}" Height="{level.height}"'
    rows = (f"      <L>{escape(row)}</L>" for row in level.rows)
    return [f'    <Level Id="{escape(level.title)}" {size}{author}>', *rows, "    </Level>"]


def escape(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text)).replace("\t", "&#9;")
