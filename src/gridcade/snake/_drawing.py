"""Drawing a position in characters, and reading such a drawing back."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction, Point
from gridcade._core.options import check_whole
from gridcade.snake._engine.cells import CRATE, EXIT, FOOD, POISON, Extras
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.starts import bare_position, cells_inside
from gridcade.snake._events import Outcome
from gridcade.snake._map import STARTS, Map
from gridcade.snake._rules import (
    Rules,
    adjusted_rules,
    hunger_limit,
    start_heading,
    tails_move_first,
)
from gridcade.snake._variant import load_rules

_HEADS = "ABCDEFGH"
_PORTALS = "0123456789"
_GROUND, _FOOD, _BONUS, _BERRY, _GOAL = ".", "*", "$", "%", "+"
_POISON, _CRATE, _HAZARD, _EXIT = "!", "=", "~", "@"
_BY_CELL = ".?*#?!=@"  # For each `Cell`. Bodies and portals are drawn over their question marks.
_THINGS = {_FOOD: FOOD, _BONUS: FOOD, _BERRY: FOOD, _POISON: POISON, _CRATE: CRATE, _EXIT: EXIT}
_READABLE = "".join([_GROUND, "#", _HEADS, *STARTS, _PORTALS, *_THINGS, _GOAL, _HAZARD])
# Notes go below the rows, for what a cell's one character cannot show.
_SNAKE_NOTE = re.compile(r"([A-H]): *(?:energy (\d{1,9}))?[, ]*(?:length (\d{1,9}))?")
_DEATH_NOTE = re.compile(r"([A-H]): *dead(?:[, ]+back in (\d{1,9}))?")
_HIDDEN_NOTE = re.compile(r"more (hazards|goals):((?: +\d{1,9},\d{1,9})+)")
_HIDDEN = {"hazards": _HAZARD, "goals": _GOAL}  # What can lie under something else.

Places = defaultdict[str, list[Point]]  # The cells on which each character is drawn.


def draw(position: Position) -> str:
    field, extras = position.field, position.extras
    chars = dict(zip(field.points, map(_BY_CELL.__getitem__, field.grid), strict=False))
    chars |= {goal: _GOAL for goal in extras.goals if chars[goal] == _GROUND}
    chars |= {hazard: _HAZARD for hazard in extras.hazards if chars[hazard] == _GROUND}
    if extras.berry:
        chars[extras.berry] = _BERRY
    if position.bonus:
        chars[position.bonus.cell] = _BONUS
    portals = position.rules.map.portals if position.rules.map else ()
    for digit, ends in zip(_PORTALS, portals, strict=False):
        chars |= dict.fromkeys(ends, digit)
    for snake in position.snakes:
        if snake.on_field:
            chars[snake.head] = _HEADS[snake.number]
            for before, cell in pairwise(dict.fromkeys(snake.cells)):
                arrows = (
                    arrow for arrow, way in STARTS.items() if field.ahead(cell, way) == before
                )
                chars[cell] = next(arrows, "?")
    rows = ("".join(chars[Point(x, y)] for x in range(field.width)) for y in range(field.height))
    return "\n".join([*rows, *_notes(position, chars)])


def _notes(position: Position, chars: dict[Point, str]) -> list[str]:
    notes = []
    for letter, snake in zip(_HEADS, position.snakes, strict=False):
        if snake._returns_at is not None:
            notes.append(f"{letter}: dead, back in {snake._returns_at - position.steps}")
        elif not snake.alive:
            notes.append(f"{letter}: dead")
        elif tails_move_first(position.rules):
            notes.append(f"{letter}: energy {snake.energy}, length {len(snake)}")
    for name, char in _HIDDEN.items():
        points = getattr(position.extras, name)
        in_sight = {point for point in points if chars[point] == char}
        if hidden := sorted((Counter(points) - Counter(in_sight)).elements()):
            notes.append(f"more {name}: " + " ".join(f"{x},{y}" for x, y in hidden))
    return notes


def position_from(text: str, source: Rules | StrPath) -> Position:
    notes = [line.strip() for line in text.splitlines() if ":" in line]
    rows = [row for line in text.splitlines() if ":" not in line for row in line.split()]
    if len(rows) > 1 and all(len(row) == 1 for row in rows) and " " in text.strip():
        raise GridcadeError("a space ends a row, so write the cells of a row with none between")
    where = _cells_by_char(rows)
    snakes = _count_snakes(where, notes)
    rules = source if isinstance(source, Rules) else load_rules(source)
    rules = adjusted_rules(_fitted(rules, rows, where), snakes)
    position = bare_position(rules, snakes)
    for char, what in _THINGS.items():
        position.field.mark(where[char], what)
    _lay_snakes(position, where)
    _read_notes(position, notes, where)
    _lay_things(position, where)
    heads = [snake._head for snake in position.snakes if snake.on_field]
    position.arena = position.field.region(heads or range(position.field.wall))
    position.starts = [(snake.head, snake.heading) for snake in position.snakes]
    if (playing := sum(snake._is_playing() for snake in position.snakes)) < min(2, snakes):
        position.outcome = Outcome.OUTLIVED if playing else Outcome.CRASHED
    return position


def _count_snakes(where: Places, notes: list[str]) -> int:
    """Counts those that are drawn, and those that have died and left the field."""
    drawn = [head for head in _HEADS for _ in where[head]]
    dead = {found[1] for note in notes if (found := _DEATH_NOTE.fullmatch(note))}
    heads = "".join(sorted([*drawn, *dead.difference(drawn)]))
    if not heads or not _HEADS.startswith(heads):
        has = f"has {quote(heads)}" if heads else "has none"
        rule = 'the heads are A, B, C and so on, once each, or in a note such as "A: dead"'
        raise GridcadeError(f"{rule}; the drawing {has}")
    return len(heads)


def _lay_things(position: Position, where: Places) -> None:
    field = position.field
    if len(where[_CRATE]) != len(where[_GOAL]):
        raise GridcadeError(f"each crate, {_CRATE}, needs one goal, {_GOAL}")
    if where[_HAZARD] and not tails_move_first(position.rules):
        raise GridcadeError(f"hazards, {_HAZARD}, go only with the battlesnake variant")
    position.foods = tuple(where[_FOOD])
    position.bonus_cell = next(iter(where[_BONUS]), None)
    position.bonus_moves_left = position.rules.bonus_moves
    position.extras = Extras(
        poisons=tuple(where[_POISON]),
        berry=next(iter(where[_BERRY]), None),
        crates=tuple(where[_CRATE]),
        goals=field.points_of(cells_inside(field, where[_GOAL])),
        exit_is_open=bool(where[_EXIT]),
    )
    position.set_hazards(field.points_of(cells_inside(field, where[_HAZARD])))


def _read_notes(position: Position, notes: list[str], where: Places) -> None:
    """Applies the notes about snakes, and adds to `where` what the others say is hidden."""
    snakes = dict(zip(_HEADS, position.snakes, strict=False))
    for note in notes:
        if found := _DEATH_NOTE.fullmatch(note):
            _apply_death(position, snakes[found[1]], found[2])
        elif (found := _SNAKE_NOTE.fullmatch(note)) and where[found[1]]:
            _apply_note(position, snakes[found[1]], found[2], found[3])
        elif found := _HIDDEN_NOTE.fullmatch(note):
            where[_HIDDEN[found[1]]] += [Point(*map(int, xy.split(","))) for xy in found[2].split()]
        else:
            forms = '"A: energy 90, length 4" for a snake that is drawn, "B: dead"'
            forms += ' or "more hazards: 0,1 2,1"'
            raise GridcadeError(f"a note is like {forms}, not {quote(note)}")


def _apply_death(position: Position, snake: Snake, back_in: str | None) -> None:
    snake.health = 0
    if back_in is None:
        snake.lives, snake._returns_at = 0, None
    elif snake.on_field or position.rules.mode != "feast":
        raise GridcadeError("a snake comes back only in a feast, and is not drawn meanwhile")
    else:
        snake._returns_at = int(back_in)


def _apply_note(position: Position, snake: Snake, energy: str | None, length: str | None) -> None:
    rules = position.rules
    if energy:
        if snake.energy is None:
            raise GridcadeError("a note gives a snake energy, but these rules have no hunger")
        check_whole("energy", int(energy), 1, hunger_limit(rules))
        snake.energy, snake._fed_at = int(energy), int(energy) - hunger_limit(rules)
    if length:
        most = position.field.wall + rules.start_length if tails_move_first(rules) else len(snake)
        check_whole("length", int(length), len(snake), most)
        for _ in range(int(length) - len(snake)):
            snake.add_segment()


def _cells_by_char(rows: list[str]) -> Places:
    where: Places = defaultdict(list)
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise GridcadeError(f"row {y + 1} has {len(row)} cells, and row 1 has {len(rows[0])}")
        for x, char in enumerate(row):
            if char not in _READABLE:
                raise GridcadeError(f"row {y + 1} has {quote(char)}; use only {_READABLE}")
            where[char].append(Point(x, y))
    if any(len(where[char]) > 1 for char in (_BONUS, _BERRY, _EXIT)):
        things = f"one bonus, {_BONUS}, one berry, {_BERRY}, and one exit, {_EXIT}"
        raise GridcadeError(f"there is at most {things}")
    return where


def _fitted(rules: Rules, rows: list[str], where: Places) -> Rules:
    """The rules, with their field replaced by the one in the drawing."""
    kept = "#" + _PORTALS
    ground = Map.from_text("\n".join("".join(c if c in kept else "." for c in row) for row in rows))
    room = rules.start_length if tails_move_first(rules) else min(ground.width, ground.height)
    return rules.replace(
        width=ground.width,
        height=ground.height,
        map=ground if ground.obstacles or ground.portals else None,
        start="centre",
        start_length=min(rules.start_length, room),
        crates=rules.crates or bool(where[_CRATE]),
        shrink_by=rules.shrink_by or len(where[_BERRY]),
        exit=next(iter(where[_EXIT]), None),
        food_to_win=rules.food_to_win or len(where[_EXIT]),
    )


def _lay_snakes(position: Position, where: Places) -> None:
    field, rules = position.field, position.rules
    # For each cell, the segment that points to it, and the way that it points.
    behind: dict[int, tuple[int, Direction]] = {}
    loose = set()
    for arrow, way in STARTS.items():
        for cell in map(field.cell, where[arrow]):
            behind[field.exits[way.index][cell]] = cell, way
            loose.add(cell)
    for snake, letter in zip(position.snakes, _HEADS, strict=False):
        if not where[letter]:  # Even off the field a snake has a cell, near which it may return.
            middle = field.cell((field.width // 2, field.height // 2))
            snake._body.fill([middle])
            snake._head, snake.on_field = middle, False
            continue
        cells = [field.cell(where[letter][0])]
        heading = behind[cells[0]][1] if cells[0] in behind else start_heading(rules)
        while cells[-1] in behind:
            cells.append(behind[cells[-1]][0])
        loose.difference_update(cells)
        if tails_move_first(rules):  # No snake is shorter than at the start, when it was stacked.
            cells += cells[-1:] * (rules.start_length - len(cells))
        snake._lay(cells[::-1], heading, waiting=False)
    if loose:
        place = tuple(field.points[min(loose)])
        raise GridcadeError(f"the segment at {place} is not in one line of arrows to a head")
