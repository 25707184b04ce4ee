"""Turns a scene's field into a board that the games' own painters can draw.

A student's code made the field, so it may be anything, such as a snake in pieces.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product

from gridcade import snake, sokoban
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.sokoban.board import SokobanBoard, TurnedGame
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Exhibit
from gridcade.lessons._scene import Place, SnakeField, SokobanField
from gridcade.snake._facade import Mirror, Tally, Variant, load_variant

Field = SnakeField | SokobanField
_KEPT_RULES = (
    *("edge", "reverse_key", "turn_into_body", "tail", "health", "speed"),
    *("food_points", "bonus_points", "bonus_moves"),
)
_ALIVE = Tally(0, 0, 1, 1, on_field=True, waiting=False, returns=None, starves=None, death=None)


@cache
def _variant(name: str) -> Variant:
    return load_variant(name)


class _Exhibiting(Board):
    """A board whose "how it works" panel is filled from outside, as there is no engine to show."""

    panel: tuple[Exhibit, ...] = ()

    def watch(self, is_hood_open: bool) -> None:
        pass

    def exhibits(self) -> tuple[Exhibit, ...]:
        return self.panel


class SnakeScene(_Exhibiting, SnakeBoard):
    """A field of Snake in its design's own look. Cells that are off the field are left out."""

    game: Mirror

    def __init__(self, field: SnakeField) -> None:
        variant = _variant(field.variant)
        width, height = (min(max(side, 2), MAX_SIDE) for side in field.size)
        # Only what steering and the animations need is kept. The scene has all the rest.
        rules = snake.Rules(
            width=width,
            height=height,
            start_length=1,
            **{option: getattr(variant.rules, option) for option in _KEPT_RULES},
        )
        super().__init__(Mirror(rules, max(1, len(field.snakes))), variant.look)
        if len(field.snakes) > 1:
            self.colour_by_seat()
        self.field = field
        self._lay(field)
        self.skins += self._strands(set(self.game.skin))

    def can_show(self, field: SnakeField) -> bool:
        old = self.field
        return (
            (field.variant, field.size) == (old.variant, old.size)
            and len(field.snakes) == len(old.snakes)
            and self.game.skin.issubset(self._on_field(field.skin))
        )

    def show(self, field: SnakeField, now: float, interval: float) -> None:
        """Go on to the next field, with the events that the difference between the two suggests."""
        game, events = self.game, list[snake.Event]()
        before = [each.cells if each.on_field else [] for each in game.snakes]
        foods, bonus, skin = game.foods, game.bonus, game.skin
        self.field = field
        self._lay(field)
        game.set_progress(game.steps + 1)
        for each, old in zip(game.snakes, before, strict=True):
            number, head = each.number, each.head
            if not each.on_field:
                events += [snake.Died(number), snake.Vanished(number, tuple(old))] if old else []
            elif old and self._way(old[0], head):
                is_bonus = bonus is not None and head == bonus.cell
                has_eaten = is_bonus or head in foods
                vacated = None if has_eaten or len(each) > len(old) else old[-1]
                events.append(snake.Moved(number, head, vacated))
                points = game.rules.bonus_points if is_bonus else game.rules.food_points
                events += [snake.Ate(number, head, points, is_bonus)] if has_eaten else []
            elif old[:1] != [head]:
                events.append(snake.Restarted(number, tuple(old)))
        if shed := game.skin - skin:
            # In the order of the body that left it, so that its pieces join up.
            order = {cell: number for number, cell in enumerate(reversed(before[0]))}
            events.append(snake.Molted(0, tuple(sorted(shed, key=lambda c: order.get(c, 0)))))
        events += [snake.FoodAppeared(cell) for cell in game.foods if cell not in foods]
        self.follow(events, now, interval)

    def halt(self, now: float) -> None:
        """Show that the player's snake has run into something. It then takes only safe turns."""
        player = self.game.snake
        self.game.drop_turns(0)
        self.game.set_tally(0, _ALIVE._replace(waiting=True, on_field=player.on_field))
        if 0 not in self.hurt:
            self.hurt.add(0)
            self.news.add([snake.Hit(0, player.head.step(player.heading))], now)

    def end(self, is_won: bool, now: float) -> None:
        game, outcome = self.game, snake.Outcome.ATE_ALL if is_won else snake.Outcome.CRASHED
        game.set_progress(game.steps, outcome)
        if not is_won and len(game.snakes) == 1 and game.snake.on_field:
            self.halt(now)
            game.set_tally(0, _ALIVE._replace(health=0))
            self.bones = len(game.snake) - 1 if self.look.skeleton else 0
            self.news.add([snake.Died(0)], now)
        self.news.add([snake.Ended(outcome)], now)

    def _lay(self, field: SnakeField) -> None:
        game = self.game
        width, height = game.rules.width, game.rules.height
        for each, places in zip(game.snakes, field.snakes or ((),), strict=True):
            cells = self._on_field(places)[: width * height]
            heading = self._way(cells[1], cells[0]) if cells[1:] and cells != each.cells else None
            numbers = [y * width + x for x, y in cells or [each.head]]
            game.lay(each.number, numbers, heading or each.heading)
            game.set_tally(
                each.number, _ALIVE._replace(health=len(cells[:1]), on_field=bool(cells))
            )
        walls, skin = frozenset(self._on_field(field.obstacles)), self._on_field(field.skin)
        extras = game.extras if walls == game.extras.walls else snake.Extras(walls)
        bonus = None
        if field.bonus and (cells := self._on_field(field.bonus[:1])):
            bonus = snake.Bonus(cells[0], field.bonus[1])
        game.set_things(self._on_field(field.foods), bonus, extras, frozenset(skin))

    def _strands(self, cells: set[Point]) -> Iterator[tuple[Point, ...]]:
        """Divide cells into lines of neighbours, as which a painter draws skin."""

        def neighbours(cell: Point) -> list[Point]:
            return [near for way in Direction if (near := self.game.beside(cell, way)) in cells]

        for start in sorted(cells, key=lambda cell: (len(neighbours(cell)), cell)):
            strand, ahead = [], [start] if start in cells else []
            while ahead:
                strand.append(ahead[0])
                cells.remove(ahead[0])
                ahead = neighbours(ahead[0])
            yield from [tuple(strand)] if strand else []

    def _on_field(self, places: tuple[Place, ...]) -> list[Point]:
        xs, ys = range(self.game.rules.width), range(self.game.rules.height)
        pairs = (place for place in places if isinstance(place, tuple | list) and len(place) == 2)
        return [Point(int(x), int(y)) for x, y in pairs if x in xs and y in ys]

    def _way(self, start: Point, end: Point) -> Direction | None:
        """The way from a cell to its neighbour, or None if they are apart."""
        ways = [way for way in Direction if self.game.beside(start, way) == end]
        # On a tiny field that wraps, two ways lead there, and the one inside it is meant.
        return min(ways, key=lambda way: start.step(way) != end, default=None)


