"""Reads and writes SLC, the XML format, which cannot hold solutions or a level's notes."""

import html
import re
from xml.parsers import expat

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr
from gridcade.sokoban._formats.rows import board_rows
from gridcade.sokoban._level import Collection, Level

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")
_LEVEL_START = re.compile(rb"(?i)<Level[\s>]")
_COLLECTION_START = re.compile(r"(?i)<LevelCollection[^<>]*+")
_ROW = re.compile(r"(?i)<L>([^<]*+)</L>")
_ATTRIBUTE = re.compile(r'''(?i)\b(Id|Copyright)="([^"]*+)"''')
_NAME = re.compile(r"<(?!\?xml|!DOCTYPE|/)(!--|[^\s>/]++)|\s([\w:-]++)=[\"']")
_FIELDS = ("title", "description", "email", "url")
_KEPT = {
    *("sokobanlevels", *_FIELDS, "levelcollection", "level", "l"),
    *("id", "copyright", "width", "height", "maxwidth", "maxheight", "version", "encoding"),
}
_REOPENING = b"<SokobanLevels><LevelCollection>"
_MOST_BREAKS, _MOST_TAGS = 100, 1_000_000


class _BreakError(Exception):
    """The tags of a level do not pair up, though the parser would only notice in a later one."""


class _Reader:
    """Reads SLC with expat. It loads no DTD, and refuses any declaration of an entity."""

    def __init__(self, first_line: int) -> None:
        self._first_line = first_line
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.EntityDeclHandler = self._refuse_entity
        self._text: list[str] = []
        parser.CharacterDataHandler = self._text.append
        self.header: dict[str, str] = {}
        self.levels: list[Level] = []
        self.warnings: list[GridcadeError] = []
        self.read_to = 0  # In bytes: where the last whole level ends.
        self._tag_at = 0  # In bytes: where the last tag starts.
        self._field: str | None = None  # The open element whose text is wanted.
        self._author = ""  # Of a collection after the first.
        self._level: dict[str, str] | None = None
        self._rows: list[str] = []
        self._fault: str | None = None
        self._level_line = 0

    def parse(self, data: bytes) -> tuple[GridcadeError, int] | None:
        """Parse `data`, and return the first XML error, if any, with its byte offset."""
        try:
            self._parser.Parse(data, True)
        except expat.ExpatError as error:
            cause, line = expat.ErrorString(error.code), self._line_now()
            place = self._parser.ErrorByteIndex
        except _BreakError as error:
            (cause, line), place = error.args, self._tag_at
        else:
            return None
        return GridcadeError(tr("the XML breaks off here: {cause}", cause=cause), line=line), place

    def _line_now(self) -> int:
        return self._first_line - 1 + self._parser.CurrentLineNumber

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, self._tag_at = tag.lower(), self._parser.CurrentByteIndex
        if tag == "level" and self._level is not None:
            raise _BreakError(tr("</Level> is missing"), self._level_line)
        if tag == "l" and self._level is None:
            raise _BreakError(tr("<Level> is missing"), self._line_now())
        if self._field and tag not in ("level", "levelcollection", "l", *_FIELDS):
            return  # Markup inside a description keeps its words.
        self._leave_out_text()
        is_new_field = tag in _FIELDS and self._level is None and tag not in self.header
        self._field = tag if tag == "l" or is_new_field else None
        values = {name.lower(): value.strip() for name, value in attributes.items()}
        if tag == "level":
            self._level = {"copyright": self._author} | values
            self._rows, self._fault, self._level_line = [], None, self._line_now()
        elif tag == "levelcollection":
            author = values.get("copyright", "")
            self._author = "" if self.header.setdefault("author", author) == author else author

    def _end(self, tag: str) -> None:
        tag = tag.lower()
        if tag == self._field:
            text, self._field = self._take_text(), None
            if tag == "l":
                self._rows.append(text.replace("\n", ""))
            else:
                self.header[tag] = text.strip()
        elif self._field is None:
            self._leave_out_text()
        if tag == "level" and self._level is not None:
            self.levels.append(_level(self._level, self._rows, self._level_line, self._fault))
            self._level, self.read_to = None, self._parser.CurrentByteIndex

    def _take_text(self) -> str:
        text = "".join(self._text)
        self._text.clear()
        return text

    def _leave_out_text(self) -> None:
        """Handle text outside any field: a possible row is a fault, and the rest a warning."""
        text = self._take_text()
        if not text.strip():
            return
        if self._level is not None and "#" in text:
            row = len(self._rows) + 1
            self._fault = tr("row {row} of the level is not between <L> and </L>", row=row)
            self._rows += filter(str.strip, text.split("\n"))
        elif len(self.warnings) < _MOST_BREAKS:
            cause = tr("SLC has no place for the text {text}", text=quote(text.strip()))
            line = self._line_now() - text.lstrip().count("\n")
            self.warnings.append(GridcadeError(cause, line=line))

    def _refuse_entity(self, *_: object) -> None:
        cause = tr("the file declares XML entities, which are never expanded")
        raise GridcadeError(cause, line=self._parser.CurrentLineNumber)


