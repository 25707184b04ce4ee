"""Reading and changing the settings file by statements, so that a bad line spoils no other."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text, split_lines, tidy
from gridcade._core.language import LANGUAGES, language_of_the_system, tr
from gridcade._core.writing import rewrite_file

_LONGEST_STATEMENT = 30  # In lines.
_MOST_BYTES = MB // 10
_HIDDEN = "#hidden-from-tomlkit "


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
    return list(statements_in(split_lines(read_text(path, _MOST_BYTES))))


def statements_of(data: bytes) -> list[Statement]:
    """Return the statements in the contents of a settings file."""
    return list(statements_in(split_lines(decode(data[:_MOST_BYTES]))))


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


def chosen_language(folder: Path) -> str:
    """Return the language in a data folder's settings, or else the system's."""
    try:
        statements = read_statements(folder / "settings.toml")
    except GridcadeError:
        statements = []
    values = [each.value for each in statements if each.name == "language"]
    return next((code for code in LANGUAGES if code in values[-1:]), language_of_the_system())


def write_value(path: Path, name: str, value: object, template: str) -> None:
    """Set one value. Comments, bad lines and other runs' changes stay as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    rewrite_file(
        path, lambda data: _with_value(data or template.encode(), name, value), _MOST_BYTES
    )


def _with_value(data: bytes, name: str, value: object) -> bytes:
    import tomlkit  # Imported late, on the writer's thread, because it is slow to load.

    from gridcade._core.editing import Edit, TextFile

    file = TextFile(data)
    *tables, key = name.split(".")
    lines, hidden = _for_tomlkit(file.lines, name)
    try:
        table: Any = (document := tomlkit.parse("".join(f"{line}\n" for line in lines)))
        for each in tables:
            table = table.setdefault(each, tomlkit.table())
        table[key] = list(value) if isinstance(value, tuple) else value
    except (tomlkit.exceptions.TOMLKitError, AttributeError, TypeError) as error:
        raise GridcadeError(tr("not valid TOML: {cause}", cause=error)) from None
    new = [hidden.get(line, line) for line in document.as_string().split("\n")[:-1]]
    return file.encode(file.edited([Edit(0, len(file.lines), new)]))[0]


def _for_tomlkit(original: list[str], name: str) -> tuple[list[str], dict[str, str]]:
    """Hide invalid lines in placeholder comments, because tomlkit takes only valid TOML.

    Returns the lines, and the original line for each placeholder.
    """
    lines = list(map(tidy, original))
    statements = list(statements_in(lines))
    last = {each.name: each for each in statements}
    headers = [n for n, line in enumerate(lines) if line.lstrip().startswith("[")]
    bad = {n for before, n in pairwise(headers) if lines[before].strip() == lines[n].strip()}
    for each in statements:
        if each.name is None or each != last[each.name]:
            bad.update(range(each.line - 1, each.line - 1 + each.lines))
    hidden = {f"{_HIDDEN}{n}": original[n] for n in bad}
    lines = [f"{_HIDDEN}{n}" if n in bad else line for n, line in enumerate(lines)]
    if name not in last:
        _add_line_for(lines, name)
    return lines, hidden


def _add_line_for(lines: list[str], name: str) -> None:
    """Add a line for a new setting: uncomment its example, or else insert one at the top."""
    for n, line in enumerate(lines):
        if line.startswith(f"# {name.rpartition('.')[2]} ="):
            trial = [*lines[:n], line.removeprefix("# "), *lines[n + 1 :]]
            if any(each.name == name for each in statements_in(trial)):
                lines[:] = trial
                return
    if "." not in name:
        lines.insert(0, f"{name} = 0")
