"""Reverse mode: from the solved position, pull the boxes back to where they started."""

import re
from functools import cached_property

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import BY_LETTER, LETTERS, Direction, Point
from gridcade._core.language import tr
from gridcade.sokoban._events import Event
from gridcade.sokoban._game import Game
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import count_pushes, plain_moves
from gridcade.sokoban._paths import walk, walk_over

_BRACKETS = re.compile(r"[][<>]")
_SWAPPED = {"#": "#", "*": "*", "$": ".", ".": "$", "+": "$"}  # Boxes for goals, and no player.


def is_reverse(moves: str) -> bool:
    """Whether the moves are in SOK's notation for reverse mode, which opens with a jump."""
    return moves.lstrip().startswith(("[", "<"))


class Pulling(Game):
    """A game in reverse mode. Its `level` is the original with boxes and goals exchanged.

    SOK writes one as `[rr]LL`: a jump from the original's start, and then the player's moves, with
    a capital wherever a box is pulled along.
    """

    def __init__(self, original: Level, player: Point | None = None) -> None:
        self.original = original
        self.gripping = True  # Whether a box behind the player comes along.
        home = player or original.player
        free = original.floor - original.goals
        start = min(free, key=lambda cell: (abs(cell.x - home.x) + abs(cell.y - home.y), cell))
        rows = [[_SWAPPED.get(c, " ") for c in row.ljust(original.width)] for row in original.rows]
        rows[start.y][start.x] = "+" if start in original.boxes else "@"
        super().__init__(Level(tuple(map("".join, rows))))

    @classmethod
    def from_sok(cls, original: Level, text: str) -> "Pulling":
        """Return the game after reverse moves in SOK notation. Raises if they do not fit."""
        *jumps, rest = _BRACKETS.split(text.partition("*")[0])
        start, jump = original.player, plain_moves("".join(jumps))
        if count_pushes("".join(jumps[::2])):
            raise GridcadeError(tr("a jump comes after the first pull"))
        for letter in jump:
            start = start.step(BY_LETTER[letter.lower()])
        if start not in original.floor - original.goals:
            raise GridcadeError(tr("the jump does not end on a free square"))
        game, moves = cls(original, start), plain_moves(rest)
        game.play(moves)
        if game.lurd != moves:
            raise GridcadeError(tr("a move pulls where there is no box"))
        return game

    @cached_property
    def jump(self) -> str:
        """The way from the original's start to this game's, as SOK writes it."""
        ways = walk_over(self.original.floor, self.original.player, self.level.player) or []
        return f"[{''.join(LETTERS[way] for way in ways)}]"

    @property
    def won(self) -> bool:
        """The boxes are back, and the player can walk to the original start."""
        return super().won and walk(self, self.original.player) is not None

    def step(self, direction: Direction, pulls: bool) -> list[Event]:
        """Make one move, pulling a box only if `pulls`, whatever `gripping` says."""
        gripping, self.gripping = self.gripping, pulls
        events = self.move(direction)
        self.gripping = gripping
        return events

    def _repeat(self, entry: str) -> list[Event]:
        direction = BY_LETTER.get(entry.lower())
        return self.step(direction, entry.isupper()) if direction else super()._repeat(entry)

    def _deciding_cells(self, direction: Direction) -> tuple[Point, Point]:
        return self.player.step(direction), self.player.step(direction, -1)

    def _letter_for(self, direction: Direction) -> str:
        ahead, behind = self._deciding_cells(direction)
        if ahead not in self.level.floor or ahead in self._boxes:
            return ""
        pulls = self.gripping and behind in self._boxes
        return LETTERS[direction].upper() if pulls else LETTERS[direction]

    def solution(self) -> str:
        """Return a won game's moves reversed, which solve the original level."""
        moves = self.lurd + "".join(LETTERS[way] for way in walk(self, self.original.player) or [])
        back = (LETTERS[BY_LETTER[move.lower()].opposite] for move in moves.lstrip("lurd"))
        return "".join(back)[::-1]

    def _box_move(self, player: Point, direction: Direction) -> tuple[Point, Point]:
        return player.step(direction, -1), player
