"""The text between boards. No keyword marks its parts, so these rules follow real files' habits."""

import re

from gridcade.sokoban._level import Snapshot

# Starts each line from inside a comment block, which is a note whatever it looks like.
QUOTED = "\0"

KEY = re.compile(r"[;\s]*+(\w[\w -]{0,30}):\s*+(.*)")
MOVES = re.compile(r"(?=.*[lurdLURD\[])[lurdLURD0-9()\[\]* \t]++\\?")
_MORE_MOVES = re.compile(r"[lurdLURD0-9()\[\]* \t]++\\?")
_INLINE = re.compile(
    r"((?:best )?(?:solution|save ?game|snapshot)[^:]{0,40}):\s*+(.+)", re.IGNORECASE
)
_NUMBERED = re.compile(r"(?:level|maze|puzzle|stage): ?[0-9]+", re.IGNORECASE)


def take_value(text: list[str], key: str) -> str | None:
    """Remove the first `key: value` line, and return its value."""
    for index, line in enumerate(text):
        if ":" in line and (pair := KEY.fullmatch(line)) and pair[1].lower() == key:
            del text[index]
            return pair[2]
    return None


def take_title(text: list[str]) -> tuple[str, list[str]]:
    """Remove and return the title of what follows `text`, and any notes that go with it."""
    while text and not text[-1]:
        text.pop()
    start = len(text)
    while start and text[start - 1]:
        start -= 1
    paragraph = text[start:]
    if not paragraph:
        return "", []
    last = paragraph[-1]
    if len(paragraph) > 1 or ":" in last:
        # A paragraph of facts that opens with the level's number belongs to that level.
        for index, line in enumerate(paragraph[:2]):
            if _NUMBERED.fullmatch(line):
                del text[start:]
                return line, paragraph[index + 1 :]
    if last[0] == QUOTED or (":" in last and KEY.fullmatch(last)) or MOVES.fullmatch(last):
        return "", []
    if len(paragraph) > 1 and last[0] not in ";'":
        return "", []
    if last[0] == "'" and len(paragraph) > 1 and re.fullmatch(r";\s*[0-9]+", paragraph[-2]):
        del text[-2:]
        return f"{bare(paragraph[-2])} {last}", []
    if title := bare(last):
        text.pop()
    return title, []


def bare(line: str) -> str:
    title = line.lstrip("; ")
    if len(title) > 2 and title[0] == title[-1] and title[0] in "'\"":
        title = title[1:-1]
    return title if title.isalnum() or any(map(str.isalnum, title)) else ""


def take_snapshots(text: list[str]) -> tuple[Snapshot, ...]:
    """Remove each block of moves, with its title and the notes that follow it."""
    notes: list[str] = []
    found: list[tuple[str, list[str], list[str]]] = []
    current, in_moves = notes, False
    for line in text:
        inline = _INLINE.fullmatch(line)
        if inline and MOVES.fullmatch(inline[2]):
            found.append((inline[1], [inline[2]], current := []))
        elif in_moves and _MORE_MOVES.fullmatch(line):
            found[-1][1].append(line)
        elif MOVES.fullmatch(line):
            found.append((_take_label(current), [line], current := []))
        else:
            current.append(line)
            in_moves = False
            continue
        in_moves = True
    text[:] = notes
    # Joined before they are expanded, since a count can be broken across two lines.
    return tuple(
        Snapshot(re.sub(r"[\s\\]", "", "".join(moves)), title, join(after))
        for title, moves, after in found
    )


def _take_label(text: list[str]) -> str:
    if text and re.fullmatch(r"(?i)(best )?(solution|save|snapshot)[^:]*:?", text[-1]):
        return text.pop().removesuffix(":").strip()
    return take_title(text)[0]


def join(notes: list[str]) -> str:
    return "\n".join(notes).replace(QUOTED, "").strip()
