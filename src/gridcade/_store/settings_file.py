"""A TOML file taken one statement at a time.

So a bad line spoils no other, and changing a value leaves the rest, comments and all, as it was.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gridcade._core.files import MB, read_text, split_lines, write_whole

_LONGEST_STATEMENT = 30  # In lines.
_MOST_FILE = MB // 10


class Statement(NamedTuple):
    line: int  # From 1.
    lines: int
    name: str | None  # Dotted, as in "keys.up". None if the line is not TOML.
    value: object = None


def read_statements(path: Path) -> list[Statement]:
    return list(_statements(_lines(path, "")))


def write_value(path: Path, name: str, value: object, template: str) -> None:
    """Read again first, so that what a person or another copy has changed meanwhile stays."""
    lines = _lines(path, template)
    table, _, key = name.rpartition(".")
    # A JSON string, number, flag or list of them is TOML too.
    text = json.dumps(value, ensure_ascii=False)
    for old in reversed(list(_statements(lines))):
        written = lines[old.line - 1].partition("=")[0]
        if old.name == name and key in written:
            comment = re.search(r"""\s+#[^"']*$""", lines[old.line + old.lines - 2])
            new = f"{written.rstrip()} = {text}{comment[0] if comment else ''}"
            lines[old.line - 1 : old.line - 1 + old.lines] = [new]
            break
    else:
        _insert(lines, table, key, f"{key} = {text}")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, ("\n".join(lines).rstrip("\n") + "\n").encode())


def _insert(lines: list[str], table: str, key: str, statement: str) -> None:
    """In place of the template's commented example if it is there, and else first in its table."""
    headers = [n for n, line in enumerate(lines) if line.lstrip().startswith("[")]
    start = next((n + 1 for n in headers if re.match(rf"\s*\[\s*{table}\s*]", lines[n])), None)
    if table and start is None:
        lines += [f"[{table}]", statement]
        return
    start = start if table and start else 0
    end = next((n for n in headers if n >= start), len(lines))
    example = next((n for n in range(start, end) if lines[n].startswith(f"# {key} =")), None)
    if example is None:
        lines.insert(start, statement)
    else:
        lines[example] = statement


def _lines(path: Path, otherwise: str) -> list[str]:
    try:
        path.stat()
    except OSError:
        return split_lines(otherwise)
    return split_lines(read_text(path, _MOST_FILE))


def _statements(lines: list[str]) -> Iterator[Statement]:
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
