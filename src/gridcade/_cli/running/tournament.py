"""Runs `gridcade tournament`: plays every pair of Snake bots, and prints their ratings."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridcade._cli.common import note, running_bots, say
from gridcade._cli.running import bot_batch
from gridcade._cli.running.bot_batch import BotBatch, BotReport, Fault, ReplayFile
from gridcade._cli.running.signals import StopSignals
from gridcade._cli.running.workers import progress_bar, workers
from gridcade._core.language import tr
from gridcade._core.machine import cores
from gridcade._core.text import printable
from gridcade.snake import GameResult, Standing
from gridcade.snake._facade import Contest, Variant, new_tournament


def run_tournament(batch: BotBatch) -> None:
    rules, names, quiet = batch.variant.rules, batch.names, not batch.show_output
    event = new_tournament(rules, names, batch.games, batch.seed, batch.move_limit, quiet)
    keep = batch.replay_maker(_replay_of_loss)
    jobs, played = min(batch.jobs or cores(), event.total_games), 0
    with running_bots(), StopSignals() as stops, stops.work(), workers(jobs) as pool:
        event.check_bots(pool, jobs)
        for number, unfit in event.unfit.items():
            note(bot_batch.retired_line(names[number], unfit.cause))
            bot_batch.show_details(unfit.traceback, unfit.printed)
        with progress_bar(event.total_games) as advance:
            # Few games are queued, as they may be for a bot that is about to be retired.
            for game in event.play(pool, jobs + 1, keep):
                played += 1
                for seat, number in enumerate(game.pair):
                    _add_faults(batch.reports[number], game.result, seat, game.printed[seat])
                if game.kept:
                    game.kept.write(batch.force)
                advance(None)
    if batch.as_json:
        say(*(json.dumps(_as_data(standing)) for standing in event.standings()))
    else:
        say(*_table(event.standings()), bot_batch.games_line(played, event.seeds[0]))
    batch.report_faults(seems_stuck=not played and stops.was_asked)
    stops.exit(0 if played else 2)


def _add_faults(report: BotReport, result: GameResult, seat: int, printed: str) -> None:
    report.has_printed |= bool(printed)
    if error := result.errors[seat]:
        # A forfeit ends a game of two, so it came at the last step.
        place, traceback = (result.seed, result.bots, result.steps), result.tracebacks[seat] or ""
        report.add(Fault(*place, error, traceback, printed), is_drawn=result.winner is None)


def _replay_of_loss(
    variant: Variant, names: Sequence[str], folder: Path, pair: tuple[int, int], contest: Contest
) -> ReplayFile | None:
    if (winner := contest.winner) is None:
        return None
    loser, rival = (_file_name(pair[seat], names) for seat in (1 - winner, winner))
    stem = f"seed{contest.game.seed}-seat{1 - winner}-to-{rival}"
    seated = [names[number] for number in pair]
    return bot_batch.replay_file(variant, seated, contest, folder / loser, stem)


def _file_name(number: int, names: Sequence[str]) -> str:
    """A bot's name for a file. It has the bot's number, since two may have one name."""
    from gridcade._games.snake.match.seats import without_folder

    return f"{number}-" + re.sub(r"\W", "_", without_folder(names[number]))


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
    for each in standings:
        yield from bot_batch.reason_lines(each.bot, each.why_lost, each.why_drawn, each.retired)
    yield tr("The range is the 95% confidence interval. Times are for one move.")
