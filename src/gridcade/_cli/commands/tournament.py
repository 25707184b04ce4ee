"""`gridcade tournament`, which plays every pair of Snake bots and rates them."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.commands.snake import bot_options, chosen_variant
from gridcade._cli.common import INTERRUPTED, jobs_option, say
from gridcade._cli.running.bot_reports import (
    BotReport,
    Fault,
    ReplayFile,
    distinct_names,
    explain_no_games,
    games_line,
    reason_lines,
    replay_file,
    replay_options,
    retired_line,
    show_details,
    tell_if_used,
)
from gridcade._cli.running.bots import stopping_bots
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import printable

if TYPE_CHECKING:
    from gridcade.snake import GameResult, Standing
    from gridcade.snake._facade import Contest, Variant


@click.command(short_help="Rate Snake bots in a round robin.")
@bot_options("easy, medium, hard, perfect, FILE.py:FUNCTION or a URL. Give it again for another.")
@click.option(
    "--games",
    type=click.IntRange(2, 10**6),
    default=20,
    metavar="N",
    help="For each pair of bots, an even number. Default: 20.",
)
@click.option("--seed", type=int, metavar="N", help="Of each pair's first two games.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one object a bot.")
@replay_options("Write the games that each bot lost there, in a folder for each bot.")
def tournament(
    source: str,
    names: tuple[str, ...],
    move_limit: int | None,
    show_output: bool,
    games: int,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    folder: Path | None,
    force: bool,
    **rule_choices: Any,
) -> None:
    """Let every pair of bots play VARIANT from both seats, and rate them.

    \b
    Examples:
      gridcade tournament arcade --bot my_bot.py --bot medium --bot hard
      gridcade tournament wrap --bot v1/bot.py --bot v2/bot.py --games 200 --replays lost
      gridcade tournament arcade --bot http://127.0.0.1:8000 --bot hard --move-limit 100
    """
    from gridcade._cli.running.signals import StopSignals
    from gridcade._cli.running.workers import progress_bar, workers
    from gridcade._core.machine import cores
    from gridcade.snake._facade import MOST_BOTS, new_tournament

    if not 2 <= len(names) <= MOST_BOTS:
        raise GridcadeError(
            tr("a tournament has 2 to {most} bots, not {count}", most=MOST_BOTS, count=len(names))
        )
    variant = chosen_variant(source, **rule_choices)
    event = new_tournament(variant.rules, names, games, seed, move_limit, not show_output)
    tell_if_used(folder, force)
    keep = partial(_replay_of_loss, variant, distinct_names(names), folder) if folder else None
    jobs, played = min(jobs or cores(), event.total_games), 0
    remarks = list(map(BotReport, names))
    with stopping_bots(), StopSignals() as stops, stops.work(), workers(jobs) as pool:
        event.check_bots(pool, jobs)
        for number, unfit in event.unfit.items():
            say(f"gridcade: {retired_line(names[number], unfit.cause)}", err=True)
            show_details(unfit.traceback, unfit.printed)
        with progress_bar(event.total_games) as bar:
            # Few games are queued, as they may be for a bot that is about to be retired.
            for game in event.play(pool, jobs + 1, keep):
                played += 1
                for seat, number in enumerate(game.pair):
                    _note(remarks[number], game.result, seat, game.printed[seat])
                if game.kept:
                    game.kept.write(force)
                bar.report(None)
    _report(event.standings(), played, event.seeds[0], as_json)
    for each in remarks:
        each.report()
    if not played and stops.was_asked:
        explain_no_games(names, move_limit)
    status = 0 if played else 2
    click.get_current_context().exit(INTERRUPTED if stops.was_asked else status)


def _note(remarks: BotReport, result: GameResult, seat: int, printed: str) -> None:
    remarks.has_printed |= bool(printed)
    if error := result.errors[seat]:
        # A forfeit ends a game of two, so it came at the last step.
        place, traceback = (result.seed, result.bots, result.steps), result.tracebacks[seat] or ""
        remarks.add(Fault(*place, error, traceback, printed), is_drawn=result.winner is None)


def _replay_of_loss(
    variant: Variant, names: Sequence[str], folder: Path, pair: tuple[int, int], contest: Contest
) -> ReplayFile | None:
    if (winner := contest.winner) is None:
        return None
    loser, rival = (_file_name(pair[seat], names) for seat in (1 - winner, winner))
    stem = f"seed{contest.game.seed}-seat{1 - winner}-to-{rival}"
    return replay_file(variant, [names[number] for number in pair], contest, folder / loser, stem)


def _file_name(number: int, names: Sequence[str]) -> str:
    """A bot's name for a file. It has the bot's number, since two may have one name."""
    from gridcade._games.snake.match.seats import without_folder

    return f"{number}-" + re.sub(r"\W", "_", without_folder(names[number]))


def _report(standings: list[Standing], games: int, seed: int, as_json: bool) -> None:
    if as_json:
        say(*(json.dumps(_as_data(standing)) for standing in standings))
    else:
        say(
            *_table(standings),
            *(
                line
                for each in standings
                for line in reason_lines(each.bot, each.why_lost, each.why_drawn, each.retired)
            ),
            tr("The range is the 95% confidence interval. Times are for one move."),
            games_line(games, seed),
        )


def _as_data(standing: Standing) -> dict[str, object]:
    def finite(rating: float | None) -> float | None:
        return round(rating, 1) if rating is not None and math.isfinite(rating) else None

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
        rating = ("-", "-") if each.rating is None else (f"{each.rating:.0f}", f"{low}..{high}")
        games = map(str, (each.won, each.drawn, each.lost))
        has_played = each.won or each.drawn or each.lost
        times = (f"{each.mean_ms:.2f}", f"{each.longest_ms:.1f}") if has_played else ("-", "-")
        rows.append([printable(each.bot), *rating, *games, *times])
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        yield "  ".join([ljust(name, widths[0]), *map(rjust, figures, widths[1:])])
