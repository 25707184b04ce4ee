"""Reading TOML files, with errors that name the line."""

import os
import re
import tomllib
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, StrPath, read_text, split_lines
from gridcade._core.language import tr
from gridcade._core.options import OptionError

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_TABLE = re.compile(r"\s*\[+\s*([\w-]+)")


class TomlFile:
    """A TOML file's lines, kept so that a bad option can be traced back to one."""

    def __init__(self, path: StrPath) -> None:
        self.name = os.fspath(path)
        self.lines = split_lines(read_text(path, 1 * MB))

    def parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(self.lines))
        except RecursionError:
            raise GridcadeError(tr("not valid TOML: nested too deeply"), self.name) from None
        except ValueError as error:
            position = _POSITION.search(str(error))
            line = int(position[1] or len(self.lines)) if position else None
            cause = _POSITION.sub("", str(error))
            cause = cause[:1].lower() + cause[1:]
            if cause == "invalid value":
                cause += tr(' (text needs plain quotes, as in edge = "wrap")')
            cause = tr("not valid TOML: {cause}", cause=cause)
            raise GridcadeError(cause, self.name, line) from None

    def locate(self, error: OptionError, table: str = "") -> GridcadeError:
        """Return `error` with this file's name and the line that sets the option at fault."""
        lines = (self._line_of(re.escape(key), table) for key in error.keys)
        return GridcadeError(error.cause, self.name, next(filter(None, lines), None))

    def _line_of(self, key: str, table: str) -> int | None:
        """The first line that sets `key` in `table` or, failing that, anywhere."""
        sets_key = re.compile(rf"""(?:^|[{{,.])\s*["']?{key}["']?\s*[=.]|^\s*\[+\s*{key}\s*[].]""")
        current, lines = "", []
        for number, line in enumerate(self.lines, 1):
            if not line.lstrip().startswith("#") and sets_key.search(line):
                lines.append((current != table, number))
            if header := _TABLE.match(line):
                current = header[1]
        return min(lines)[1] if lines else None
