"""What `simulate` and `tournament` share: their options, replay files and reports on bots."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gridcade._cli.common import note, say, show_tracebacks
from gridcade._core.language import tr, trn
from gridcade.snake._facade import Contest, Misses, Variant, in_words

_PRINTED_LINES = 5  # Shown with a fault.


@dataclass
class BotBatch:
    """One run of `simulate` or `tournament`. Its fields are the options that the two share."""

    variant: Variant
    names: tuple[str, ...]
    move_limit: int | None
    show_output: bool
    games: int
    seed: int | None
    jobs: int | None
    as_json: bool
    folder: Path | None
    force: bool

    def __post_init__(self) -> None:
        self.reports = list(map(BotReport, self.names))

    def replay_maker(self, make: Callable[..., Any]) -> Callable[..., Any] | None:
        """With --replays, return `make` for the workers, given the variant, names and folder."""
        if not (folder := self.folder):
            return None
        if not self.force and any([*folder.glob("*.replay"), *folder.glob("*/*.replay")]):
            line = tr(
                "the replays in {folder} are kept, and a new one whose name is taken gets a number "
                "after it; --force replaces them",
                folder=folder,
            )
            note(line)
        return partial(make, self.variant, distinct_names(self.names), folder)

    def report_faults(self, seems_stuck: bool) -> None:
        """Print the bots' reports. `seems_stuck` means that no game had finished at Ctrl-C."""
        for each in self.reports:
            each.report()
        if seems_stuck and self.move_limit == 0 and any(map(_is_file, self.names)):
            note(tr("no game had ended; if a bot is stuck, --move-limit MS stops it"))


def _is_file(name: str) -> bool:
    return ".py" in name and "://" not in name


def distinct_names(names: Sequence[str]) -> list[str]:
    """The bots' names for their replays, made different where they would be alike.

    A name is a file's stem. Where stems are alike, each gets its function or else its folder in
    front, as in v1-bot.py.
    """
    from gridcade._games.snake.match.seats import without_folder

    def renamed(name: str) -> str:
        stem = without_folder(name)
        alike = {other for other in names if without_folder(other) == stem}
        if len(alike) == 1 or not _is_file(name):
            return name
        file, _, function = name.rpartition(".py")
        shares_file = sum(other.rpartition(".py")[0] == file for other in alike) > 1
        mark = function.removeprefix(":") if shares_file else Path(file).parent.name
        return f"{mark}-{Path(file).name}.py" if mark else name

    return list(map(renamed, names))


class ReplayFile(NamedTuple):
    """A replay that a worker has made. The parent writes it only if the game counts."""

    path: Path
    data: bytes

    def write(self, force: bool) -> Path:
        """Write the file, and return the name that it got."""
        from gridcade._core.writing import write_file, write_under_free_name

        with suppress(OSError):  # Saving then fails too, and says why.
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if not force:
            return write_under_free_name(self.path, self.data)
        write_file(self.path, self.data, replace=True)
        return self.path


def replay_file(
    variant: Variant, names: Sequence[str], contest: Contest, folder: Path, stem: str
) -> ReplayFile:
    from gridcade._games.snake.match.replays import replay_of
    from gridcade._games.snake.match.seats import Seats
    from gridcade._store.replay_file import SUFFIX, replay_bytes

    replay = replay_of(contest, variant, Seats(0, tuple(names)), variant.rules.speed)
    return ReplayFile(folder / f"{stem}{SUFFIX}", replay_bytes(replay))


def reason_lines(
    bot: str, lost: Mapping[str, int], drawn: Mapping[str, int], retired: str | None
) -> list[str]:
    """The lines below the table that say why a bot lost, drew or was retired."""
    lines = []
    if lost:
        lines.append(tr("Why {bot} lost: {reasons}.", bot=bot, reasons=in_words(lost)))
    if drawn:
        lines.append(tr("Why {bot} drew: {reasons}.", bot=bot, reasons=in_words(drawn)))
    if retired:
        lines.append(retired_line(bot, retired) + ".")
    return lines


