"""A level as numbered squares, which is how the generator works on it."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from gridcade.sokoban._level import Level

# A box's square, and the square that it goes to.
Push = tuple[int, int]
_FAR = 30_000


class LevelGrid(NamedTuple):
    """The rectangle that a level is drawn in, with walks and distances on it.

    Squares count in reading order, and those on the rim are never floor.
    """

    width: int
    height: int

    @property
    def steps(self) -> tuple[int, int, int, int]:
        return -self.width, 1, self.width, -1

    def inside(self) -> list[int]:
        columns, rows = range(1, self.width - 1), range(1, self.height - 1)
        return [y * self.width + x for y in rows for x in columns]

    def beside(self, square: int) -> set[int]:
        return {square + step for step in self.steps}

    def can_pull(self, box: int, free: Set[int]) -> bool:
        return any(box + step in free and box + 2 * step in free for step in self.steps)

    def around(self, squares: Iterable[int]) -> set[int]:
        """These squares and all their neighbours, including diagonal ones."""
        offsets = [x + y for x in (-1, 0, 1) for y in (-self.width, 0, self.width)]
        return {square + offset for square in squares for offset in offsets}

    def flood(self, free: Set[int], start: int) -> dict[int, int]:
        """Maps each reachable square, nearest first, to the one before it on the way."""
        came, queue, steps = {start: start}, [start], self.steps
        for square in queue:
            for step in steps:
                if (near := square + step) in free and near not in came:
                    came[near] = square
                    queue.append(near)
        return came

    def distances(self, floor: Set[int], goals: Iterable[int]) -> list[int]:
        """The pushes from each square to the nearest goal, for a box alone. A wall has -1."""
        found, queue = [-1] * (self.width * self.height), list(goals)
        for square in floor:
            found[square] = _FAR
        for square in queue:
            found[square] = 0
        for square in queue:
            for step in self.steps:
                if found[near := square + step] == _FAR and near + step in floor:
                    found[near] = found[square] + 1
                    queue.append(near)
        return found

    def live(self, floor: Set[int], goals: Iterable[int]) -> set[int]:
        """The squares from which a box alone could get to a goal."""
        distances = self.distances(floor, goals)
        return {square for square in floor if distances[square] < _FAR}


class Puzzle(NamedTuple):
    """A level, and the pushes that solve it."""

    grid: LevelGrid
    floor: frozenset[int]
    goals: frozenset[int]
    boxes: frozenset[int]
    player: int
    pushes: tuple[Push, ...]

    @classmethod
    def of(cls, level: Level, solution: str) -> "Puzzle":
        grid = LevelGrid(level.width + 2, level.height + 2)

        def squares(cells: Iterable[tuple[int, int]]) -> frozenset[int]:
            return frozenset((y + 1) * grid.width + x + 1 for x, y in cells)

        floor, (player,) = squares(level.floor), squares([level.player])
        goals, boxes = squares(level.goals) & floor, squares(level.boxes) & floor
        return cls(grid, floor, goals, boxes, player, ()).solved_by(solution)

    def solved_by(self, lurd: str) -> "Puzzle":
        at, pushes = self.player, []
        for letter in lurd:
            at += (step := self.grid.steps["urdl".index(letter.lower())])
            if letter.isupper():
                pushes.append((at, at + step))
        return self._replace(pushes=tuple(pushes))

    def reach(self) -> int:
        """How many squares the player can walk on before the first push."""
        return len(self.grid.flood(self.floor - self.boxes, self.player))

    def used(self) -> set[int]:
        """The goals, and the squares that the player or a box is ever on."""
        walked = {square for square, _ in self.walk()}
        return {self.player, *self.goals, *walked, *(target for _, target in self.pushes)}

    def lurd(self) -> str:
        letters, at, moves = dict(zip(self.grid.steps, "urdl", strict=True)), self.player, []
        for square, pushes in self.walk():
            moves.append(letters[square - at].upper() if pushes else letters[square - at])
            at = square
        return "".join(moves)

    def walk(self) -> Iterator[tuple[int, bool]]:
        """Each square that the player steps onto, and whether that pushes a box."""
        free, at = set(self.floor - self.boxes), self.player
        for box, target in self.pushes:
            way, square = [], 2 * box - target
            came = self.grid.flood(free, at) if square != at else {}
            while square != at:
                way.append((square, False))
                square = came[square]
            yield from reversed(way)
            yield box, True
            free.add(at := box)
            free.remove(target)

    def level(self, fills_grid: bool) -> Level:
        """The level, centred in a block of wall that fills the grid, or with one wall round it."""
        width, height = self.grid
        columns, rows = zip(*((s % width, s // width) for s in self.floor), strict=True)
        left, top = min(columns) - 1, min(rows) - 1
        across, down = max(columns) + 2 - left, max(rows) + 2 - top
        if fills_grid:
            left, top = left - (width - across) // 2, top - (height - down) // 2
            across, down = width, height
        walls = self.grid.around(self.floor)

        def char(x: int, y: int) -> str:
            square = y * width + x
            if not (0 <= x < width and square in self.floor):
                return "#" if fills_grid or square in walls else " "
            is_goal = square in self.goals
            if square == self.player:
                return "+" if is_goal else "@"
            if square in self.boxes:
                return "*" if is_goal else "$"
            return "." if is_goal else " "

        xs, ys = range(left, left + across), range(top, top + down)
        return Level(tuple("".join(char(x, y) for x in xs) for y in ys))