class _LooseLevel(sokoban.Level):
    """A level that need not have a player to tell its inside from its outside."""

    @cached_property
    def floor(self) -> frozenset[Point]:
        cells = {Point(*cell) for cell in product(range(self.width), range(self.height))}
        blank = {cell for cell in cells if self.rows[cell.y][cell.x : cell.x + 1] in " "}
        outside, edge = set[Point](), {c for c in blank if {*map(c.step, Direction)} - cells}
        while edge:
            outside |= edge
            edge = {cell.step(way) for cell in edge for way in Direction} & blank - outside
        # If something lies next to the outside, the walls are open, and it is all floor.
        inside = cells - self.walls - outside
        is_open = any(cell.step(way) in outside for cell in inside for way in Direction)
        return frozenset(cells - self.walls if is_open else inside)


class _Position(sokoban.Game):
    """Stands in for a game of Sokoban, to be drawn. It has rows, and no rules."""

    def __init__(self, field: SokobanField) -> None:
        rows = ["".join(c if c in "#@+$*." else " " for c in row) for row in field.rows]
        rows = [row[:MAX_SIDE] for row in rows[:MAX_SIDE]]
        self.level = _LooseLevel(tuple(rows) if "".join(rows).strip() else ("-",))
        self.rows = rows
        self.players = tuple(
            Point(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in "@+"
        )
        self.player = self.players[0] if self.players else Point(0, 0)

    @property
    def boxes(self) -> frozenset[Point]:
        return self.level.boxes

    @property
    def won(self) -> bool:
        return bool(self.boxes) and self.boxes == self.level.goals

    def at(self, cell: tuple[int, int]) -> str:
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else " "


class SokobanScene(_Exhibiting, SokobanBoard):
    """A Sokoban board with any number of players, boxes and goals."""

    game: _Position

    def __init__(self, field: SokobanField) -> None:
        super().__init__(_Position(field))

    @property
    def players(self) -> tuple[Point, ...]:
        return self.game.players

    def describe(self) -> tuple[str, ...]:
        return super().describe() if len(self.players) == 1 else tuple(self.game.rows)

    def can_show(self, field: SokobanField) -> bool:
        """Whether only the pieces differ. Painters keep their picture of the walls and goals."""
        old, new = self.game.level, _Position(field).level
        is_same_size = (old.width, old.height) == (new.width, new.height)
        return is_same_size and (old.walls, old.goals) == (new.walls, new.goals)

    def show(self, field: SokobanField, now: float) -> None:
        """Go on to the next position. A walk or a push slides, and anything else jumps."""
        old, new = self.game, _Position(field)
        self.game, self.shown = new, TurnedGame(new, self.shown.turn)
        start, end = old.player, new.player
        left, entered = old.boxes - new.boxes, new.boxes - old.boxes
        beyond = Point(2 * end.x - start.x, 2 * end.y - start.y)
        is_step = len(old.players) == len(new.players) == 1 and end in map(start.step, Direction)
        if is_step and not left and not entered:
            self.follow([sokoban.Walked(start, end)], now)
        elif is_step and left == {end} and entered == {beyond}:
            self.follow([sokoban.Walked(start, end), sokoban.BoxMoved(end, beyond)], now)
        elif old.rows != new.rows:
            self.follow([sokoban.Rearranged()], now)
        if new.won and not old.won:
            self.follow([sokoban.Won()], now)


SceneBoard = SnakeScene | SokobanScene


def board_of(field: Field) -> SceneBoard:
    return SnakeScene(field) if isinstance(field, SnakeField) else SokobanScene(field)


def board_after(board: SceneBoard | None, field: Field, now: float, interval: float) -> SceneBoard:
    """The board for the field that comes next: if it can be, `board` itself, gliding there."""
    if isinstance(board, SnakeScene) and isinstance(field, SnakeField) and board.can_show(field):
        board.show(field, now, interval)
    elif (
        isinstance(board, SokobanScene)
        and isinstance(field, SokobanField)
        and board.can_show(field)
    ):
        board.show(field, now)
    else:
        return board_of(field)
    return board
