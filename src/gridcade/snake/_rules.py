"""The options that make one variant of Snake differ from another."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._core.language import tr
from gridcade._core.options import (
    MAX_SPEED,
    MIN_SPEED,
    OptionError,
    as_plain,
    check_choice,
    check_flag,
    check_keys,
    check_number,
    check_whole,
)
from gridcade.snake._map import MIN_SIDE, Map, resized_map

_CELLS_A_FOOD = 250
_MOST_CELLS = MAX_SIDE * MAX_SIDE
Mode = Literal["feast", "royale", "survival", "battlesnake"]
MODES = ("feast", "royale", "survival")  # Those in which a match of any variant can be played.
ALL_MODES = (*MODES, "battlesnake")
BATTLESNAKE_ENERGY = 100
# The options that only the battlesnake mode reads, and those that it leaves free besides.
BATTLESNAKE_OPTIONS = ("least_food", "food_chance", "hazard_every", "hazard_damage")
_FREE_IN_BATTLESNAKE = (
    *("mode", "width", "height", "edge", "speed", "speed_up", "top_speed", "food_points"),
    *("foods", "sight", *BATTLESNAKE_OPTIONS),
)
# Every other option must be as here, or else have its default.
_SET_IN_BATTLESNAKE = {"heading": "up", "reverse_key": "fatal", "tail": "safe"}
_ROUND_SECONDS: dict[Mode | None, int] = {"feast": 120, "royale": 180}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A variant's rules, checked when made. docs/snake.md describes each option."""

    width: int = 20
    height: int = 20
    edge: Literal["wall", "wrap"] = "wall"
    map: Map | None = None

    start_length: int = 3
    start: tuple[int, int] | Literal["centre", "random"] = "centre"
    heading: Literal["up", "right", "down", "left", "any"] = "right"

    reverse_key: Literal["fatal", "ignored"] = "ignored"
    turn_into_body: Literal["allowed", "ignored"] = "allowed"
    tail: Literal["solid", "safe"] = "solid"
    health: int = 1

    food_points: int = 1
    food_to_win: int = 0
    molt_length: int = 0
    molt_keep: int = 3
    bonus_every: int = 0
    bonus_moves: int = 40
    bonus_points: int = 5

    speed: float = 8
    speed_up: float = 0
    top_speed: float = 20

    mode: Mode | None = None  # With None, a game chooses by its number of snakes.
    round_moves: int = 0

    foods: int = 0
    wall_every: int = 0
    poisons: int = 0
    food_moves_every: int = 0
    swap_ends: bool = False
    shrink_by: int = 0
    lives: int = 1
    sight: int = 0
    no_dying: bool = False
    crates: bool = False
    exit: tuple[int, int] | None = None

    least_food: int = 1
    food_chance: int = 15
    hazard_every: int = 0
    hazard_damage: int = 14

    def __post_init__(self) -> None:
        for key in OPTIONS:
            object.__setattr__(self, key, _plain_option(getattr(self, key)))
        for key in ("width", "height"):
            check_whole(key, getattr(self, key), MIN_SIDE, MAX_SIDE)
        for key in ("start_length", "molt_keep", "bonus_moves"):
            check_whole(key, getattr(self, key), 1, _MOST_CELLS)
        for key in ("food_points", "food_to_win", "molt_length", "bonus_every", "bonus_points"):
            check_whole(key, getattr(self, key), 0, _MOST_CELLS)
        for key in ("speed", "top_speed"):
            check_number(key, getattr(self, key), MIN_SPEED, MAX_SPEED)
        check_number("speed_up", self.speed_up, 0, MAX_SPEED)
        check_whole("health", self.health, 1, 99)
        check_choice("edge", self.edge, ["wall", "wrap"])
        check_choice("heading", self.heading, ["up", "right", "down", "left", "any"])
        check_choice("reverse_key", self.reverse_key, ["fatal", "ignored"])
        check_choice("turn_into_body", self.turn_into_body, ["allowed", "ignored"])
        check_choice("tail", self.tail, ["solid", "safe"])
        if 0 < self.molt_length <= self.molt_keep:
            cause = tr("molt_length must be more than molt_keep ({molt_keep}), or 0 for never")
            raise OptionError(cause.format(molt_keep=self.molt_keep), "molt_length", "molt_keep")
        self._check_map()
        self._check_start()
        self._check_twists()
        self._check_battlesnake()
        self._check_exit()

    def replace(self, **changes: Any) -> "Rules":
        """A copy with some options changed, and those that depend on them kept in step.

        A new map brings its own size. A new size crops or pads the old map evenly. Either
        moves a fixed start to the centre, unless a new start is given too.
        """
        check_keys(changes, OPTIONS)
        changes = {key: as_plain(value) for key, value in changes.items()}
        if isinstance(new_map := changes.get("map"), Map):
            changes = {"width": new_map.width, "height": new_map.height, **changes}
        width, height = changes.get("width", self.width), changes.get("height", self.height)
        if (width, height) != (self.width, self.height):
            check_whole("width", width, MIN_SIDE, MAX_SIDE)
            check_whole("height", height, MIN_SIDE, MAX_SIDE)
            changes.setdefault("map", self.map and resized_map(self.map, width, height))
            if not isinstance(self.start, str):
                changes.setdefault("start", "centre")
        return dataclasses.replace(self, **changes)

    def _check_map(self) -> None:
        if self.map is None:
            return
        if not isinstance(self.map, Map):
            raise OptionError(f"map must be a Map from load_map, not {quote(self.map)}", "map")
        if (self.map.width, self.map.height) != (self.width, self.height):
            cause = tr(
                "the map is {width}x{height} but the size given is {width2}x{height2}; "
                "a map brings its own size, so leave the size out",
                width=self.map.width,
                height=self.map.height,
                width2=self.width,
                height2=self.height,
            )
            raise OptionError(cause, "map")

    def _check_twists(self) -> None:
        """Check the mode and the twists: optional rules such as poison and extra lives."""
        if self.mode is not None:
            check_choice("mode", self.mode, ALL_MODES)
        check_whole("round_moves", self.round_moves, 0, 1_000_000)
        for key in ("foods", "wall_every", "food_moves_every", "shrink_by", "sight"):
            check_whole(key, getattr(self, key), 0, _MOST_CELLS)
        check_whole("poisons", self.poisons, 0, 99)
        check_whole("lives", self.lives, 1, 99)
        for key in ("swap_ends", "no_dying", "crates"):
            check_flag(key, getattr(self, key))
        if self.no_dying and self.lives > 1:
            cause = tr("no dying cannot go with extra lives, as none could be lost")
            raise OptionError(cause, "lives", "no_dying")
        if self.no_dying and self.mode == "royale":
            cause = tr("no dying cannot go with royale, which the last snake alive wins")
            raise OptionError(cause, "no_dying", "mode")
        if self.lives > 1 and self.mode == "feast":
            cause = tr("extra lives cannot go with feast, where every snake comes back")
            raise OptionError(cause, "lives", "mode")

    def _check_battlesnake(self) -> None:
        """The mode is exact, so it refuses every option that would make it another game."""
        check_whole("least_food", self.least_food, 0, _MOST_CELLS)
        check_whole("food_chance", self.food_chance, 0, 100)
        check_whole("hazard_every", self.hazard_every, 0, 1_000_000)
        check_whole("hazard_damage", self.hazard_damage, -BATTLESNAKE_ENERGY, BATTLESNAKE_ENERGY)
        if not tails_move_first(self):
            for key in BATTLESNAKE_OPTIONS:
                if getattr(self, key) != _DEFAULTS[key]:
                    cause = tr("{key} goes only with the battlesnake variant", key=key)
                    raise OptionError(cause, key, "mode")
            return
        for key, value in (_DEFAULTS | _SET_IN_BATTLESNAKE).items():
            if key in _FREE_IN_BATTLESNAKE or getattr(self, key) == value:
                continue
            if key in _SET_IN_BATTLESNAKE:
                cause = tr('battlesnake needs {key} = "{value}"', key=key, value=value)
            else:
                cause = tr("{key} cannot go with battlesnake, whose rules are fixed", key=key)
            raise OptionError(cause, key, "mode")

    def _check_exit(self) -> None:
        if self.exit is None:
            return
        if not _is_a_cell(self.exit):
            raise OptionError(tr("exit must be [x, y], not {exit}", exit=quote(self.exit)), "exit")
        cell = Point(*self.exit)
        object.__setattr__(self, "exit", cell)
        portals = [end for pair in self.map.portals for end in pair] if self.map else []
        is_taken = cell in portals or (self.map is not None and cell in self.map.obstacles)
        if is_taken or not (0 <= cell.x < self.width and 0 <= cell.y < self.height):
            cause = tr("the exit at {cell} is not on the field's ground", cell=tuple(cell))
            raise OptionError(cause, "exit", "map")
        if not self.food_to_win:
            cause = tr("an exit needs food_to_win, the number of foods that opens it")
            raise OptionError(cause, "exit", "food_to_win")
        if self.mode not in (None, "survival"):
            raise OptionError(tr("an exit cannot go with {mode}", mode=self.mode), "exit", "mode")

    def _check_start(self) -> None:
        heading = start_heading(self)
        size = f"{self.width}x{self.height}"
        details = {"length": self.start_length, "way": heading.value, "size": size}
        side = "width" if heading.dx else "height"
        if self.start_length > getattr(self, side) and not tails_move_first(self):
            cause = tr("a snake of length {length} heading {way} does not fit the {size} field")
            raise OptionError(cause.format(**details), "start_length", side, "heading", "map")
        if isinstance(self.start, str):
            check_choice("start", self.start, ["centre", "random"])
            return
        if not _is_a_cell(self.start):
            cause = tr(
                'start must be [x, y], "centre" or "random", not {start}', start=quote(self.start)
            )
            raise OptionError(cause, "start")
        head = Point(*self.start)
        object.__setattr__(self, "start", head)
        ends = [head] if self.edge == "wrap" else [head, head.step(heading, 1 - self.start_length)]
        if not all(0 <= x < self.width and 0 <= y < self.height for x, y in ends):
            cause = tr(
                "a snake of length {length} heading {way} from "
                "{head} does not fit the {size} field",
                head=tuple(head),
                **details,
            )
            raise OptionError(cause, "start", "start_length", "heading", "edge")


