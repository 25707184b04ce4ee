"""Run-length encoding, as SOK files use it for boards and for moves: 3r2(uL) is rrruLuL."""

import re

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

MAX_DEPTH = 20
_TOKEN = re.compile(r"([0-9]*+)([^0-9])([^0-9()]*+)")
_ENCODED = re.compile(r"[0-9()]")
_COUNT_AFTER = re.compile(r"([a-zA-Z]|\([^()]*+\))([0-9]++)")


def counts_first(text: str) -> str:
    """Rewrite r2u1, as some programs write it, to 2r1u. Other text is returned unchanged."""
    return text if text[:1].isdigit() else _COUNT_AFTER.sub(r"\2\1", text)


def expand(text: str, limit: int) -> str:
    """Decode run-length text. Raises before building more than `limit` characters."""
    if not _ENCODED.search(text):
        if len(text) > limit:
            raise _too_long(limit)
        return text
    if text[-1].isdigit():
        raise GridcadeError(tr("a count at its end repeats nothing"))
    groups: list[tuple[int, list[str]]] = [(1, [])]
    size = 0
    for token in _TOKEN.finditer(text):
        digits, char, rest = token.groups()
        if len(digits) > 9:
            raise _too_long(limit)
        count = int(digits or 1)
        if char == "(":
            if len(groups) > MAX_DEPTH:
                raise GridcadeError(
                    tr(
                        "its brackets nest deeper than the limit of {max_depth}",
                        max_depth=MAX_DEPTH,
                    )
                )
            groups.append((count, []))
            count, char = 0, ""
        elif char == ")":
            if len(groups) == 1 or digits:
                raise GridcadeError(tr("its brackets do not match"))
            count, parts = groups.pop()
            char = "".join(parts)
            size -= len(char)
        size += count * len(char) + len(rest)
        if size > limit:
            raise _too_long(limit)
        groups[-1][1].append(char * count + rest)
    if len(groups) > 1:
        raise GridcadeError(tr("its brackets do not match"))
    return "".join(groups[0][1])


def _too_long(limit: int) -> GridcadeError:
    return GridcadeError(
        tr("it expands to more than the limit of {limit:,} characters", limit=limit)
    )
