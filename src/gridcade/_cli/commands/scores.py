"""`gridcade scores`, which lists the high scores and exports their replays."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.common import reporting, say
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr
from gridcade._core.text import printable

if TYPE_CHECKING:
    from gridcade._store.store import Store
    from gridcade._ui.scoreboard import Listed, ScoreList
    from gridcade._ui.spec import GameSpec

_WIDEST = 40


@click.command(short_help="List high scores and best solutions, or export a replay.")
@click.option("--json", "as_json", is_flag=True, help="Print one object a line.")
@click.option(
    "--top", type=click.IntRange(1, 10**9), default=10, metavar="N", help="Scores a table (10)."
)
@click.option("--export", type=(str, Path), metavar="ID FILE", help="Write one game's replay.")
@click.option("--force", is_flag=True, help="With --export: overwrite FILE if it is there.")
def scores(as_json: bool, top: int, export: tuple[str, Path] | None, force: bool) -> None:
    """List the high scores for each variant, map and speed, and the best Sokoban solutions.

    \b
    Examples:
      gridcade scores
      gridcade scores --json
      gridcade scores --export snake-12 best.replay
    """
    from gridcade._shell.registry import GAMES, open_store

    store = open_store()
    with reporting(store):
        store.check()
        lists = ((game, each) for game in GAMES for each in game.scoreboard().lists(store, top))
        if export:
            _export(store, GAMES, *export, force)
        elif as_json:
            for game, each in lists:
                for listed in each.games:
                    click.echo(json.dumps(_fields(game, listed)))
        elif not _print(lists) and not store.failure:
            say(tr("No scores yet."))


def _fields(game: GameSpec, listed: Listed) -> dict[str, Any]:
    from gridcade._store.replay_file import to_data

    replay = listed.replay
    first = {"id": f"{game.name}-{listed.number}", "game": game.name}
    who = {"player": replay.player, "date": replay.date, "assisted": replay.assisted}
    return first | listed.fields | who | {"replay": to_data(replay)}


def _print(lists: Iterator[tuple[GameSpec, ScoreList]]) -> bool:
    """Print the scores, and return whether there were any."""
    from wcwidth import ljust, width

    printed = False
    for game, (name, head, games) in lists:
        if not games:
            continue
        lines = [[*head, "Id"]]
        for listed in games:
            cells = (printable(cell[:_WIDEST]) for cell in listed.cells)
            lines.append([*cells, f"{game.name}-{listed.number}"])
        widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
        if printed:
            say("")
        say(name, *("  " + "  ".join(map(ljust, line, widths)).rstrip() for line in lines))
        printed = True
    return printed


def _export(store: Store, games: Sequence[GameSpec], id: str, file: Path, force: bool) -> None:
    from gridcade._core.writing import write_file
    from gridcade._store.replay_file import replay_bytes

    name, _, number = id.rpartition("-")
    game = next((game for game in games if game.name == name), None)
    is_an_id = game is not None and re.fullmatch(r"[0-9]{1,18}", number)
    replay = game.scoreboard().replay(store, int(number)) if game and is_an_id else None
    if replay is None:
        raise GridcadeError(tr("no game has the id {id}; gridcade scores lists them", id=quote(id)))
    write_file(file, replay_bytes(replay), replace=force)
