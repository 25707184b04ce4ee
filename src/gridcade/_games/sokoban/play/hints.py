"""Hints: whether a position can still be won, and by which moves."""

from typing import NamedTuple

from gridcade._core.geometry import BY_LETTER, LETTERS, Direction, Point
from gridcade._core.machine import cores
from gridcade._ui.tasks import Channel
from gridcade.sokoban import Game, Level, Status, solve
from gridcade.sokoban._facade import as_solution, count_pushes, hush_slow_warning, walk

_SOLVER_SECONDS = 60
# For each earlier position that is tried in the search for the last one that can be won.
_SECONDS_PER_EARLIER_POSITION = 5
_MOST_THREADS = 4  # They share the solver's memory.


class WinningLine(NamedTuple):
    """The winning moves from a position, and who made them if they are from a stored solution."""

    lurd: str
    maker: str | None = None


class Lost(NamedTuple):
    """The position cannot be won. It still could be after `pushes` pushes (None if unknown).

    `is_sure` is true if every position after that one is proved lost.
    """

    pushes: int | None
    is_sure: bool


class Unknown(NamedTuple):
    """The solver gave up."""

    reason: str


Advice = WinningLine | Lost | Unknown


class _Push(NamedTuple):
    """One push of a known solution: move `index_in_way` of `way`, made from the cell `stand`."""

    pushes_left: int
    stand: Point
    way: WinningLine
    index_in_way: int


class KnownSolutions(NamedTuple):
    """The solutions of one level that have been met so far, indexed by the positions on them."""

    stored: set[WinningLine]  # The stored solutions that have been indexed already.
    pushes: dict[frozenset[Point], tuple[_Push, ...]]  # Keyed by the boxes before the push.

    def recall(self, game: Game) -> WinningLine | None:
        """Return the rest of a known solution: the one with fewest pushes, so hints never loop."""
        for push in sorted(self.pushes.get(game.boxes, ()), key=lambda push: push.pushes_left):
            if (steps := walk(game, push.stand)) is not None:
                rest = push.way.lurd[push.index_in_way :]
                return WinningLine("".join(LETTERS[step] for step in steps) + rest, push.way.maker)
        return None

    def learn(self, game: Game, way: WinningLine) -> None:
        """Play `way` to the end on `game`, and index the position before each push."""
        pushes_left = count_pushes(way.lurd)
        for index, letter in enumerate(way.lurd):
            if letter.isupper():
                push = _Push(pushes_left, game.player, way, index)
                self.pushes[game.boxes] = *self.pushes.get(game.boxes, ()), push
                pushes_left -= 1
            game.move(BY_LETTER[letter.lower()])


class SearchProgress(NamedTuple):
    """How far the solver has got, for the waiting dialog."""

    positions: int = 0
    is_slow: bool = False  # Whether the solver is running as plain Python.


def advise(
    channel: Channel,
    rows: tuple[str, ...],
    lurd: str,
    stored: list[WinningLine],
    known: KnownSolutions,
) -> tuple[Advice, KnownSolutions]:
    """Judge the position after `lurd`, in the background. Also returns the updated `known`.

    The solver is asked only about a position that no `stored` or `known` solution passes through.
    """
    level, known = Level(rows), KnownSolutions(set(known.stored), dict(known.pushes))
    for way in stored:
        if way not in known.stored and as_solution(rows, way.lurd) == way.lurd:
            known.learn(Game(level), way)
        known.stored.add(way)
    advice = _solve(channel, level, lurd, known, _SOLVER_SECONDS)
    if isinstance(advice, Lost):
        advice = _last_winnable(channel, level, lurd, known)
    return advice, known


def _last_winnable(channel: Channel, level: Level, lurd: str, known: KnownSolutions) -> Lost:
    """Find the last winnable position by binary search, since a lost game stays lost."""
    cuts = [index for index, letter in enumerate(lurd) if letter.isupper()]
    won, lost, is_sure = -1, len(cuts), True
    while lost - won > 1 and not channel.is_set():
        # Most mistakes are recent, and early positions are the slow ones.
        middle = max((won + lost) // 2, 2 * lost - len(cuts) - 1)
        earlier = _solve(channel, level, lurd[: cuts[middle]], known, _SECONDS_PER_EARLIER_POSITION)
        if isinstance(earlier, WinningLine):
            won = middle
        else:
            lost, is_sure = middle, isinstance(earlier, Lost)
    return Lost(won if won >= 0 else None, is_sure)


def _solve(
    channel: Channel, level: Level, lurd: str, known: KnownSolutions, seconds: float
) -> Advice:
    game = Game(level)
    game.play(lurd)
    if way := known.recall(game):
        return way
    is_slow = bool(hush_slow_warning())  # It would be written over the board.
    result = solve(
        game,
        time_limit=seconds,
        threads=min(cores(), _MOST_THREADS),
        cancel=channel,
        progress=lambda progress: channel.report(SearchProgress(progress.positions, is_slow)),
    )
    if result.status is Status.IMPOSSIBLE:
        return Lost(None, True)
    if result.solution is None:
        return Unknown(result.reason or "")
    known.learn(game, WinningLine(result.solution))
    return WinningLine(result.solution)


class NextPush(NamedTuple):
    """A hint: the path of one box, and the player's moves that push it along."""

    path: list[Point]
    moves: list[Direction]

    @property
    def box(self) -> Point:
        return self.path[0]

    @property
    def target(self) -> Point:
        return self.path[-1]


def next_push(game: Game, way: WinningLine) -> NextPush:
    """Return the first run of pushes in `way` that all move the same box."""
    player, moves = game.player, [BY_LETTER[letter] for letter in way.lurd.lower()]
    path: list[Point] = []
    made = 0
    for count, (letter, move) in enumerate(zip(way.lurd, moves, strict=True), 1):
        player = player.step(move)
        if letter.isupper():
            if path and player != path[-1]:
                break
            path, made = [*(path or [player]), player.step(move)], count
    return NextPush(path, moves[:made])
