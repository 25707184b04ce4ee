"""Reads and checks `round` and `step` messages, into a round's state and its events."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal

from gridcade import snake as rules
from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import BY_LETTER, MAX_SIDE, Direction, Point
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import read_title
from gridcade._games.snake.network.protocol.wire import LARGEST, Fields, ProtocolError, is_cell
from gridcade.snake import Cause, Died, Event, Map, Rules
from gridcade.snake._facade import (
    LOOK_OPTIONS,
    OPTIONS,
    PORTAL_COLOURS,
    Look,
    Tally,
    Variant,
    is_exact,
)

THINGS = ("foods", "berries", "poisons", "crates", "goals", "walls", "closing", "skin", "hazards")
_MOST_PILED = 2  # The segments that may lie on a tail's cell besides the tail.
_DEATH_CAUSES = [cause.value for cause in Cause]
_MOST_HEALTH = 99
_SHORTEST_MS, _LONGEST_MS = 1, 10_000

_PLACED: dict[str, Literal["wall", "poison", "berry", "crate", "hazard"]] = {
    "walls": "wall",
    "poisons": "poison",
    "berries": "berry",
    "crates": "crate",
    "hazards": "hazard",
}
# The limit on a step's events and on an event's cells. They only drive effects, and cost memory.
_MOST_SHOWN = 1000


def read_variant(message: Fields) -> Variant:
    given, look = message.nested("rules"), message.nested("look").data
    width, height = given.whole("width", 2, MAX_SIDE), given.whole("height", 2, MAX_SIDE)
    options = {key: given.data[key] for key in OPTIONS if given.has(key) and key != "exit"}

    def points(fields: Fields, key: str) -> list[Point]:
        return [Point(cell % width, cell // width) for cell in fields.cells(key, width * height)]

    pairs = [points(pair, "ends") for pair in message.nested_list("portals", len(PORTAL_COLOURS))]
    obstacles, title = frozenset(points(message, "obstacles")), read_title(message, "map")
    if any(len(ends) != 2 for ends in pairs):
        raise ProtocolError("ends")
    try:
        portals = tuple((one, other) for one, other in pairs)
        ground = Map(width=width, height=height, obstacles=obstacles, portals=portals, title=title)
        options["map"] = ground if obstacles or portals or title else None
        style = Look(**{key: look[key] for key in LOOK_OPTIONS if key in look})
        return Variant("", read_title(message, "title"), "", Rules(**options), style)
    except (GridcadeError, RecursionError):
        raise ProtocolError("rules") from None


def read_death(fields: Fields, number: int, snakes: int) -> Died:
    cause = Cause(fields.choice("cause", _DEATH_CAUSES))
    return Died(number, cause, fields.whole_or_null("by", snakes - 1))


class SnakeState:
    """One snake's cells, heading and tally, as the host last sent them."""

    def __init__(self, number: int, fields: Fields, area: int, snakes: int) -> None:
        self.number, self._area, self._snakes = number, area, snakes
        self.cells = deque(fields.cells("cells", area, 1, _MOST_PILED))  # From head to tail.
        self.heading = Direction.RIGHT
        self.dropped: list[int] = []  # By the last step, from the old tail forwards.
        self.replaced: list[int] = []  # The cells that it had, if the last step laid it afresh.
        self._fields = fields
        self._read_tally()

    def follow(self, head: int | None, changes: Fields | None) -> None:
        self.dropped, self.replaced = [], []
        if head is not None:
            self.cells.appendleft(head)
        if changes:
            known = {key: changes.data[key] for key in self._fields.data if changes.has(key)}
            self._fields.data |= known
            self._read_tally()
        if changes and changes.has("cells"):
            self.replaced = list(self.cells)
            self.cells = deque(changes.cells("cells", self._area, least=1))
            return
        is_doubled = bool(changes and changes.has("doubled") and changes.flag("doubled"))
        while len(self.cells) > max(1, self._length - is_doubled):
            self.dropped.append(self.cells.pop())
        if self.dropped[:1] == [self.cells[-1]]:
            self.dropped = []  # It was piled on the tail's cell, which is not left yet.
        if is_doubled:
            self.cells.append(self.cells[-1])
        if changes and changes.has("reversed") and changes.flag("reversed"):
            self.cells.reverse()

    def _read_tally(self) -> None:
        fields = self._fields
        death = None if fields.is_null("death") else fields.nested("death")
        self._length = fields.whole("length", 1, self._area + _MOST_PILED)
        self.taken = fields.whole("taken")
        self.tally = Tally(
            score=fields.whole("score"),
            eaten=fields.whole("eaten"),
            lives=fields.whole("lives", 0, _MOST_HEALTH),
            health=fields.whole("health", 0, _MOST_HEALTH),
            on_field=fields.flag("on_field"),
            waiting=fields.flag("waiting"),
            returns=fields.whole_or_null("returns"),
            starves=fields.whole_or_null("starves"),
            death=read_death(death, self.number, self._snakes) if death else None,
        )


