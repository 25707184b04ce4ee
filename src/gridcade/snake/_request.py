"""Reads a request in Battlesnake's protocol, in which y grows upwards, as a position."""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import MAX_SIDE, Point
from gridcade._core.options import check_whole
from gridcade.snake._engine.cells import COLOURS
from gridcade.snake._engine.position import Position
from gridcade.snake._engine.starts import position_of
from gridcade.snake._map import MIN_SIDE
from gridcade.snake._rules import BATTLESNAKE_ENERGY, Rules
from gridcade.snake._variant import load_rules

RULESETS = ("standard", "wrapped", "royale", "solo")  # Those that the engine follows.
USUAL_TIMEOUT, USUAL_SHRINK = 500, 25  # Milliseconds, and turns.
LARGE_BOARD = 2500  # Cells. Above this, setting up a position takes many milliseconds.
_MOST_TURNS = 10**9
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_Value = TypeVar("_Value")


class SentSnake(NamedTuple):
    """A snake as a request describes it."""

    id: str
    name: str
    body: list[Point]
    energy: int


class _Part(NamedTuple):
    """An object in a request, with its place there for errors to name."""

    fields: dict[str, Any]
    path: str

    def get(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        value = self.fields.get(key)
        if value is None and default is not None:
            return default
        if key not in self.fields:
            raise GridcadeError(f"the request has no {self.path}{key}")
        if not isinstance(value, kind) or isinstance(value, bool):
            raise GridcadeError(f"{self.path}{key} must be {_KINDS[kind]}, not {quote(value)}")
        return value

    def whole(self, key: str, least: int, most: int) -> int:
        check_whole(self.path + key, value := self.get(key, int), least, most)
        return value

    def part(self, key: str, default: dict[str, Any] | None = None) -> "_Part":
        return _Part(self.get(key, dict, default), f"{self.path}{key}.")

    def parts(self, key: str, default: list[Any] | None = None) -> list["_Part"]:
        items = self.get(key, list, default)
        if not all(isinstance(item, dict) for item in items):
            raise GridcadeError(f"{self.path}{key} must be a list of objects, not {quote(items)}")
        return [_Part(item, f"{self.path}{key}[{index}].") for index, item in enumerate(items)]


class Request:
    """A request to /start, /move or /end, checked. Fields that we have no use for are ignored."""

    def __init__(self, data: object) -> None:
        top = _Part(_parsed(data), "")
        board, game = top.part("board"), top.part("game", {})
        self.game_id, self.turn = game.get("id", str, ""), top.whole("turn", 0, _MOST_TURNS)
        self.timeout = game.get("timeout", int, 0) or USUAL_TIMEOUT
        check_whole("game.timeout", self.timeout, 1, 3_600_000)
        self.ruleset = game.part("ruleset", {}).get("name", str, "standard")
        self._rules = _rules_of(game, board, self.ruleset)
        self.is_large = self._rules.width * self._rules.height > LARGE_BOARD
        self._foods = self._inside(self._points(board, "food"), "board.food")
        # Some of their maps keep notes as hazards outside the board.
        self._hazards = list(filter(self._is_inside, self._points(board, "hazards", [])))
        snakes = list(map(self._snake, board.parts("snakes")))
        self._living = {snake.id: snake for snake in snakes}
        if len(self._living) < len(snakes):
            raise GridcadeError("two of board.snakes have the same id")
        self.you = self._snake(top.part("you"))
        for snake in snakes:
            self._check_living(snake)

    def snake_called(self, name: str) -> SentSnake:
        """The one snake that has this name or id."""
        snakes = ({self.you.id: self.you} | self._living).values()
        found = [snake for snake in snakes if name in (snake.id, snake.name)]
        if len(found) != 1:
            names = quote([snake.name for snake in snakes])
            raise GridcadeError(f"{len(found)} snakes are called {quote(name)}; there are {names}")
        return found[0]

    def position(self, you: SentSnake) -> tuple[Position, int]:
        """The exact position, and the number that `you` has in it. A dead `you` comes last."""
        if self.ruleset not in RULESETS:
            cause = f"gridcade does not follow the ruleset {quote(self.ruleset)}"
            raise GridcadeError(f"{cause}, only {', '.join(RULESETS)}")
        snakes = list((self._living | {you.id: self._living.get(you.id, you)}).values())
        return self._laid(snakes, you, self._rules, self._hazards)

    def nearest_position(self, seen: dict[str, SentSnake]) -> tuple[Position, int]:
        """As `position`, but for any ruleset, which is taken to be the nearest that we follow.

        `seen` has the game's snakes so far, and is brought up to date. So each keeps its number
        when another dies. Rivals that cannot be laid out become deadly hazards.
        """
        you = self._living.get(self.you.id, self.you)
        seen |= self._living | {you.id: you}
        for gone in [id for id in seen if id not in self._living and id != you.id]:
            if len(seen) > len(COLOURS):
                del seen[gone]
        taken, spare = set(you.body), list[SentSnake]()
        rivals = [snake for snake in self._living.values() if snake is not you]
        rivals.sort(key=lambda snake: _distance(snake.body[0], you.body[0]))
        for rank, snake in enumerate(rivals, 1):
            may_overlap = self.ruleset not in RULESETS
            if rank >= len(COLOURS) or (may_overlap and taken.intersection(snake.body)):
                spare.append(seen.pop(snake.id))
            taken.update(snake.body)
        rules, hazards = self._rules, self._hazards
        if spare:
            if rules.hazard_damage <= 0:
                rules, hazards = rules.replace(hazard_damage=BATTLESNAKE_ENERGY), []
            cells = sorted({cell for snake in spare for cell in snake.body})
            hazards = hazards + cells * -(-BATTLESNAKE_ENERGY // rules.hazard_damage)
        # With only dead rivals to lay out, the game would seem to be over, though we are asked.
        snakes = [you] if len(spare) == len(rivals) else list(seen.values())
        return self._laid(snakes, you, rules, hazards)

    def _laid(
        self, snakes: list[SentSnake], you: SentSnake, rules: Rules, hazards: list[Point]
    ) -> tuple[Position, int]:
        # A dead snake's head may have left the board.
        bodies = [list(filter(self._is_inside, snake.body)) for snake in snakes]
        energies = [snake.energy if snake.id in self._living else None for snake in snakes]
        position = position_of(rules, bodies, energies, self._foods, hazards, self.turn)
        return position, [snake.id for snake in snakes].index(you.id)

    def _snake(self, part: _Part) -> SentSnake:
        body, energy = self._points(part, "body"), part.whole("health", 0, BATTLESNAKE_ENERGY)
        return SentSnake(part.get("id", str), part.get("name", str, ""), body, energy)

    def _check_living(self, snake: SentSnake) -> None:
        what = f"the body of snake {quote(snake.id)}"
        if not self._inside(snake.body, what):
            raise GridcadeError(f"{what} is empty")
        width, height, wraps = self._rules.width, self._rules.height, self._rules.edge == "wrap"
        for one, other in pairwise(snake.body) if self.ruleset in RULESETS else ():
            apart = abs(one.x - other.x), abs(one.y - other.y)
            if sum(apart) > 1 and not (wraps and apart in ((width - 1, 0), (0, height - 1))):
                raise GridcadeError(f"{what} has a gap")

    def _points(self, part: _Part, key: str, default: list[Any] | None = None) -> list[Point]:
        top = self._rules.height - 1
        return [Point(at.get("x", int), top - at.get("y", int)) for at in part.parts(key, default)]

    def _is_inside(self, point: Point) -> bool:
        return 0 <= point.x < self._rules.width and 0 <= point.y < self._rules.height

    def _inside(self, points: list[Point], what: str) -> list[Point]:
        if not all(map(self._is_inside, points)):
            raise GridcadeError(f"{what} has a cell that is outside the board")
        return points


def _parsed(data: object) -> dict[str, Any]:
    import json  # Imported late to keep start-up quick.

    if isinstance(data, str | bytes | bytearray):
        try:
            data = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
        except (ValueError, RecursionError) as error:
            raise GridcadeError(f"the request is not JSON: {error}") from None
    if not isinstance(data, dict):
        raise GridcadeError(f"a request is a JSON object, not {quote(data)}")
    return data


def _rules_of(game: _Part, board: _Part, ruleset: str) -> Rules:
    usual, settings = _variant_with(), game.part("ruleset", {}).part("settings", {})
    shrink = settings.part("royale", {}).get("shrinkEveryNTurns", int, USUAL_SHRINK)
    damage = settings.get("hazardDamagePerTurn", int, usual.hazard_damage)
    return _variant_with(
        width=board.whole("width", MIN_SIDE, MAX_SIDE),
        height=board.whole("height", MIN_SIDE, MAX_SIDE),
        edge="wrap" if "wrapped" in ruleset else "wall",
        least_food=settings.get("minimumFood", int, usual.least_food),
        food_chance=min(settings.get("foodSpawnChance", int, usual.food_chance), 100),
        hazard_every=shrink if "royale" in (ruleset, game.get("map", str, "")) else 0,
        hazard_damage=max(-BATTLESNAKE_ENERGY, min(damage, BATTLESNAKE_ENERGY)),
    )


@lru_cache(maxsize=32)
def _variant_with(**options: int | str) -> Rules:
    return _variant_with().replace(**options) if options else load_rules("battlesnake")


def _distance(one: Point, other: Point) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
