"""A game of Snake, to read and to play one step at a time."""

import copy
from typing import Self

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.geometry import BY_LETTER, MAX_SIDE, Point
from gridcade._core.language import tr
from gridcade._core.options import as_plain, check_whole
from gridcade._core.rng import SEEDS, Rng, fresh_seed
from gridcade.snake._engine import food
from gridcade.snake._engine.cells import COLOURS, GROUND, Extras, Turn
from gridcade.snake._engine.phases import phases_of
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.step import forfeit, play, record, steer
from gridcade.snake._events import Event, Outcome
from gridcade.snake._rules import Rules, adjusted_rules
from gridcade.snake._variant import load_rules
from gridcade.snake._view import PositionReader, View


class GameState(PositionReader):
    """What can be read of a game, whether it is a `Game` played here or a `Mirror` of one."""

    def __init__(self, position: Position) -> None:
        self._position, self._field = position, position.field
        self.rules, self.snakes = position.rules, position.snakes

    @property
    def snake(self) -> Snake:
        """The first snake."""
        return self.snakes[0]

    @property
    def skin(self) -> frozenset[Point]:
        """The obstacles that moulting has left."""
        return self._position.skin

    @property
    def won(self) -> bool:
        return self.outcome not in (None, Outcome.CRASHED)

    def is_lit(self, cell: tuple[int, int], snake: int = 0) -> bool:
        """Whether that snake can see `cell`, which it always can unless the rules limit `sight`."""
        sight = self.rules.sight
        dx, dy = self._field.offsets(self.snakes[snake].head, Point(*cell))
        return not sight or dx * dx + dy * dy <= sight * (sight + 1)


class Game(GameState):
    """A game of Snake. Its rules (which hold the map), its seed and its moves fix how it goes.

    `rules` is a `Rules`, a variant's name or the path of a rules file. `game.rules` has them as
    that many snakes play them, with the mode filled in. `foods` is how many are out at a time, in
    place of the rules' number.
    """

    def __init__(
        self,
        rules: Rules | StrPath = "arcade",
        *,
        seed: int | None = None,
        snakes: int = 1,
        foods: int | None = None,
    ) -> None:
        rules = rules if isinstance(rules, Rules) else load_rules(rules)
        self.seed = fresh_seed() if seed is None else as_plain(seed)
        snakes, foods = as_plain(snakes), as_plain(foods)
        check_whole("seed", self.seed, -SEEDS // 2, SEEDS - 1)
        check_whole("snakes", snakes, 1, len(COLOURS))
        if foods is not None:
            check_whole("foods", foods, 1, MAX_SIDE * MAX_SIDE)
            if phases_of(rules).grows_food_by_chance:
                rules = rules.replace(foods=foods)
        rules = adjusted_rules(rules, snakes)
        marked = rules.map.foods if rules.map else ()
        foods = (rules.foods or max(1, len(marked))) if foods is None else foods
        self._rng, self._phases = Rng(self.seed), phases_of(rules)
        self._moves = bytearray()  # Every step's letter for each snake, as replays hold them.
        super().__init__(self._phases.start(rules, snakes, foods, self._rng))
        for phase in self._phases.growth:
            phase(self._position, [], self._rng)
        if not (self.foods or self.extras.crates or self._phases.grows_food_by_chance):
            raise GridcadeError(tr("the field has no room for food beside the snake"))

    @property
    def winner(self) -> int | None:
        """The number of the snake that has won. It is None until the end, and if none has."""
        return self._leader() if self.over else None

    def copy(self) -> Self:
        """A separate game that plays on exactly as this one would, with the same food to come."""
        twin = copy.copy(self)
        GameState.__init__(twin, self._position.copy())
        twin._rng, twin._moves = copy.copy(self._rng), self._moves.copy()
        return twin

    def view(self, snake: int = 0) -> View:
        """The position as that snake's bot sees it."""
        check_whole("snake", snake := as_plain(snake), 0, len(self.snakes) - 1)
        position = self._position.copy()
        for each in position.snakes:
            each._turns = ()  # A bot does not get to see the keys that a player has pressed.
        return View(position, self._phases, snake, position.snakes[snake]._safe_turns())

    def step(self, *turns: Turn) -> list[Event]:
        """Move every snake at once, and report what happened. A finished game stays as it is.

        `turns` has a direction or its name, or None, for each of the first snakes. A direction
        takes the place of that snake's queued turns.
        """
        position = self._position
        if position.outcome is not None:
            return []
        moves = steer(position, turns)
        record(position, self._moves)
        return play(position, self._phases, moves, self._rng)

    def move_head(self, cell: tuple[int, int], snake: int = 0) -> list[Event]:
        """A step in which one snake's head goes to any cell. Its body follows it through."""
        target = self._field.cell(cell)
        if target == self._field.wall:
            size = f"{self.rules.width}x{self.rules.height}"
            raise GridcadeError(f"{tuple(cell)} is outside the {size} field")
        if self.over or not self.snakes[snake].alive:
            return []
        return play(self._position, self._phases, [(self.snakes[snake], target)], self._rng)

    def _forfeit(self, snakes: list[Snake]) -> list[Event]:
        return forfeit(self._position, self._phases, snakes)

    def _leader(self) -> int | None:
        """The snake that wins if the game goes no further, whether it has ended or is stopped.

        None stands for a draw, and for a lone snake that has not won.
        """
        if len(self.snakes) == 1:
            return 0 if self.won else None
        by_food = self.outcome is Outcome.ATE_ALL
        counts = {s.number: s.eaten if by_food else s.score for s in self.snakes if s._is_playing()}
        if not counts and self._phases.is_won_by_length:
            counts = {number: len(self.snakes[number]) for number in self._position.last_to_die}
        best = [number for number, count in counts.items() if count == max(counts.values())]
        return best[0] if len(best) == 1 else None


def posed(
    rules: Rules,
    snakes: list[tuple[Point, str]],
    foods: list[Point],
    seed: int = 0,
    extras: Extras | None = None,
) -> Game:
    """A game in a chosen position, for pictures and tests.

    Each snake is its tail's cell and the moves, as u, r, d and l, from there to its head.
    `extras` are only for show: they are drawn, but no snake can meet any except the hazards.
    """
    game = Game(rules, seed=seed, snakes=len(snakes))
    field, position = game._field, game._position
    field.mark(position.foods, GROUND)
    for snake in game.snakes:
        snake._shed(0, GROUND)
    for snake, (tail, moves) in zip(game.snakes, snakes, strict=True):
        cells, heading = [field.cell(tail)], snake.heading
        for heading in map(BY_LETTER.__getitem__, moves):
            cells.append(field.exits[heading.index][cells[-1]])
        snake._lay(cells, heading, waiting=False)
    position.foods, position.extras = (), extras or position.extras
    position.set_hazards(position.extras.hazards)
    food.put(position, map(field.cell, foods), [])
    return game
