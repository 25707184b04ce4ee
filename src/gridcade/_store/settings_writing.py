"""Changing one setting in the settings file while keeping its comments and layout."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import tomlkit

from gridcade._core.editing import Edit, TextFile
from gridcade._core.errors import GridcadeError
from gridcade._core.files import tidy
from gridcade._core.language import tr
from gridcade._core.writing import rewrite_file
from gridcade._store.settings_file import MOST_BYTES, statements_in

_HIDDEN = "#hidden-from-tomlkit "


def write_value(path: Path, name: str, value: object, template: str) -> None:
    """Set one value. Comments, bad lines and other runs' changes stay as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    rewrite_file(path, lambda data: _with_value(data or template.encode(), name, value), MOST_BYTES)


def _with_value(data: bytes, name: str, value: object) -> bytes:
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