OPTIONS = tuple(field.name for field in dataclasses.fields(Rules))
_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Rules)}


def _plain_option(value: object) -> object:
    return tuple(map(as_plain, value)) if type(value) is tuple else as_plain(value)


def _is_a_cell(value: object) -> bool:
    return isinstance(value, tuple | list) and list(map(type, value)) == [int, int]


def round_length(rules: Rules, speed: float = 0) -> int:
    """The number of moves until a feast's time is up, or a royale's closing walls meet."""
    seconds = _ROUND_SECONDS.get(rules.mode, 0)
    return rules.round_moves or round(seconds * (speed or rules.speed))


def hunger_limit(rules: Rules) -> int:
    """The moves that a snake can go without a meal, or 0 if nobody starves."""
    if rules.mode == "royale":
        return 4 * (rules.width + rules.height)  # Twice round the field.
    return BATTLESNAKE_ENERGY if tails_move_first(rules) else 0


def tails_move_first(rules: Rules) -> bool:
    """Whether these are Battlesnake's rules, in which any tail's cell may be entered."""
    return rules.mode == "battlesnake"


def start_heading(rules: Rules) -> Direction:
    """The way that the snake is laid out at the start."""
    return Direction.RIGHT if rules.heading == "any" else Direction(rules.heading)