def games_line(count: int, seed: int) -> str:
    return trn(
        "{count} game, from seed {seed}.", "{count} games, from seed {seed}.", count, seed=seed
    )


def retired_line(bot: str, cause: str) -> str:
    return tr("{bot} was retired: {cause}", bot=bot, cause=cause)


class Fault(NamedTuple):
    """An error in a user's bot, and the game that it came in."""

    seed: int
    bots: Sequence[str]  # By seat.
    step: int
    error: str
    traceback: str
    printed: str


class BotReport:
    """Collects one bot's faults and warnings, to print on standard error after the run."""

    def __init__(self, bot: str) -> None:
        self._bot = bot
        self._first: dict[bool, Fault] = {}  # Of the drawn games, and of the lost.
        self._counts = {False: 0, True: 0}
        self._repeats = 0
        self._first_misses: tuple[int, Misses] | None = None  # With their game's seed.
        self.has_printed = False

    def add_misses(self, misses: Misses | None, seed: int) -> None:
        if misses:
            self._repeats += misses.count
            self._first_misses = self._first_misses or (seed, misses)

    def repeats_line(self) -> str:
        """A line that says how many of its moves were repeated, if any were."""
        if not self._first_misses:
            return ""
        seed, misses = self._first_misses
        return trn(
            "{bot} missed {count} move, so its last move was repeated; "
            "at step {step} with seed {seed}, {error}",
            "{bot} missed {count} moves, so its last move was repeated; "
            "at step {step} with seed {seed}, {error}",
            self._repeats,
            bot=self._bot,
            step=misses.first_step,
            seed=seed,
            error=misses.first,
        )

    def add(self, fault: Fault, is_drawn: bool) -> None:
        self._first.setdefault(is_drawn, fault)
        self._counts[is_drawn] += 1

    def report(self) -> None:
        """Print the report. The first fault is in full, with the options that play it again."""
        if self._first_misses:
            note(self.repeats_line())
            traceback = self._first_misses[1].first.traceback
            if all(fault.traceback != traceback for fault in self._first.values()):
                show_tracebacks([traceback])
        for is_drawn, fault in sorted(self._first.items()):
            note(self._summary(fault, is_drawn))
            show_details(fault.traceback, fault.printed)
            options = " ".join([f"--seed {fault.seed}", *(f"--bot {name}" for name in fault.bots)])
            line = tr(
                "that was at step {step} of the game with {options}",
                step=fault.step,
                options=options,
            )
            note(line)
        if self.has_printed:
            note(tr("what {bot} printed was hidden; --show-output shows it all", bot=self._bot))

    def first_fault(self) -> tuple[str, Fault] | None:
        """A line that sums up its faults, and the first of them. Lost games come before draws."""
        if not self._first:
            return None
        is_drawn = min(self._first)
        return self._summary(self._first[is_drawn], is_drawn), self._first[is_drawn]

    def _summary(self, fault: Fault, is_drawn: bool) -> str:
        first = tr("with seed {seed}, {error}", seed=fault.seed, error=fault.error)
        if is_drawn:
            return trn(
                "{bot} forfeited {count} game that nobody won; {first}",
                "{bot} forfeited {count} games that nobody won; {first}",
                self._counts[is_drawn],
                bot=self._bot,
                first=first,
            )
        return trn(
            "{bot} lost {count} game by a fault of its own; {first}",
            "{bot} lost {count} games by a fault of its own; {first}",
            self._counts[is_drawn],
            bot=self._bot,
            first=first,
        )


def show_details(traceback: str, printed: str) -> None:
    show_tracebacks([traceback])
    if lines := printed.splitlines()[-_PRINTED_LINES:]:
        say(tr("The last that it printed:"), *(f"  {line}" for line in lines), err=True)
