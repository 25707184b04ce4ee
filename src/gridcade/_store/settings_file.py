"""Reading the settings file one TOML statement at a time, so that a bad line spoils no other."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gridcade._core.files import MB, read_text, split_lines

_LONGEST_STATEMENT = 30  # In lines.
MOST_BYTES = MB // 10


class Statement(NamedTuple):
    """One setting as the file has it, with the lines that it takes."""

    line: int  # From 1.
    lines: int
    name: str | None  # Dotted, as in "keys.up". None if the line is not TOML.
    value: object = None


def read_statements(path: Path) -> list[Statement]:
    try:
        path.stat()
    except OSError:
        return []
    return list(statements_in(split_lines(read_text(path, MOST_BYTES))))


def statements_in(lines: list[str]) -> Iterator[Statement]:
    table, start = "", 0
    while start < len(lines):
        count, data = _parse(lines, start)
        is_header = lines[start].lstrip().startswith("[")
        if is_header:
            table = re.sub(r"#.*|[^\w.-]", "", lines[start]) + "."
        if data is None:
            yield Statement(start + 1, 1, None)
        elif not is_header:
            for name, value in _flat(data, table):
                yield Statement(start + 1, count, name, value)
        start += count


def _parse(lines: list[str], start: int) -> tuple[int, dict[str, Any] | None]:
    may_go_on = re.search(r"=\s*\[", lines[start])
    for count in range(1, _LONGEST_STATEMENT if may_go_on else 2):
        try:
            return count, tomllib.loads("\n".join(lines[start : start + count]))
        except (ValueError, RecursionError):
            continue
    return 1, None


def _flat(data: dict[str, Any], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in data.items():
        if isinstance(value, dict) and not prefix:
            yield from _flat(value, f"{key}.")
        else:
            yield prefix + key, value
