"""Reading, counting and checking moves in LURD notation, where a capital letter is a push.

Moves, and the rows of a board too, may be run-length encoded: 3r2(uL) is rrruLuL.
"""

import re
from collections.abc import Sequence

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import BY_LETTER
from gridcade._core.language import later, tr, trn

MAX_MOVES = 1_000_000
_MAX_DEPTH = 20
_NOT_A_MOVE = re.compile(r"[^lurdLURD]")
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
            if len(groups) > _MAX_DEPTH:
                cause = later("its brackets nest deeper than the limit of {max_depth}")
                raise GridcadeError(tr(cause, max_depth=_MAX_DEPTH))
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


def plain_moves(text: str) -> str:
    """Expand run-length encoded moves to one letter each. A save's redo list, after *, is cut."""
    try:
        moves = expand("".join(text.split()), MAX_MOVES).partition("*")[0]
    except GridcadeError as error:
        raise GridcadeError(tr("the moves cannot be read: {cause}", cause=error.cause)) from None
    if moves.startswith(("[", "<")):
        raise GridcadeError(tr("these moves are from reverse mode"))
    if strange := _NOT_A_MOVE.search(moves):
        cause = later("move {number}, {strange!r}, is not one of l, u, r and d")
        raise GridcadeError(tr(cause, number=strange.end(), strange=strange[0]))
    return moves


def count_pushes(lurd: str) -> int:
    return sum(map(lurd.count, "LURD"))


def count_box_lines(lurd: str) -> int:
    """Count the runs of pushes in one direction, with no other move between."""
    return len(re.findall("L+|U+|R+|D+", lurd))


def count_box_changes(lurd: str) -> int:
    """Count how often the player starts pushing a different box, including the first box."""
    x = y = changes = 0
    last_box = None
    for run in re.findall("l+|u+|r+|d+|L+|U+|R+|D+", lurd):
        way = BY_LETTER[run[0].lower()]
        first_box = x + way.dx, y + way.dy
        x, y = x + len(run) * way.dx, y + len(run) * way.dy
        if run.isupper():
            if first_box != last_box:
                changes += 1
            last_box = x + way.dx, y + way.dy
    return changes


def counts(moves: int, pushes: int) -> str:
    steps = trn("{count} move", "{count} moves", moves)
    return ", ".join([steps, trn("{count} push", "{count} pushes", pushes)])


def optimal_note(count: str) -> str:
    """The message that a solution is optimal in `count`, which is "pushes" or "moves"."""
    if count == "pushes":
        return tr("no solution has fewer pushes")
    return tr("no solution has fewer moves")


def as_solution(rows: Sequence[str], text: str) -> str | None:
    """Return the moves with pushes in capitals if they solve a playable level, or else None.

    For speed it plays them on a string, not a `Game`: a collection can hold millions of moves.
    """
    try:
        moves = plain_moves(text).lower()
    except GridcadeError:
        return None
    flat, width = flattened(rows)
    boxes = {match.start() for match in re.finditer(r"[$*]", flat)}
    start, at = boxes.copy(), max(flat.find("@"), flat.find("+"))
    steps, made = {"l": -1, "r": 1, "u": -width, "d": width}, []
    for letter in moves:
        at += (step := steps[letter])
        if flat[at] == "#":
            return None
        if at in boxes:
            if flat[at + step] == "#" or at + step in boxes:
                return None
            boxes.remove(at)
            boxes.add(at + step)
            letter = letter.upper()
        made.append(letter)
    astray = [box for box in boxes if flat[box] not in ".*+"]
    # Only boxes that were walled off from the start may be off their goals.
    floor = reachable_bits(flat, width, at) if astray else 0
    if any(box not in start or floor >> box & 1 for box in astray):
        return None
    lurd = "".join(made)
    return lurd if lurd != moves else None


def flattened(rows: Sequence[str]) -> tuple[str, int]:
    """The board as one string, with a wall all round it; and the length of a row in that."""
    width = max(map(len, rows), default=0)
    edge = "#" * (width + 2)
    return edge + "#".join([row.ljust(width) for row in rows]) + edge, width + 1


def reachable_bits(flat: str, width: int, start: int) -> int:
    """Flood-fill from `start`, and return bit n set if flat[n] is reached. Rows end in a wall."""
    free, seen, last = bits(flat, _FREE), 1 << start, 0
    while seen != last:
        last = seen
        seen |= (seen << 1 | seen >> 1 | seen << width | seen >> width) & free
        # Adding carries a bit along a whole run of floor at once.
        seen |= ((free + seen) ^ free) & free
    return seen


def bits(flat: str, table: bytes) -> int:
    """Return a number whose bit n is set if flat[n] is one of the table's characters."""
    return int(flat.encode().translate(table)[::-1], 2)


def bit_table(chars: str) -> bytes:
    return bytes(ord("1" if chr(code) in chars else "0") for code in range(256))


_FREE = bit_table("@+$*. ")
