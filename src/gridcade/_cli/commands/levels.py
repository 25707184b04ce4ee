"""gridcade levels, convert and verify: the commands for Sokoban files."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from gridcade._cli.common import (
    File,
    encoding_option,
    is_rewrite,
    read_levels,
    say,
    warn,
    wrote_levels,
)
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.text import shown

if TYPE_CHECKING:
    from gridcade.sokoban import Collection

_MOST_COMPARED = 10_000  # Looking for duplicates takes several times as long as listing.


@click.command(short_help="List and check the levels in a file.")
@click.argument("file", required=False, type=File())
@click.option("--json", "as_json", is_flag=True, help="Print one object a line.")
@encoding_option
def levels(file: str | None, as_json: bool, encoding: str | None) -> None:
    """List the levels in FILE, which may be a zip archive, a folder or - for standard input.
    With no FILE, the bundled levels.

    \b
    Examples:
      gridcade levels my-levels.sok
      gridcade levels old.txt --encoding cp1251 --json
    """
    gc.disable()  # A large collection is millions of objects, and none is garbage.
    try:
        collection = read_levels(file, encoding)
        if as_json:
            sys.stdout.writelines(_json_lines(collection))
            sys.stdout.flush()
        else:
            say(*_text_lines(collection))
    finally:
        gc.enable()


@click.command(short_help="Convert a collection to SOK or SLC.")
@click.argument("source", metavar="IN", type=File())
@click.argument("target", metavar="OUT", type=File())
@click.option("--force", is_flag=True, help="Overwrite OUT if it is there.")
@encoding_option
def convert(source: str, target: str, force: bool, encoding: str | None) -> None:
    """Write the levels of IN to OUT, as SOK (.sok, .xsb, .txt) or SLC (.slc).

    \b
    Examples:
      gridcade convert old-levels.zip levels.sok
    """
    from gridcade._core.writing import check_may_write, rewrite_file, write_file
    from gridcade.sokoban._facade import MAX_BYTES, LevelFile, converted, refusal

    check_may_write(target, force)
    collection = read_levels(source, encoding)
    faults = [
        GridcadeError(tr("level {number}, {fault}", number=number, fault=refusal(level)))
        for number, level in enumerate(collection, 1)
        if level.error
    ]
    if is_rewrite(source, target):
        count = len(collection)
        rewrite_file(target, lambda data: LevelFile(data, encoding).tidied(target), MAX_BYTES)
    else:
        data, count, losses = converted(collection, target)
        write_file(target, data, MAX_BYTES, replace=force)
        told = set(map(str, faults))
        faults += (loss for loss in losses if str(loss) not in told)
    warn(faults)
    say(wrote_levels(count, target))


@click.command(short_help="Check whether moves solve a level.")
@click.argument("file", type=File())
@click.argument("moves")
@click.option("--level", "number", type=int, default=1, metavar="N", help="Counted from 1.")
@encoding_option
def verify(file: str, moves: str, number: int, encoding: str | None) -> None:
    """Play MOVES, in LURD, on a level of FILE. The exit status is 0 if they solve it and 1 if not.

    \b
    Examples:
      gridcade verify my-levels.sok --level 3 "ull3R"
    """
    from gridcade._games.sokoban.library.opening import numbered_level
    from gridcade.sokoban import Game
    from gridcade.sokoban._facade import counts, plain_moves

    game = Game(numbered_level(read_levels(file, encoding), number, file))
    moves = plain_moves(moves)
    try:
        game.play(moves)
    except GridcadeError as error:
        say(tr("Not solved: {error}.", error=error))
    else:
        left = len((game.boxes - game.level.goals) & game.level.floor)
        made = counts(game.moves, game.pushes)
        say(
            tr("Solved: {made}.", made=made)
            if game.won
            else tr("Not solved: after {made}, {left} off a goal.", made=made, left=left)
        )
    click.get_current_context().exit(0 if game.won else 1)


def _json_lines(collection: Collection) -> Iterator[str]:
    from gridcade.sokoban._facade import refusal

    encode = json.JSONEncoder(check_circular=False).encode
    for number, level in enumerate(collection, 1):
        error = level.error and str(refusal(level))
        solutions = level.solutions if level.snapshots else ()
        fields = {"number": number, "title": level.title, "board": level.rows}
        yield encode({**fields, "solutions": solutions, "error": error}) + "\n"


def _text_lines(collection: Collection) -> Iterator[str]:
    from gridcade.sokoban._facade import level_key, refusal

    bad = sum(1 for level in collection if level.error)
    author = tr(", by {author}", author=collection.author) if collection.author else ""
    count = trn("{count} level", "{count} levels", len(collection))
    unplayable = tr(", of which {bad} cannot be played", bad=bad) if bad else ""
    yield f"{shown(collection.title + author)}: {count}{unplayable}"
    seen: dict[str, int] = {}
    for number, level in enumerate(collection, 1):
        notes = [shown(level.title)] if level.title else []
        if level.error:
            notes.append(f"[{refusal(level)}]")
        elif len(collection) <= _MOST_COMPARED:
            first = seen.setdefault(level_key(level), number)
            notes += [tr("[same as {first}]", first=first)] if first != number else []
        notes += [tr("[has a solution]")] if level.snapshots and level.solutions else []
        size = f"{max(map(len, level.rows), default=0)}x{len(level.rows)}"
        yield f"{number:>6}  {size:<8} {' '.join(notes)}".rstrip()
