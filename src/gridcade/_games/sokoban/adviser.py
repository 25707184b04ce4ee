"""What the solver has to say of a level in play."""

import threading
from typing import NamedTuple

from gridcade._core.geometry import BY_LETTER, LETTERS, Direction, Point
from gridcade._core.machine import cores
from gridcade.sokoban import Game, Level, Progress, Status, solve
from gridcade.sokoban._facade import as_solution, count_pushes, hush_slow_warning, walk

_PATIENCE = 60
# For each earlier position that is tried in the search for the last one that can be won.
_PATIENCE_BACK = 5
_MOST_THREADS = 4  # They share the solver's memory.


class Way(NamedTuple):
    """A way to win from the position that was asked about. A stored one may have a `maker`."""

    lurd: str
    maker: str | None = None


class Lost(NamedTuple):
    """The position cannot be won. With `pushes` made it could be; None if no such time is known.

    `is_sure` says whether all later positions, or with None all positions, are proved lost.
    """

    pushes: int | None
    is_sure: bool


class Unknown(NamedTuple):
    reason: str


Verdict = Way | Lost | Unknown


class _Push(NamedTuple):
    """One push of a known solution: the player makes a move of `way` from `stand`."""

    pushes_left: int
    stand: Point
    way: Way
    index_in_way: int


class Adviser:
    """Of the solutions that it knows, it takes the fewest pushes, so hints never go in circles."""

    def __init__(self, level: Level) -> None:
        self.positions = 0  # Seen by the search that is running.
        self.is_slow = False
        self._level = level
        self._pushes: dict[frozenset[Point], list[_Push]] = {}  # By the boxes before each.
        self._learnt: set[Way] = set()

    def knows(self, stored: list[Way]) -> bool:
        return self._learnt.issuperset(stored)

    def judge(self, lurd: str, stored: list[Way], stop: threading.Event) -> Verdict:
        """On the position after these moves. It can take long, and touches no game in play.

        The solver is asked only where none of the `stored` solutions passes.
        """
        for way in stored:
            if way not in self._learnt and as_solution(self._level.rows, way.lurd) == way.lurd:
                self._learn(Game(self._level), way)
            self._learnt.add(way)
        self.is_slow = bool(hush_slow_warning())  # It would be written over the board.
        verdict = self._solve(lurd, _PATIENCE, stop)
        if not isinstance(verdict, Lost):
            return verdict
        # Before each push. Once lost a game stays lost, so the moment can be found by halving.
        cuts = [index for index, letter in enumerate(lurd) if letter.isupper()]
        won, lost, is_sure = -1, len(cuts), True
        while lost - won > 1 and not stop.is_set():
            # Most mistakes are recent, and early positions are the slow ones.
            middle = max((won + lost) // 2, 2 * lost - len(cuts) - 1)
            earlier = self._solve(lurd[: cuts[middle]], _PATIENCE_BACK, stop)
            if isinstance(earlier, Way):
                won = middle
            else:
                lost, is_sure = middle, isinstance(earlier, Lost)
        return Lost(won if won >= 0 else None, is_sure)

    def recall(self, game: Game) -> Way | None:
        """The rest of a known solution, if the game is on one."""
        for push in sorted(self._pushes.get(game.boxes, []), key=lambda push: push.pushes_left):
            if (steps := walk(game, push.stand)) is not None:
                rest = push.way.lurd[push.index_in_way :]
                return Way("".join(LETTERS[step] for step in steps) + rest, push.way.maker)
        return None

    def _solve(self, lurd: str, seconds: float, stop: threading.Event) -> Verdict:
        game = Game(self._level)
        game.play(lurd)
        if known := self.recall(game):
            return known
        threads = min(cores(), _MOST_THREADS)
        result = solve(game, time_limit=seconds, threads=threads, cancel=stop, progress=self._count)
        if result.status is Status.IMPOSSIBLE:
            return Lost(None, True)
        if result.solution is None:
            return Unknown(result.reason or "")
        if not stop.is_set():
            self._learn(game, Way(result.solution))
        return Way(result.solution)

    def _learn(self, game: Game, way: Way) -> None:
        """`way` wins `game`, which is played out."""
        pushes_left = count_pushes(way.lurd)
        for index, letter in enumerate(way.lurd):
            if letter.isupper():
                push = _Push(pushes_left, game.player, way, index)
                self._pushes.setdefault(game.boxes, []).append(push)
                pushes_left -= 1
            game.move(BY_LETTER[letter.lower()])

    def _count(self, progress: Progress) -> None:
        self.positions = progress.positions


class NextPush(NamedTuple):
    """One box's trip, with the moves that make it."""

    path: list[Point]
    moves: list[Direction]

    @property
    def box(self) -> Point:
        return self.path[0]

    @property
    def target(self) -> Point:
        return self.path[-1]


def next_push(game: Game, way: Way) -> NextPush:
    """The first box that `way` pushes, for as long as it pushes no other."""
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
