"""`gridcade solutions`, which lists, imports, claims and exports Sokoban solutions."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

from gridcade._cli.common import (
    File,
    check_output,
    encoding_option,
    is_rewrite,
    read_levels,
    reporting,
    say,
)
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

if TYPE_CHECKING:
    from gridcade._games.sokoban.records.snapshots import StoredMoves
    from gridcade._ui.context import Context

# The actions that each option may be used with.
_ACTIONS_OF = {
    "--json": ["list"],
    "--collection": ["export"],
    "--all": ["export"],
    "--mine": ["export", "import"],
    "--maker": ["claim"],
    "--force": ["export"],
    "--dry-run": ["import", "claim"],
}


@click.command(short_help="List, export, import or claim your Sokoban solutions.")
@click.argument("way", type=click.Choice(["list", "export", "import", "claim"]))
@click.argument("file", required=False, type=File())
@click.option("--json", "as_json", is_flag=True, help="List one JSON object a line.")
@click.option("--collection", type=File(), metavar="FILE", help="Export only these levels.")
@click.option("--all", "everything", is_flag=True, help="Export every solution and snapshot.")
@click.option(
    "--mine", is_flag=True, help="Export only your own, or import those with no maker as yours."
)
@click.option("--maker", metavar="NAME", help="Claim those under this other name of yours.")
@click.option("--force", is_flag=True, help="Export over a file that is there.")
@click.option("--dry-run", is_flag=True, help="Only say what an import or a claim would do.")
@encoding_option
def solutions(
    way: str,
    file: str | None,
    as_json: bool,
    collection: str | None,
    everything: bool,
    mine: bool,
    maker: str | None,
    force: bool,
    dry_run: bool,
    encoding: str | None,
) -> None:
    """List solutions and snapshots, write your best to a SOK file, or take in those of one.

    To claim is to make the imported ones with no maker yours, for all levels or those of FILE.

    \b
    Examples:
      gridcade solutions list my-levels.sok
      gridcade solutions import from-yasc.sok --mine
      gridcade solutions claim
      gridcade solutions export mine.sok --collection my-levels.sok --mine
    """
    from gridcade._games.sokoban.records.import_export import Claim, Import, export_solutions
    from gridcade._shell.registry import new_context

    given = as_json, collection, everything, mine, maker, force, dry_run
    for (option, actions), is_given in zip(_ACTIONS_OF.items(), given, strict=True):
        if is_given and way not in actions:
            its_actions = ", ".join(actions)
            raise GridcadeError(tr("{option} goes only with {way}", option=option, way=its_actions))
    context = new_context()
    with reporting(context.store):
        if way == "list":
            _list(context, file, encoding, as_json)
        elif way == "claim":
            claim = Claim(context, read_levels(file, encoding) if file else None, maker)
            say(claim.describe() if dry_run else claim.keep())
        elif file is None:
            raise GridcadeError(tr("{way} needs the name of a file", way=way))
        elif way == "export":
            if collection and is_rewrite(collection, file):
                raise GridcadeError(tr("the export would replace its own collection"), file)
            check_output(file, force)
            only = read_levels(collection, encoding) if collection else None
            say(export_solutions(context, file, only, everything, mine))
        elif dry_run:
            say(Import(context, file, encoding).describe(mine) or tr("Nothing in it is new."))
        else:
            say(Import(context, file, encoding).keep(mine))


def _list(context: Context, file: str | None, encoding: str | None, as_json: bool) -> None:
    """List the solutions. With a file, list those of its levels, and those that it holds."""
    from gridcade._games.sokoban.records import level_solutions, snapshots

    store = context.store
    store.check()
    if file is None:
        listed = snapshots.of_all_levels(store)
    else:
        levels = read_levels(file, encoding)
        known, listed = snapshots.levels_with_rows(store, levels), []
        for index, level in enumerate(levels):
            stored = snapshots.of_level(store, level) if index in known else []
            listed += level_solutions.joined(stored, level)
    for kept in listed:
        lurd = level_solutions.lurd_of(kept)
        if as_json:
            click.echo(json.dumps(_fields(kept, lurd, context.settings.player)))
        else:
            say(_line(kept, lurd))
    if not listed and not as_json and not store.failure:
        say(tr("No solutions yet."))


def _fields(kept: StoredMoves, lurd: str | None, player: str) -> dict[str, object]:
    return {
        "title": kept.level.title,
        "board": kept.level.rows,
        "moves": kept.moves if lurd is None else lurd,
        "solved": kept.solved,
        "solver": kept.maker,
        "source": kept.source,
        "name": kept.name,
        "date": kept.date,
        "collection": kept.origin.collection or None,
        "mine": kept.is_own(player),
        "reverse": kept.reverse,
        "fits": lurd is not None,
    }


def _line(kept: StoredMoves, lurd: str | None) -> str:
    from gridcade._games.sokoban.records.level_solutions import summary

    title = kept.level.title or tr("Untitled")
    about = kept.origin.collection, title, kept.name, summary(kept, lurd), kept.maker
    return "  ".join(filter(None, about)) + f"  ({kept.source})"