def is_slc(text: str) -> bool:
    return bool(re.match(r"\s*+<", text) and re.search("(?i)<SokobanLevels", text))


def read_slc(text: str) -> Collection:
    """Parse SLC. A level with malformed XML is marked faulty, and reading goes on after it."""
    if text.count("<") - text.count("L>") > _MOST_TAGS:  # Rows cost little.
        raise GridcadeError(tr("it has more than the limit of {limit:,} tags", limit=_MOST_TAGS))
    # The declaration goes, as the text is decoded already. Stray characters must not stop a load.
    text = re.sub(r"\A\s*+<\?xml[^>]*+>", lambda found: "\n" * found[0].count("\n"), text)
    data = _LONE_AMPERSAND.sub("&amp;", _NOT_XML.sub("\ufffd", text)).encode()
    levels: list[Level] = []
    warnings: list[GridcadeError] = []
    header: dict[str, str] = {}
    line = 1
    for breaks in range(_MOST_BREAKS + 1):
        reader = _Reader(line)
        broken = reader.parse(data)
        levels += reader.levels
        warnings += reader.warnings
        header = reader.header | header
        if broken is None:
            break
        fault, place = broken
        after = _LEVEL_START.search(data, max(place, len(_REOPENING) + 1) if breaks else place)
        if not (levels or after) or breaks == _MOST_BREAKS:
            raise fault
        end = after.start() if after else len(data)
        part = data[reader.read_to : end]
        if after is None or _LEVEL_START.search(part) or _ROW.search(part.decode()):
            levels.append(_salvaged(part, fault, is_last=after is None))
        else:
            warnings.append(fault)  # It is between two levels, or before the first.
        if after is None:
            break
        line += data.count(b"\n", 0, end)
        data = _REOPENING + data[end:]
    links = (f"{key.title()}: {header[key]}" for key in ("email", "url") if header.get(key))
    return Collection(
        tuple(levels),
        title=header.get("title", ""),
        author=header.get("author", ""),
        notes="\n".join([header.get("description", ""), *links]).strip(),
        _warnings=tuple(warnings),
    )


def unknown_markup(text: str) -> list[str]:
    """The comments, elements and attributes that a `Collection` does not hold."""
    names = (found[1] or found[2] for found in _NAME.finditer(text))
    unknown = (n for n in names if n.lower() not in _KEPT and not n.startswith(("xmlns", "xsi")))
    return ["<!-- -->" if name == "!--" else name for name in dict.fromkeys(unknown)]


def _salvaged(part: bytes, fault: GridcadeError, is_last: bool) -> Level:
    """Salvage the title, author and rows of a level whose XML is malformed."""
    start = max((found.start() for found in _LEVEL_START.finditer(part)), default=0)
    text = _COLLECTION_START.sub("", part[start:].decode())
    names = {name.lower(): html.unescape(value).strip() for name, value in _ATTRIBUTE.findall(text)}
    is_cut_short = is_last and "</level" not in text[1:].lower()
    rows = [] if is_cut_short else [html.unescape(row) for row in _ROW.findall(text)]
    return _level(names, rows, fault.line, fault.cause)


def _level(names: dict[str, str], lines: list[str], line: int | None, fault: str | None) -> Level:
    rows, flaw = board_rows("\n".join(map(str.rstrip, lines)).strip("\n").split("\n"))
    title, author = names.get("id", ""), names.get("copyright", "")
    board = tuple(rows) if lines else ()
    return Level(board, title=title, author=author, line=line, _fault=fault or flaw)


def header_fields(collection: Collection) -> dict[str, str]:
    """The text of each element that comes before the levels."""
    notes, links = collection.notes.split("\n"), {}
    for tag in ("Email", "Url"):
        if line := next((line for line in notes if re.fullmatch(rf"{tag}: \S.*", line)), None):
            notes.remove(line)
            links[tag] = line.partition(" ")[2]
    return {"Title": collection.title, "Description": "\n".join(notes).strip()} | links


def write_slc(collection: Collection) -> str:
    fields = header_fields(collection)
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
