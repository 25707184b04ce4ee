"""Runs `gridcade tournament`: plays every pair of Snake bots, and prints their ratings."""

import json
import math
import re
import textwrap
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from gridcade._cli.common import note, running_bots, say
from gridcade._cli.running import bot_batch, class_contest
from gridcade._cli.running.bot_batch import BotBatch, BotReport, Fault, ReplayFile
from gridcade._cli.running.class_contest import Entries
from gridcade._cli.running.signals import StopSignals
from gridcade._cli.running.workers import progress_bar, workers
from gridcade._core.language import tr, trn
from gridcade._core.machine import cores
from gridcade._core.text import printable
from gridcade.snake import GameResult, Standing
from gridcade.snake._facade import Contest, Variant, new_tournament

_COLUMNS = 80  # For a class's table.
_LEAST_NAME = 12


def run_tournament(batch: BotBatch, entries: Entries, time_limit: int) -> None:
    """`batch` has the names to show, and `entries` the bots. A `time_limit` of 0 is none."""
    started, is_class, count = time.monotonic(), entries.is_class, len(entries.bots)
    # A limit that the user has set replaces both of those for a class.
    is_guarded = is_class and batch.move_limit is None
    pace, load_limit = (
        (class_contest.PACE, class_contest.LOAD_LIMIT) if is_guarded else (None, None)
    )
    set_up = batch.games, batch.seed, batch.move_limit, not batch.show_output, pace
    event = new_tournament(batch.variant.rules, entries.bots, *set_up)
    keep, played, final = batch.replay_maker(_replay_of_loss), 0, None
    jobs = min(batch.jobs or min(cores(), class_contest.most_jobs(count)), event.total_games)
    class_contest.allow_open_files(count)
    with running_bots(), StopSignals() as stops, stops.work(), workers(jobs) as pool:
        event.check_bots(pool, count, load_limit)
        for number, unfit in event.unfit.items():
            note(bot_batch.retired_line(batch.names[number], unfit.cause))
            if is_class:
                class_contest.show_place(entries.bots[number], unfit.traceback)
            else:
                bot_batch.show_details(unfit.traceback, unfit.printed)
        seconds = started + time_limit - time.monotonic() if time_limit else None
        with progress_bar(event.total_games) as advance:
            # Few games are queued, as they may be for a bot that is about to be retired.
            for game in event.play(pool, jobs + 1, keep, seconds):
                played += 1
                for seat, number in enumerate(game.pair):
                    _add_faults(batch.reports[number], game.result, seat, game.printed[seat])
                    batch.reports[number].add_misses(game.misses[seat], game.result.seed)
                if game.kept:
                    game.kept.write(batch.force)
                advance(None)
        if is_class:
            where = batch.variant, batch.names, batch.folder or Path()
            final = event.play_final(pool, partial(class_contest.final_replay, *where))
    if is_class:  # Before the table, or they would push it off the screen.
        _report_students_faults(batch, entries)
    closing = [] if batch.as_json else [bot_batch.games_line(played, event.seeds[0])]
    if time_limit and not stops.was_asked and event.games_left_out:
        closing.append(_left_out_line(event.games_left_out))
    _print_results(batch, entries, event.standings(), closing)
    if final:
        finalists = [batch.names[number] for number in final.pair]
        say(class_contest.final_line(finalists, final.kept.write(force=False)), err=batch.as_json)
    if not is_class:
        batch.report_faults(seems_stuck=not played and stops.was_asked)
    stops.exit(0 if played else 2)


def _print_results(
    batch: BotBatch, entries: Entries, standings: list[Standing], closing: list[str]
) -> None:
    """Print the standings and the lines below them. With --json those go to standard error."""
    standings = [each._replace(bot=batch.names[each.number]) for each in standings]
    lines = []
    if batch.as_json:
        say(*(json.dumps(_as_data(each, entries)) for each in standings))
    else:
        say(*_table(standings, entries.is_class))
        for each in standings:
            # Two lines for each student would bury the table.
            reasons = ({}, {}) if entries.is_class else (each.why_lost, each.why_drawn)
            lines += bot_batch.reason_lines(each.bot, *reasons, each.retired)
        lines.append(tr("The range is the 95% confidence interval. Times are for one move."))
    if entries.without_bots:
        students = ", ".join(entries.without_bots)
        lines.append(tr("No .py file with choose(view) was found for: {names}.", names=students))
    for line in lines + closing:
        parts = textwrap.wrap(line, _COLUMNS, subsequent_indent="  ", break_on_hyphens=False)
        say(*(parts if entries.is_class else [line]), err=batch.as_json)


