"""`gridcade simulate`, which plays many games of Snake between bots and sums them up."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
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
    tell_if_used,
)
from gridcade._cli.running.bots import loaded
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

if TYPE_CHECKING:
    from gridcade.snake import Rules
    from gridcade.snake._facade import Contest, Variant

Row = dict[str, Any]


@click.command(short_help="Let Snake bots play many games, with no screen.")
@bot_options("easy, medium, hard, perfect, FILE.py:FUNCTION or a URL. Once for each snake.")
@click.option(
    "--games", type=click.IntRange(1, 10**9), default=10, metavar="N", help="Default: 10."
)
@click.option("--seed", type=int, metavar="N", help="Of the first game; each next game adds 1.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one object a game.")
@click.option("--trace", is_flag=True, help="With --json and one bot: add its foods and moves.")
@replay_options("Write each game's replay there, as SEED.replay.")
def simulate(
    source: str,
    names: tuple[str, ...],
    move_limit: int | None,
    show_output: bool,
    games: int,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    trace: bool,
    folder: Path | None,
    force: bool,
    **rule_choices: Any,
) -> None:
    """Play games of VARIANT between bots, or with one bot alone, and sum them up.

    \b
    Examples:
      gridcade simulate fill --bot perfect --size 10x10 --games 100
      gridcade simulate arcade --bot my_bot.py:choose --bot hard --seed 1
      gridcade simulate wrap --mode royale --bot hard --bot medium --replays games
    """
    from gridcade._cli.running.signals import StopSignals
    from gridcade._cli.running.workers import progress_bar
    from gridcade._core.machine import cores
    from gridcade._core.rng import fresh_seed
    from gridcade.snake._facade import FILE_MOVE_LIMIT, play_games

    if trace and (not as_json or len(names) > 1):
        raise GridcadeError(tr("--trace needs --json, and just one --bot"))
    variant = chosen_variant(source, **rule_choices)
    rules = variant.rules
    first = fresh_seed() if seed is None else seed
    _check(rules, names, range(first, first + games))
    tally = _Totals(names)
    tell_if_used(folder, force)
    keep = partial(_replay, variant, distinct_names(names), folder) if folder else None
    quiet = not show_output
    play = partial(play_games, rules, names, trace, keep=keep, move_limit=move_limit, quiet=quiet)
    with (
        StopSignals() as stops,
        stops.work(),
        loaded(names, FILE_MOVE_LIMIT if move_limit is None else move_limit, quiet),
        progress_bar(games) as bar,
    ):
        for row in _games(play, rules, range(first, first + games), jobs or cores()):
            if folder:
                row.pop("kept").write(force)
            tally.add(row)
            bar.report(json.dumps(row) if as_json else None)
            if tally.retired:
                break
    if not as_json and tally.games:
        say(*tally.table(), games_line(tally.games, first))
    tally.report()
    if not tally.games:
        explain_no_games(names, move_limit)
    status = 1 if tally.games < games else 0
    click.get_current_context().exit(INTERRUPTED if stops.was_asked else status)


def _check(rules: Rules, names: Sequence[str], seeds: range) -> None:
    """Raise now if the games cannot start, and warn if the autopilot may not win."""
    from gridcade.snake import Game
    from gridcade.snake._facade import NAMES, make_bot

    if len(names) > 8:
        raise GridcadeError(tr("a game has at most 8 snakes, not {count}", count=len(names)))
    Game(rules, seed=seeds[-1], snakes=len(names))
    view = Game(rules, seed=seeds[0], snakes=len(names)).view()
    if names[0] in NAMES and (caveat := make_bot(names[0]).caveat(view)):
        say(f"gridcade: {caveat}", err=True)


def _replay(variant: Variant, names: Sequence[str], folder: Path, contest: Contest) -> ReplayFile:
    return replay_file(variant, names, contest, folder, str(contest.game.seed))


def _games(
    play: Callable[[range], list[Row]], rules: Rules, seeds: range, jobs: int
) -> Iterator[Row]:
    """Play the games, and give their results in the same order for any number of jobs."""
    from gridcade._cli.running.workers import workers
    from gridcade._core.machine import in_order

    with workers(min(jobs, len(seeds))) as pool:
        # Small games go several to a task, since sending one costs as much as playing it.
        size = max(1, min(len(seeds) // (4 * jobs), 1000 // (rules.width * rules.height)))
        chunks = (seeds[start : start + size] for start in range(0, len(seeds), size))
        for rows in in_order(pool, play, chunks, 8 * jobs):
            yield from rows


class _Totals:
    """The sums of the games so far."""

    def __init__(self, names: Sequence[str]) -> None:
        from gridcade.snake._facade import Attendance

        self.games = self._steps = self._stalled = 0
        self.retired: dict[int, str] = {}  # The cause, by seat.
        self._names = names
        self._totals = [Counter[str]() for _ in names]
        self._why_lost = [Counter[str]() for _ in names]
        self._why_drawn = [Counter[str]() for _ in names]
        self._attendances = [Attendance() for _ in names]
        self._remarks = list(map(BotReport, names))

    def add(self, row: Row) -> None:
        """Count one game, and leave in its row only what --json prints."""
        from gridcade.snake._facade import mark_retired

        tracebacks, forfeits, printed = (
            row.pop(key, {}) for key in ("tracebacks", "forfeits", "printed")
        )
        mark_retired(row, self._attendances)  # A worker has seen only some of the games.
        self.games += 1
        self._steps += row["steps"]
        if row["outcome"] == "stalled":
            self._stalled += 1
        is_drawn = row["winner"] is None and len(self._names) > 1
        for seat, snake in enumerate(row["snakes"]):
            self._totals[seat].update(length=snake["length"], score=snake["score"])
            if row["winner"] == seat:
                self._totals[seat]["won"] += 1
            else:
                (self._why_drawn if is_drawn else self._why_lost)[seat][snake["reason"]] += 1
            if snake["error"]:
                details = tracebacks.get(seat, ""), printed.get(seat, "")
                fault = Fault(row["seed"], self._names, forfeits[seat], snake["error"], *details)
                self._remarks[seat].add(fault, is_drawn)
            if snake["retired"]:
                self.retired[seat] = snake["retired"]
            self._remarks[seat].has_printed |= seat in printed

    def table(self) -> Iterator[str]:
        from wcwidth import ljust, rjust

        width = max(6, *map(len, self._names))
        headings = tr("Won"), tr("Share"), tr("Length"), tr("Score"), tr("Steps")
        yield ljust(tr("Bot"), width) + "".join(map(rjust, headings, (9, 8, 10, 10, 12)))
        for name, total in zip(self._names, self._totals, strict=True):
            won, length, score = (total[key] / self.games for key in ("won", "length", "score"))
            means = f"{length:8.1f}  {score:8.1f}  {self._steps / self.games:10.1f}"
            yield f"{name:<{width}}  {total['won']:7}  {won:6.1%}  {means}"
        draws = self.games - sum(total["won"] for total in self._totals)
        notes = [tr("Drawn: {draws}.", draws=draws)] if len(self._names) > 1 else []
        if self._stalled:
            notes.append(
                tr("Stopped as nothing was being eaten: {stalled}.", stalled=self._stalled)
            )
        for seat, name in enumerate(self._names):
            lost, drawn = self._why_lost[seat], self._why_drawn[seat]
            yield from reason_lines(name, lost, drawn, self.retired.get(seat))
        yield " ".join([tr("Length, score and steps are means."), *notes])

    def report(self) -> None:
        for remarks in self._remarks:
            remarks.report()
        for seat, cause in self.retired.items():
            say(f"gridcade: {retired_line(self._names[seat], cause)}", err=True)
