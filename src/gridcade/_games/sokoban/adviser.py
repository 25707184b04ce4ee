"""What the solver has to say of a level in play."""

import threading
from typing import NamedTuple

from gridcade._core.geometry import BY_LETTER, LETTERS, Direction, Point
from gridcade.sokoban import Game, Level, Progress, Status, solve
from gridcade.sokoban._facade import hush_slow_warning, walk

_PATIENCE = 60
# For each earlier position that is tried in the search for the last one that can be won.
_PATIENCE_BACK = 5


class Way(NamedTuple):
    """A way to win from the position that was asked about, as LURD."""

    lurd: str


class Lost(NamedTuple):
    """The position cannot be won. With `pushes` made it could be; None if no such time is known.

    `is_sure` says whether all later positions, or with None all positions, are proved lost.
    """

    pushes: int | None
    is_sure: bool


class Unknown(NamedTuple):
    reason: str


Verdict = Way | Lost | Unknown


class Adviser:
    """It keeps to one solution while the player does, so its hints never go in circles."""

    def __init__(self, level: Level) -> None:
        self.positions = 0  # Seen by the search that is running.
        self.is_slow = False
        self._level = level
        # For each set of boxes on the solution: where a push starts, and its place in the moves.
        self._ways: dict[frozenset[Point], list[tuple[Point, int]]] = {}
        self._solution = ""

    def judge(self, lurd: str, stop: threading.Event) -> Verdict:
        """On the position after these moves. It can take long, and touches no game in play."""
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
        """The rest of the last solution, if the game is on it."""
        for stand, index in reversed(self._ways.get(game.boxes, [])):
            if (steps := walk(game, stand)) is not None:
                return Way("".join(LETTERS[step] for step in steps) + self._solution[index:])
        return None

    def _solve(self, lurd: str, seconds: float, stop: threading.Event) -> Verdict:
        game = Game(self._level)
        game.play(lurd)
        if known := self.recall(game):
            return known
        result = solve(game, time_limit=seconds, cancel=stop, progress=self._count)
        if result.status is Status.IMPOSSIBLE:
            return Lost(None, True)
        if result.solution is None:
            return Unknown(result.reason or "")
        ways: dict[frozenset[Point], list[tuple[Point, int]]] = {}
        for index, letter in enumerate(result.solution):
            if letter.isupper():
                ways.setdefault(game.boxes, []).append((game.player, index))
            game.move(BY_LETTER[letter.lower()])
        if not stop.is_set():
            self._ways, self._solution = ways, result.solution
        return Way(result.solution)

    def _count(self, progress: Progress) -> None:
        self.positions = progress.positions


class NextPush(NamedTuple):
    """One box's trip, with the moves that make it."""

    box: Point
    target: Point
    moves: list[Direction]


def next_push(game: Game, way: Way) -> NextPush:
    """The first box that `way` pushes, for as long as it pushes no other."""
    player, moves, trip = game.player, [BY_LETTER[letter] for letter in way.lurd.lower()], None
    for index, (letter, move) in enumerate(zip(way.lurd, moves, strict=True)):
        player = player.step(move)
        if letter.isupper():
            if trip and player != trip.target:
                break
            trip = NextPush(trip.box if trip else player, player.step(move), moves[: index + 1])
    assert trip is not None, "a game that is not won needs a push"
    return trip
