"""Runs the solver over a file's levels, prints what comes, and writes it out."""

import dataclasses
import gc
import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from gridcade._cli.common import check_output, is_rewrite, read_levels, say, warn
from gridcade._cli.running.autosave import Autosave
from gridcade._cli.running.signals import GentleStopSignals, StopSignals
from gridcade._cli.running.workers import progress_bar, warn_if_slow, workers
from gridcade._core.language import later, tr, trn
from gridcade._core.machine import cores
from gridcade._core.writing import check_writable, write_file
from gridcade.sokoban import Level, Result, Snapshot, Status
from gridcade.sokoban._facade import (
    MAX_BYTES,
    MEMORY_LIMIT,
    TIME_LIMIT,
    Limits,
    SolutionFile,
    converted,
    count_pushes,
    counts,
    optimal_note,
    run_batch,
    solution_snapshot,
)

_STATUSES = {
    Status.SOLVED: later("solved"),
    Status.IMPOSSIBLE: later("impossible"),
    Status.GAVE_UP: later("gave up"),
    Status.INVALID: later("invalid"),
}


@dataclass
class Batch:
    """One run of `solve` or `optimize`. Its fields are the options that the two share."""

    file: str
    numbers: str | None
    time_limit: float | None
    memory_limit: float | None
    jobs: int | None
    output: str | None
    force: bool
    as_json: bool
    encoding: str | None

    def __post_init__(self) -> None:
        self._limits = Limits(
            TIME_LIMIT if self.time_limit is None else self.time_limit,
            MEMORY_LIMIT if self.memory_limit is None else self.memory_limit,
        )
        if self.output is not None:
            check_output(self.output, self.force)
        self.levels = read_levels(self.file, self.encoding)
        gc.freeze()  # The levels stay to the end, so the collector need not look at them again.
        self._tally = Counter[Status]()

    def run(
        self,
        job: Callable[..., Result],
        numbers: list[int],
        before: Mapping[int, str] = {},
        keep: Callable[[int, str], None] | None = None,
    ) -> None:
        """Run `job` on the levels with these numbers, print the results, and exit.

        With `before`, the solutions to beat, each level comes with that as its only snapshot, and
        `job` takes `cancel` and returns its best at Ctrl-C. `keep` gets each number and solution.
        """
        warn_if_slow()
        # On a terminal, the moves of many levels would scroll all else away.
        is_brief = sys.stdout.isatty() and len(numbers) > 1
        self._shows_moves = not (self.output or is_brief)
        job = partial(job, memory_limit=self._limits.megabytes)
        jobs, started = min(self.jobs or cores(), len(numbers)), time.perf_counter()
        out = None if self.output is None else self._open(self.output)
        stops = GentleStopSignals() if before else StopSignals()
        if isinstance(stops, GentleStopSignals):
            job = partial(job, cancel=stops.flag)
        reached = takewhile(lambda _: not stops.was_asked, numbers)
        levels = ((n, _starting_from(self.levels[n - 1], before.get(n))) for n in reached)
        with (
            stops,
            Autosave(out.path, out.add) if out else nullcontext() as autosave,
            stops.work(),
            workers(jobs) as pool,
            progress_bar(len(numbers)) as advance,
        ):
            for number, result in run_batch(job, levels, self._limits.seconds, pool, 2 * jobs):
                if stops.was_asked and result.solution == before.get(number):
                    continue  # It may not even have been started.
                if autosave and result.solution:
                    autosave.add(_with_solution(self.levels[number - 1], result.solution))
                if keep and result.solution:
                    keep(number, result.solution)
                self._tally[result.status] += 1
                advance(self._line(number, result, before.get(number)))
        if out:
            wrote = trn(
                "Wrote {file}, with {count} new solution.",
                "Wrote {file}, with {count} new solutions.",
                out.added,
                file=out.path,
            )
            say(wrote, err=True)
        if not self.as_json:
            say(self._summary(len(numbers), time.perf_counter() - started))
            if is_brief and not self.output and self._tally[Status.SOLVED]:
                say(tr("For the moves, add -o OUT.sok or --json, or ask for one --level."))
        stops.exit()

    def _line(self, number: int, result: Result, before: str | None) -> str:
        if self.as_json:
            names = "status", "solution", "moves", "pushes"
            fields = {"number": number, **{name: getattr(result, name) for name in names}}
            fields |= {"seconds": round(result.seconds, 6), "reason": result.reason}
            return json.dumps(fields | {"optimal": result.optimal})
        from wcwidth import ljust  # Slow to load, and JSON has no columns.

        start = f"{number:>6}  {ljust(tr(_STATUSES[result.status]), 10)} {result.seconds:7.2f} s"
        if result.solution is None:
            return f"{start}  {result.reason}"
        was = ""
        if before:
            old = {"count": len(before), "count_pushes": count_pushes(before)}
            was = tr(" (was {count}/{count_pushes})", **old)
        proof = f"; {optimal_note(result.optimal)}" if result.optimal else ""
        moves = f"  {result.solution}" if self._shows_moves else ""
        return f"{start}  {counts(len(result.solution), result.pushes or 0)}{was}{proof}{moves}"

    def _summary(self, total: int, seconds: float) -> str:
        others = [(tr(_STATUSES[status]), self._tally[status]) for status in list(Status)[1:]]
        others.append((tr("not finished"), total - self._tally.total()))
        rest = "".join(f", {count} {word}" for word, count in others if count)
        solved = trn(
            "{solved} of {count} level solved",
            "{solved} of {count} levels solved",
            total,
            solved=self._tally[Status.SOLVED],
        )
        return tr("{solved}{rest}, in {seconds:.1f} s.", solved=solved, rest=rest, seconds=seconds)

    def _open(self, output: str) -> SolutionFile:
        """Create or check the output file now, so that a failure does not come after hours."""
        if is_rewrite(self.file, output):
            check_writable(output)
            return SolutionFile(output, self.encoding)
        data, _, losses = converted(self.levels, output)
        write_file(output, data, MAX_BYTES, replace=self.force)
        warn(losses)
        return SolutionFile(output, "utf-8")


def _starting_from(level: Level, solution: str | None) -> Level:
    return dataclasses.replace(level, snapshots=(Snapshot(solution),)) if solution else level


def _with_solution(level: Level, solution: str) -> Level:
    snapshot = solution_snapshot(solution, "Solver: gridcade")
    return dataclasses.replace(level, snapshots=(*level.snapshots, snapshot))
