"""Reverse mode: from the solved position, pull the boxes back to where they started."""

from gridcade._core.geometry import BY_LETTER, LETTERS, Direction, Point
from gridcade.sokoban._events import Event
from gridcade.sokoban._game import Game
from gridcade.sokoban._level import Level
from gridcade.sokoban._paths import walk


class Pulling(Game):
    """Its `level` is the original with boxes and goals exchanged."""

    def __init__(self, original: Level, player: Point | None = None) -> None:
        self.original = original
        self.gripping = True  # Whether a box behind the player comes along.
        home = player or original.player
        free = original.floor - original.goals
        start = min(free, key=lambda cell: (abs(cell.x - home.x) + abs(cell.y - home.y), cell))

        def char(cell: Point) -> str:
            if cell in original.walls:
                return "#"
            is_goal = cell in original.boxes
            if cell == start:
                return "+" if is_goal else "@"
            if cell in original.goals:
                return "*" if is_goal else "$"
            return "." if is_goal else " "

        columns, rows = range(original.width), range(original.height)
        super().__init__(Level(tuple("".join(char(Point(x, y)) for x in columns) for y in rows)))

    @property
    def won(self) -> bool:
        """The boxes are back, and the player can walk to the original start."""
        return super().won and walk(self, self.original.player) is not None

    def step(self, direction: Direction, pulls: bool) -> list[Event]:
        """One move, whatever `gripping` says."""
        gripping, self.gripping = self.gripping, pulls
        events = self.move(direction)
        self.gripping = gripping
        return events

    def _repeat(self, entry: str) -> list[Event]:
        direction = BY_LETTER.get(entry.lower())
        return self.step(direction, entry.isupper()) if direction else super()._repeat(entry)

    def _checked(self, direction: Direction) -> tuple[Point, Point]:
        return self.player.step(direction), self.player.step(direction, -1)

    def _judge(self, direction: Direction) -> str:
        ahead, behind = self._checked(direction)
        if ahead not in self.level.floor or ahead in self._boxes:
            return ""
        pulls = self.gripping and behind in self._boxes
        return LETTERS[direction].upper() if pulls else LETTERS[direction]

    def solution(self) -> str:
        """A won game run backwards, which solves the original."""
        moves = self.lurd + "".join(LETTERS[way] for way in walk(self, self.original.player) or [])
        back = (LETTERS[BY_LETTER[move.lower()].opposite] for move in moves.lstrip("lurd"))
        return "".join(back)[::-1]

    def _box_way(self, player: Point, direction: Direction) -> tuple[Point, Point]:
        return player.step(direction, -1), player
