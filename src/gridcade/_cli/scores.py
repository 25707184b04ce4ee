"""gridcade scores"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.common import say
from gridcade._cli.storing import reporting
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import later, tr

if TYPE_CHECKING:
    from gridcade._store.store import Store

# Each table's name, and its rows as --json prints them.
Tables = Iterator[tuple[str, list[dict[str, Any]]]]
_HEADINGS = {
    "rank": later("Rank"),
    "score": later("Score"),
    "length": later("Length"),
    "player": later("Player"),
    "date": later("Date"),
    "id": "Id",
    "title": later("Title"),
    "best_by": later("Best by"),
    "moves": later("Moves"),
    "pushes": later("Pushes"),
}
_COLUMNS = {
    "snake": ("rank", "score", "length", "player", "date", "id"),
    "sokoban": ("title", "best_by", "moves", "pushes", "player", "date", "id"),
}


@click.command(short_help="List high scores and best solutions, or export a replay.")
@click.option("--json", "as_json", is_flag=True, help="Print one object a line.")
@click.option(
    "--top", type=click.IntRange(1, 10**9), default=10, metavar="N", help="Scores a table (10)."
)
@click.option("--export", type=(str, Path), metavar="ID FILE", help="Write one game's replay.")
def scores(as_json: bool, top: int, export: tuple[str, Path] | None) -> None:
    """List the high scores for each variant, map and speed, and the best Sokoban solutions.

    \b
    Examples:
      gridcade scores
      gridcade scores --json
      gridcade scores --export snake-12 best.replay
    """
    from gridcade._store.folder import home
    from gridcade._store.store import Store

    store = Store(home())
    with reporting(store):
        store.check()
        if export:
            _export(store, *export)
        elif as_json:
            for _, rows in _tables(store, top):
                for row in rows:
                    click.echo(json.dumps(row))
        else:
            _print(store, _tables(store, top))


def _tables(store: Store, top: int) -> Tables:
    from gridcade._app.replay_text import table_name
    from gridcade._store import scores, solutions
    from gridcade._store.replay_file import to_data
    from gridcade._store.replays import Replay

    def common(replay: Replay) -> dict[str, Any]:
        fields = {key: getattr(replay, key) for key in ("player", "date", "assisted")}
        return fields | {"replay": to_data(replay)}

    for table in filter(None, (scores.table(store, key) for key in scores.table_keys(store))):
        ground = table.variant.rules.map
        about = {"game": "snake", "variant": table.variant.name, "map": ground and ground.title}
        about_all = about | {"speed": table.speed, "daily": table.daily or None}
        rows = [
            {"id": f"snake-{id}", **about_all, "rank": rank, "score": game.score}
            | {"length": game.length, "outcome": game.outcome, **common(game)}
            for rank, (id, game) in enumerate(scores.best(store, table, top), 1)
        ]
        yield table_name(table.variant, table.speed, table.daily), rows
    rows = [
        {"id": f"sokoban-{id}", "game": "sokoban", "title": best.level.title, "best_by": by}
        | {"moves": len(best.moves), "pushes": best.pushes, "source": kept.source, **common(best)}
        for id, by, best, kept in solutions.recent(store, -1, replayed=True)
    ]
    yield tr("Sokoban"), rows


def _print(store: Store, tables: Tables) -> None:
    from wcwidth import ljust, width

    from gridcade._app.replay_text import local_time, maker
    from gridcade._core.text import printable

    printed = False
    for name, rows in tables:
        if not rows:
            continue
        keys = _COLUMNS[rows[0]["game"]]
        lines = [[tr(_HEADINGS[key]) for key in keys]]
        for row in rows:
            player = maker(row["player"], row.get("source", ""), row["assisted"])
            shown = row | {"player": player, "date": local_time(row["date"])}
            shown["best_by"] = tr(_HEADINGS.get(row.get("best_by", ""), "")).lower()
            lines.append([printable(str(shown[key])[:40]) for key in keys])
        widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
        click.echo("\n" * printed, nl=False)
        say(name)
        for line in lines:
            say("  " + "  ".join(map(ljust, line, widths)).rstrip())
        printed = True
    if not printed and not store.failure:
        say(tr("No scores yet."))


def _export(store: Store, id: str, file: Path) -> None:
    from gridcade._store import scores, solutions
    from gridcade._store.replay_file import save_replay

    parts = re.fullmatch(r"(snake|sokoban)-([0-9]{1,18})", id)
    found = parts and (scores if parts[1] == "snake" else solutions).by_id(store, int(parts[2]))
    if not found:
        raise GridcadeError(tr("no game has the id {id}; gridcade scores lists them", id=quote(id)))
    if os.path.isfile(file):  # noqa: PTH113 - never raises
        raise GridcadeError(tr("the file is there already; choose another name"), str(file))
    save_replay(found.replay, file)