class RoundState:
    """The snakes and things on the field. Cells are numbers, as in the messages."""

    def __init__(self, message: Fields) -> None:
        self.variant = read_variant(message)
        self.area = area = self.variant.rules.width * self.variant.rules.height
        self.step = message.whole("step")
        snakes = message.nested_list("snakes", limits.MOST_SNAKES, least=2)
        self.snakes = [SnakeState(n, fields, area, len(snakes)) for n, fields in enumerate(snakes)]
        things = Fields({"hazards": []} | message.nested("things").data)
        self.things = {name: frozenset(things.cells(name, area)) for name in THINGS}
        self.added: dict[str, list[int]] = {}  # By the last step.
        self.heads: list[int | None] = []  # The cells entered at the last step.
        self.bonus: tuple[int, int] | None = None  # Its cell, and the step at which it goes.
        self.interval = message.number("ms", _SHORTEST_MS, _LONGEST_MS) / 1000
        self._read_ways_and_bonus(message)

    def follow(self, message: Fields) -> None:
        count = len(self.snakes)
        self.step = message.whole("step", self.step, self.step + 1)
        self.heads = message.items("heads", count, count)
        if not all(head is None or is_cell(head, self.area) for head in self.heads):
            raise ProtocolError("heads")
        entries = message.nested_list("snakes", count) if message.has("snakes") else []
        changes = {entry.index("snake", count): entry for entry in entries}
        for snake, head in zip(self.snakes, self.heads, strict=True):
            snake.follow(head, changes.get(snake.number))
        for name, cells in self._lists(message, "remove").items():
            self.things[name] = self.things[name].difference(cells)
        self.added = self._lists(message, "add")
        for name, cells in self.added.items():
            self.things[name] = self.things[name].union(cells)
        if message.has("ms"):
            self.interval = message.number("ms", _SHORTEST_MS, _LONGEST_MS) / 1000
        self._read_ways_and_bonus(message)

    def _lists(self, message: Fields, key: str) -> dict[str, list[int]]:
        lists = message.nested(key) if message.has(key) else Fields({})
        return {name: lists.cells(name, self.area) for name in THINGS if lists.has(name)}

    def _read_ways_and_bonus(self, message: Fields) -> None:
        ways = message.text("ways")
        if len(ways) != len(self.snakes) or not set(ways).issubset(BY_LETTER):
            raise ProtocolError("ways")
        for snake, letter in zip(self.snakes, ways, strict=True):
            snake.heading = BY_LETTER[letter]
        if not message.is_null("bonus"):
            bonus, longest = message.nested("bonus"), self.variant.rules.bonus_moves
            self.bonus = (
                bonus.index("cell", self.area),
                bonus.whole("until", 0, self.step + longest),
            )
        elif message.has("bonus"):
            self.bonus = None
        lengths = [len(snake.cells) for snake in self.snakes if snake.tally.on_field]
        piled = _MOST_PILED * len(lengths) if is_exact(self.variant.rules) else 0
        if sum(lengths) > self.area + piled:
            raise ProtocolError("cells")


