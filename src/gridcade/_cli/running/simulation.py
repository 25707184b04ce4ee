"""Runs `gridcade simulate`: plays many games of Snake between bots, and sums them up."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gridcade._cli.common import note, running_bots, say
from gridcade._cli.running import bot_batch
from gridcade._cli.running.bot_batch import BotBatch, Fault, ReplayFile
from gridcade._cli.running.signals import StopSignals
from gridcade._cli.running.workers import progress_bar, workers
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.machine import cores, in_order
from gridcade._core.rng import fresh_seed
from gridcade.snake import Game, Rules
from gridcade.snake._facade import (
    FILE_MOVE_LIMIT,
    NAMES,
    Attendance,
    Contest,
    Variant,
    make_bot,
    mark_retired,
    play_games,
)

Row = dict[str, Any]


def run_simulation(batch: BotBatch, trace: bool) -> None:
    rules, names = batch.variant.rules, batch.names
    limit, quiet = batch.move_limit, not batch.show_output
    first = fresh_seed() if batch.seed is None else batch.seed
    seeds = range(first, first + batch.games)
    _check(rules, names, seeds)
    totals, keep = _Totals(batch), batch.replay_maker(_replay)
    play = partial(play_games, rules, names, trace, keep=keep, move_limit=limit, quiet=quiet)
    with (
        StopSignals() as stops,
        stops.work(),
        running_bots(names, FILE_MOVE_LIMIT if limit is None else limit, quiet),
        progress_bar(batch.games) as advance,
    ):
        for row in _games(play, rules, seeds, batch.jobs or cores()):
            if keep:
                row.pop("kept").write(batch.force)
            totals.add(row)
            advance(json.dumps(row) if batch.as_json else None)
            if totals.retired:
                break
    if not batch.as_json and totals.games:
        say(*totals.table(), bot_batch.games_line(totals.games, first))
    batch.report_faults(seems_stuck=not totals.games)
    for seat, cause in totals.retired.items():
        note(bot_batch.retired_line(names[seat], cause))
    stops.exit(1 if totals.games < batch.games else 0)


def _check(rules: Rules, names: Sequence[str], seeds: range) -> None:
    """Raise now if the games cannot start, and warn if the autopilot may not win."""
    if len(names) > 8:
        raise GridcadeError(tr("a game has at most 8 snakes, not {count}", count=len(names)))
    Game(rules, seed=seeds[-1], snakes=len(names))
    view = Game(rules, seed=seeds[0], snakes=len(names)).view()
    if names[0] in NAMES and (caveat := make_bot(names[0]).caveat(view)):
        note(caveat)


def _replay(variant: Variant, names: Sequence[str], folder: Path, contest: Contest) -> ReplayFile:
    return bot_batch.replay_file(variant, names, contest, folder, str(contest.game.seed))


def _games(
    play: Callable[[range], list[Row]], rules: Rules, seeds: range, jobs: int
) -> Iterator[Row]:
    """Play the games, and give their results in the same order for any number of jobs."""
    with workers(min(jobs, len(seeds))) as pool:
        # Small games go several to a task, since sending one costs as much as playing it.
        size = max(1, min(len(seeds) // (4 * jobs), 1000 // (rules.width * rules.height)))
        chunks = (seeds[start : start + size] for start in range(0, len(seeds), size))
        for rows in in_order(pool, play, chunks, 8 * jobs):
            yield from rows


class _Totals:
    """The sums of the games so far."""

    def __init__(self, batch: BotBatch) -> None:
        self.games = self._steps = self._stalled = 0
        self.retired: dict[int, str] = {}  # The cause, by seat.
        self._names = names = batch.names
        self._reports = batch.reports
        self._totals = [Counter[str]() for _ in names]
        self._why_lost = [Counter[str]() for _ in names]
        self._why_drawn = [Counter[str]() for _ in names]
        self._attendances = [Attendance() for _ in names]

    def add(self, row: Row) -> None:
        """Count one game, and leave in its row only what --json prints."""
        tracebacks, forfeits, misses, printed = (
            row.pop(key, {}) for key in ("tracebacks", "forfeits", "misses", "printed")
        )
        mark_retired(row, self._attendances)  # A worker has seen only some of the games.
        self.games += 1
        self._steps += row["steps"]
        if row["outcome"] == "stalled":
            self._stalled += 1
        deaths = {death["snake"]: death["step"] for death in row["deaths"]}
        is_drawn = row["winner"] is None and len(self._names) > 1
        for seat, snake in enumerate(row["snakes"]):
            self._totals[seat].update(length=snake["length"], score=snake["score"])
            if row["winner"] == seat:
                self._totals[seat]["won"] += 1
            else:
                (self._why_drawn if is_drawn else self._why_lost)[seat][snake["reason"]] += 1
            if snake["error"]:
                details = tracebacks.get(seat, ""), printed.get(seat, "")
                step = forfeits.get(seat, deaths.get(seat, 0))
                fault = Fault(row["seed"], self._names, step, snake["error"], *details)
                self._reports[seat].add(fault, is_drawn)
            self._reports[seat].add_misses(misses.get(seat), row["seed"])
            if snake["retired"]:
                self.retired[seat] = snake["retired"]
            self._reports[seat].has_printed |= seat in printed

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
            yield from bot_batch.reason_lines(name, lost, drawn, self.retired.get(seat))
        yield " ".join([tr("Length, score and steps are means."), *notes])