def _left_out_line(count: int) -> str:
    return trn(
        "There was no time for {count} more game; --time-limit 0 plays them all.",
        "There was no time for {count} more games; --time-limit 0 plays them all.",
        count,
    )


def _report_students_faults(batch: BotBatch, entries: Entries) -> None:
    for report, bot in zip(batch.reports, entries.bots, strict=True):
        if repeats := report.repeats_line():
            note(repeats)
        if first := report.first_fault():
            summary, fault = first
            note(summary)
            class_contest.show_place(bot, fault.traceback)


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


def _as_data(standing: Standing, entries: Entries) -> dict[str, object]:
    def finite(rating: float | None) -> float | None:
        return round(rating, 1) if rating is not None and math.isfinite(rating) else None

    names = dict(zip(entries.bots, entries.names, strict=True))

    def place(game: GameResult) -> tuple[int, list[int], list[int]]:
        """Its place in the round robin. Under a time limit, games are played in another order."""
        seats = [entries.bots.index(bot) for bot in game.bots]
        return game.seed, sorted(seats), seats

    losses = [
        {
            "seed": game.seed,
            "bots": [names[bot] for bot in game.bots],
            "winner": game.winner,
            "errors": game.errors,
        }
        for game in sorted(standing.losses, key=place)
    ]
    return standing._asdict() | {
        **{key: finite(getattr(standing, key)) for key in ("rating", "low", "high")},
        "mean_ms": round(standing.mean_ms, 3),
        "longest_ms": round(standing.longest_ms, 3),
        "losses": losses,
        "faults": len(standing.faults),
        "source": entries.bots[standing.number],
    }


def _table(standings: list[Standing], is_class: bool) -> Iterator[str]:
    """The table's lines. A class's has each bot's place, and long names are cut to fit."""
    from wcwidth import clip, ljust, rjust, wcswidth

    counts, spans = (tr("Won"), tr("Drawn"), tr("Lost")), (tr("Mean ms"), tr("Longest ms"))
    rows = [[tr("Bot"), tr("Rating"), tr("Range"), *counts, *spans]]
    for each in standings:
        low, high = (f"{end:.0f}" if math.isfinite(end) else "?" for end in (each.low, each.high))
        rating = ("-", "-") if each.rating is None else (f"{each.rating:.0f}", f"{low}..{high}")
        games = map(str, (each.won, each.drawn, each.lost))
        has_played = each.won or each.drawn or each.lost
        times = (f"{each.mean_ms:.2f}", f"{each.longest_ms:.1f}") if has_played else ("-", "-")
        rows.append([printable(each.bot), *rating, *games, *times])
    if is_class:
        places = ["", *_places(standings)]
        digits = max(map(len, places))
        # The longest move gives its room to the names.
        rows = [
            [f"{place:>{digits}} {row[0]}", *row[1:-1]]
            for place, row in zip(places, rows, strict=True)
        ]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    if is_class:
        room = _COLUMNS - 1 - sum(width + 2 for width in widths[1:])
        widths[0] = min(widths[0], max(room, _LEAST_NAME))
    for name, *figures in rows:
        shown = name if wcswidth(name) <= widths[0] else clip(name, 0, widths[0] - 1) + "…"
        yield "  ".join([ljust(shown, widths[0]), *map(rjust, figures, widths[1:])])


def _places(standings: list[Standing]) -> list[str]:
    """Each bot's place, which equals share. A bot with no rating has none."""
    ratings = [round(each.rating, 6) for each in standings if each.rating is not None]
    places = [str(ratings.index(rating) + 1) for rating in ratings]
    return places + [""] * (len(standings) - len(places))
