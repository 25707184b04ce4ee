"""Drawing a position in characters, and reading such a drawing back."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction, Point
from gridcade._core.options import check_whole
from gridcade.snake._engine.cells import CRATE, FOOD, POISON, Extras
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.starts import bare_position, cells_inside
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
_POISON, _CRATE, _HAZARD = "!", "=", "~"
_BY_CELL = ".?*#?!=@"  # For each `Cell`. Bodies and portals are drawn over their question marks.
_THINGS = {_FOOD: FOOD, _BONUS: FOOD, _BERRY: FOOD, _POISON: POISON, _CRATE: CRATE}
_READABLE = "".join([_GROUND, "#", _HEADS, *STARTS, _PORTALS, *_THINGS, _GOAL, _HAZARD])
# Notes go below the rows, for what a cell's one character cannot show.
_SNAKE_NOTE = re.compile(r"([A-H]): *(?:energy (\d{1,9}))?[, ]*(?:length (\d{1,9}))?")
_HAZARDS_NOTE = re.compile(r"more hazards:((?: +\d{1,9},\d{1,9})+)")

Places = defaultdict[str, list[Point]]  # The cells on which each character is drawn.


def draw(position: Position) -> str:
    field, extras = position.field, position.extras
    chars = dict(zip(field.points, map(_BY_CELL.__getitem__, field.grid), strict=False))
    chars |= {goal: _GOAL for goal in extras.goals if chars[goal] == _GROUND}
    bare_hazards = {hazard for hazard in extras.hazards if chars[hazard] == _GROUND}
    chars |= dict.fromkeys(bare_hazards, _HAZARD)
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
    return "\n".join([*rows, *_notes(position, bare_hazards)])


def _notes(position: Position, bare_hazards: set[Point]) -> list[str]:
    snakes = position.snakes if tails_move_first(position.rules) else ()
    notes = [
        f"{_HEADS[s.number]}: energy {s.energy}, length {len(s)}" for s in snakes if s.on_field
    ]
    if hidden := sorted((Counter(position.extras.hazards) - Counter(bare_hazards)).elements()):
        notes.append("more hazards: " + " ".join(f"{x},{y}" for x, y in hidden))
    return notes


def position_from(text: str, source: Rules | StrPath) -> Position:
    notes = [line.strip() for line in text.splitlines() if ":" in line]
    rows = [row for line in text.splitlines() if ":" not in line for row in line.split()]
    if len(rows) > 1 and all(len(row) == 1 for row in rows) and " " in text.strip():
        raise GridcadeError("a space ends a row, so write the cells of a row with none between")
    where = _cells_by_char(rows)
    rules = _fitted(source if isinstance(source, Rules) else load_rules(source), rows, where)
    position = bare_position(rules, sum(len(where[head]) for head in _HEADS))
    for char, what in _THINGS.items():
        position.field.mark(where[char], what)
    _lay_snakes(position, where)
    position.foods = tuple(where[_FOOD])
    position.bonus_cell = next(iter(where[_BONUS]), None)
    position.bonus_moves_left = rules.bonus_moves
    position.extras = Extras(
        poisons=tuple(where[_POISON]),
        berry=next(iter(where[_BERRY]), None),
        crates=tuple(where[_CRATE]),
        goals=tuple(where[_GOAL]),
    )
    _read_notes(position, notes, where[_HAZARD])
    position.arena = position.field.region(snake._head for snake in position.snakes)
    position.starts = [(snake.head, snake.heading) for snake in position.snakes]
    return position


def _read_notes(position: Position, notes: list[str], hazards: list[Point]) -> None:
    """Applies the notes, and lays the hazards: those drawn, and those that the notes add."""
    field, snakes = position.field, dict(zip(_HEADS, position.snakes, strict=False))
    for note in notes:
        if (found := _SNAKE_NOTE.fullmatch(note)) and found[1] in snakes:
            _apply_note(position, snakes[found[1]], found[2], found[3])
        elif found := _HAZARDS_NOTE.fullmatch(note):
            hazards = hazards + [Point(*map(int, xy.split(","))) for xy in found[1].split()]
        else:
            forms = '"A: energy 90, length 4" for a snake that is drawn, or "more hazards: 0,1 2,1"'
            raise GridcadeError(f"a note is like {forms}, not {quote(note)}")
    if hazards and not tails_move_first(position.rules):
        raise GridcadeError(f"hazards, {_HAZARD}, go only with the battlesnake variant")
    position.set_hazards(field.points_of(cells_inside(field, hazards)))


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
    heads = "".join(char * len(where[char]) for char in _HEADS)
    if not heads or not _HEADS.startswith(heads):
        found = f"has {quote(heads)}" if heads else "has none"
        raise GridcadeError(f"the heads are A, B, C and so on, once each; the drawing {found}")
    if len(where[_BONUS]) > 1 or len(where[_BERRY]) > 1:
        raise GridcadeError(f"there is at most one bonus, {_BONUS}, and one berry, {_BERRY}")
    if len(where[_CRATE]) != len(where[_GOAL]):
        raise GridcadeError(f"each crate, {_CRATE}, needs one goal, {_GOAL}")
    return where


def _fitted(rules: Rules, rows: list[str], where: Places) -> Rules:
    """The rules, with their field replaced by the one in the drawing."""
    kept = "#" + _PORTALS
    ground = Map.from_text("\n".join("".join(c if c in kept else "." for c in row) for row in rows))
    room = rules.start_length if tails_move_first(rules) else min(ground.width, ground.height)
    fitted = rules.replace(
        width=ground.width,
        height=ground.height,
        map=ground if ground.obstacles or ground.portals else None,
        start="centre",
        start_length=min(rules.start_length, room),
        crates=rules.crates or bool(where[_CRATE]),
        shrink_by=rules.shrink_by or len(where[_BERRY]),
        exit=None,
    )
    return adjusted_rules(fitted, sum(len(where[head]) for head in _HEADS))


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
