"""gridcade tournament"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gridcade._cli.bot_runs import explain_no_games, told_apart
from gridcade._cli.bots import (
    BOT,
    Fault,
    force_option,
    loaded,
    move_limit_option,
    report_faults,
    tell_if_used,
    write_replay,
)
from gridcade._cli.common import INTERRUPTED, say
from gridcade._cli.snake import VARIANT, chosen_variant, field_options, rule_options, with_options
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.text import printable

if TYPE_CHECKING:
    from gridcade.snake import Standing
    from gridcade.snake._facade import Contest, Variant


@click.command(short_help="Rate Snake bots in a round robin.")
@click.argument("source", metavar="VARIANT|RULES.toml", type=VARIANT)
@click.option(
    "--bot",
    "names",
    multiple=True,
    type=BOT,
    required=True,
    metavar="NAME",
    help="easy, medium, hard, perfect, FILE.py:FUNCTION or a URL. Give it again for another.",
)
@move_limit_option
@field_options
@rule_options
@click.option(
    "--games",
    type=click.IntRange(2, 10**6),
    default=20,
    metavar="N",
    help="For each pair of bots, an even number. Default: 20.",
)
@click.option("--seed", type=int, metavar="N", help="Of each pair's first two games.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Default: every core.")
@click.option("--json", "as_json", is_flag=True, help="Print one object a bot.")
@click.option(
    "--replays",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write the games that each bot lost there, in a folder for each bot.",
)
@force_option
def tournament(
    source: str,
    names: tuple[str, ...],
    move_limit: int | None,
    map_file: str | None,
    size: str | None,
    mode: str | None,
    twists: tuple[str, ...],
    foods: int | None,
    games: int,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    folder: Path | None,
    force: bool,
) -> None:
    """Let every pair of bots play VARIANT from both seats, and rate them.

    \b
    Examples:
      gridcade tournament arcade --bot my_bot.py --bot medium --bot hard
      gridcade tournament wrap --bot v1/bot.py --bot v2/bot.py --games 200 --replays lost
      gridcade tournament arcade --bot http://127.0.0.1:8000 --bot hard --move-limit 100
    """
    from gridcade._cli.signals import Stops
    from gridcade._cli.workers import progress_bar, workers
    from gridcade._core.machine import cores
    from gridcade.snake._facade import MOST_BOTS, new_tournament

    if not 2 <= len(names) <= MOST_BOTS:
        raise GridcadeError(
            tr("a tournament has 2 to {most} bots, not {count}", most=MOST_BOTS, count=len(names))
        )
    variant = with_options(chosen_variant(source, map_file, size), mode, twists, foods)
    event = new_tournament(variant.rules, names, games, seed, move_limit)
    tell_if_used(folder, force)
    keep = partial(_keep_loss, variant, told_apart(names), folder, force) if folder else None
    jobs, played = min(jobs or cores(), event.total_games // 2), 0
    with (
        loaded(names, move_limit),
        Stops() as stops,
        stops.work(),
        progress_bar(event.total_games) as bar,
        workers(jobs) as pool,
    ):
        for _ in event.play(pool, 8 * jobs, keep):
            played += 1
            bar.report(None)
    if played:
        _report(event.standings(), played, event.seeds[0], as_json)
    else:
        explain_no_games(names, move_limit)
    click.get_current_context().exit(INTERRUPTED if stops.was_asked else 0)


def _keep_loss(
    variant: Variant,
    names: Sequence[str],
    folder: Path,
    force: bool,
    pair: tuple[int, ...],
    contest: Contest,
) -> None:
    if (winner := contest.winner) is None:
        return
    loser, rival = (_file_name(pair[seat], names) for seat in (1 - winner, winner))
    stem = f"seed{contest.game.seed}-seat{1 - winner}-to-{rival}"
    write_replay(variant, [names[number] for number in pair], contest, folder / loser, stem, force)


def _file_name(number: int, names: Sequence[str]) -> str:
    """With its number, since two bots may have one name."""
    from gridcade._games.snake.seats import without_folder

    return f"{number}-" + re.sub(r"\W", "_", without_folder(names[number]))


def _report(standings: list[Standing], games: int, seed: int, as_json: bool) -> None:
    if as_json:
        say(*(json.dumps(_as_data(standing)) for standing in standings))
    else:
        say(
            *_table(standings),
            tr("The range is the 95% confidence interval. Times are for one move."),
            trn(
                "{count} game, from seed {seed}.",
                "{count} games, from seed {seed}.",
                games,
                seed=seed,
            ),
        )
    for standing in standings:
        for seat, first in standing.faults[:1]:
            error, traceback = first.errors[seat] or "", first.tracebacks[seat] or ""
            # A forfeit ends a game of two, so it came at the last step.
            fault = Fault(first.seed, first.bots, first.steps, error, traceback)
            report_faults(standing.bot, len(standing.faults), fault)


def _as_data(standing: Standing) -> dict[str, object]:
    def finite(rating: float) -> float | None:
        return round(rating, 1) if math.isfinite(rating) else None

    losses = [
        {"seed": game.seed, "bots": game.bots, "winner": game.winner, "errors": game.errors}
        for game in standing.losses
    ]
    return standing._asdict() | {
        **{key: finite(getattr(standing, key)) for key in ("rating", "low", "high")},
        "mean_ms": round(standing.mean_ms, 3),
        "longest_ms": round(standing.longest_ms, 3),
        "losses": losses,
        "faults": len(standing.faults),
    }


def _table(standings: list[Standing]) -> Iterator[str]:
    from wcwidth import ljust, rjust, wcswidth

    counts, spans = (tr("Won"), tr("Drawn"), tr("Lost")), (tr("Mean ms"), tr("Longest ms"))
    rows = [[tr("Bot"), tr("Rating"), tr("Range"), *counts, *spans]]
    for each in standings:
        low, high = (f"{end:.0f}" if math.isfinite(end) else "?" for end in (each.low, each.high))
        rating = f"{each.rating:.0f}", f"{low}..{high}"
        games = map(str, (each.won, each.drawn, each.lost))
        times = f"{each.mean_ms:.2f}", f"{each.longest_ms:.1f}"
        rows.append([printable(each.bot), *rating, *games, *times])
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        yield "  ".join([ljust(name, widths[0]), *map(rjust, figures, widths[1:])])