class EventReader:
    """Turns each `step` back into the rules' events, which drive sounds and animation."""

    def __init__(self, state: RoundState, points: Sequence[Point]) -> None:
        self._state, self._points = state, points
        self._skin_cells = 0

    def moves(self) -> Iterator[rules.Moved]:
        state = self._state
        for snake, head in zip(state.snakes, state.heads, strict=True):
            if head is not None:
                vacated = self._points[snake.dropped[0]] if snake.dropped else None
                yield rules.Moved(snake.number, self._points[head], vacated)

    def others(self, message: Fields) -> list[Event]:
        """The events other than moves, in the step that the state has just followed."""
        state, snakes = self._state, len(self._state.snakes)
        entries = message.items("events", LARGEST) if message.has("events") else []
        events: list[Event] = []
        seen: set[tuple[str, int]] = set()
        for fields in map(Fields, entries[:_MOST_SHOWN]):
            kind, event = fields.text("kind"), None
            if not fields.has("snake"):
                event = self._field_event(kind, fields)
            elif (kind, number := fields.index("snake", snakes)) not in seen:
                seen.add((kind, number))
                event = self._snake_event(kind, number, fields)
            events += [event] if event else []
        # A board keeps all skin, and looks through the events for each crate.
        self._skin_cells += sum(len(e.skin) for e in events if isinstance(e, rules.Molted))
        pushes = [event for event in events if isinstance(event, rules.CratePushed)]
        if self._skin_cells > state.area or len(pushes) > snakes:
            raise ProtocolError("events")
        return [*events, *self._appearances(events, message)]

    def _snake_event(self, kind: str, number: int, fields: Fields) -> Event | None:
        snake = self._state.snakes[number]
        match kind:
            case "ate":
                cell = self._point(fields, "cell")
                return rules.Ate(number, cell, fields.whole("points"), fields.flag("bonus"))
            case "hit":
                return rules.Hit(number, self._points[snake.cells[0]].step(snake.heading))
            case "died":
                return read_death(fields, number, len(self._state.snakes))
            case "vanished":
                return rules.Vanished(number, self._shown(snake.replaced or snake.cells))
            case "restarted":
                return rules.Restarted(number, ())
            case "molted" if snake.dropped:
                return rules.Molted(number, tuple(self._points[cell] for cell in snake.dropped))
            case "shrank":
                return rules.Shrank(
                    number, self._point(fields, "cell"), self._shown(snake.dropped[1:])
                )
            case "swapped":
                return rules.Swapped(number)
        return None

    def _field_event(self, kind: str, fields: Fields) -> Event | None:
        if kind == "slid":
            is_food = fields.choice("what", ("foods", "crates")) == "foods"
            ends = self._point(fields, "start"), self._point(fields, "end")
            return rules.FoodMoved(*ends) if is_food else rules.CratePushed(*ends)
        return rules.FoodVanished(self._point(fields, "cell")) if kind == "faded" else None

    def _appearances(self, events: Iterable[Event], message: Fields) -> Iterator[Event]:
        """An event for each thing that is new on the field, and did not slide there."""
        state, slid = self._state, set()
        for event in events:
            if isinstance(event, rules.FoodMoved | rules.CratePushed):
                slid.add(("foods" if isinstance(event, rules.FoodMoved) else "crates", event.end))
        for name, cells in state.added.items():
            new = tuple(point for point in self._shown(cells) if (name, point) not in slid)
            if name == "foods":
                yield from map(rules.FoodAppeared, new)
            elif name in _PLACED and new:
                yield rules.Placed(_PLACED[name], new)
        if state.bonus and message.has("bonus"):
            yield rules.BonusAppeared(self._points[state.bonus[0]])

    def _point(self, fields: Fields, key: str) -> Point:
        return self._points[fields.index(key, self._state.area)]

    def _shown(self, cells: Iterable[int]) -> tuple[Point, ...]:
        return tuple(self._points[cell] for cell in islice(cells, _MOST_SHOWN))