def match_mode(rules: Rules) -> Mode:
    """The mode for several snakes: the one named, or else a feast if the rules allow one."""
    return rules.mode or ("survival" if rules.lives > 1 or rules.exit else "feast")


def adjusted_rules(rules: Rules, snakes: int) -> Rules:
    """The rules adjusted for this number of snakes. Adjusting them again changes nothing.

    Several snakes get more food. The timed modes also turn off `speed_up` and `food_to_win`.
    """
    if tails_move_first(rules):  # Its food does not depend on the number of snakes.
        return rules.replace(least_food=rules.foods, foods=0) if rules.foods else rules
    if snakes == 1:
        return rules if rules.mode else rules.replace(mode="survival")
    mode = match_mode(rules)
    if rules.exit:
        raise GridcadeError(tr("a field with an exit is for one snake"))
    if rules.no_dying and mode == "survival":
        raise GridcadeError(tr("no dying cannot go with survival, which the last snake alive wins"))
    foods = max((snakes + 1) // 2, len(rules.map.foods) if rules.map else 0)
    if mode == "survival":
        return rules.replace(mode=mode, foods=rules.foods or foods)
    foods = max(foods, snakes, rules.width * rules.height // _CELLS_A_FOOD)
    return rules.replace(mode=mode, foods=rules.foods or foods, speed_up=0, food_to_win=0)
