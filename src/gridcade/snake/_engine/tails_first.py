# cython: boundscheck=True, wraparound=True, nonecheck=True, cdivision=False
"""How snakes move when all their tails move first, as they do in Battlesnake.

A head may enter the cell that any tail is leaving. A meal does not hold the tail back. It puts a
second segment on the tail's new cell, so the tail stays there for one more step.
"""

from gridcade._core.geometry import Point
from gridcade.snake._engine.cells import BODY, FOOD, GROUND
from gridcade.snake._engine.crashes import Crash, Move
from gridcade.snake._engine.lives import vanish
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.royale import judge_head_ons
from gridcade.snake._events import Ate, Cause, Event, Hit, Moved


def move_all(position: Position, moves: list[Move], events: list[Event], is_real: bool) -> bool:
    """Makes the moves, and returns whether a snake ate or died. A snake that dies does not move."""
    field, meals, movers, may_die = position.field, [], len(moves), False
    for snake, cell in moves:
        snake.energy = energy = snake._energy_on(cell, snake.energy or 0)
        if field.grid[cell] == FOOD:
            meals.append((snake, cell))
        elif field.grid[cell] != GROUND or not energy:
            may_die = True
        for rival, its_cell in moves:
            may_die = may_die or (its_cell == cell and rival is not snake)
    if may_die:
        _eliminate(position, moves, events)
        moves = [move for move in moves if move[0].health]

    for snake, cell in moves:
        frees_a_cell = snake._body.has_a_single_tail()
        tail = snake._body.dequeue()
        if frees_a_cell:
            field.grid[tail] = GROUND
        if is_real:  # Nobody reads a look ahead's moves.
            vacated = field.points[tail] if frees_a_cell else None
            events.append(Moved(snake.number, field.points[cell], vacated))
    for snake, cell in moves:
        snake._grow_into(cell)
        snake._note_tail()
    for snake, cell in meals:
        _eat(position, snake, cell, events)
    return len(meals) > 0 or len(moves) < movers


def _eliminate(position: Position, moves: list[Move], events: list[Event]) -> None:
    """Puts out those that starve or leave the field, and then judges crashes among the rest."""
    field = position.field
    for snake, cell in moves:
        if not snake.energy:
            cause = Cause.HAZARD if field.hazards_on(cell) else Cause.HUNGER
            events.append(snake._die(cause))
            _take_off(position, snake, events)
        elif cell == field.wall:
            _crash(position, snake, snake.head.step(snake.heading), Crash(Cause.WALL), events)

    moves = [move for move in moves if move[0].health]
    leaving = [snake._body.tail() for snake, _ in moves if snake._body.has_a_single_tail()]
    crashes = {}
    for snake, cell in moves:
        if field.grid[cell] == BODY and cell not in leaving:
            owner = _owner(position, cell)
            crashes[snake] = Crash(Cause.ITSELF) if owner is snake else Crash(Cause.SNAKE, (owner,))
        elif rivals := [move[0] for move in moves if move[1] == cell and move[0] is not snake]:
            crashes[snake] = Crash(Cause.HEAD_ON, (max(rivals, key=len),))
    if crashes:
        position.calm_until = 0
        judge_head_ons(position, crashes, events)
    for snake, cell in moves:
        if snake.health and snake in crashes:
            _crash(position, snake, field.points[cell], crashes[snake], events)


def _owner(position: Position, cell: int) -> Snake:
    for snake in position.snakes:
        if snake.on_field and cell in snake._cells():
            return snake
    raise AssertionError("the grid has a body that is no snake's")


def _crash(position: Position, snake: Snake, at: Point, crash: Crash, events: list[Event]) -> None:
    events.append(Hit(snake.number, at))
    events.append(snake._die(crash.cause, crash.rivals[0].number if crash.rivals else None))
    _take_off(position, snake, events)


def _take_off(position: Position, snake: Snake, events: list[Event]) -> None:
    """Takes a dead snake off the field. A lone snake stays where it died."""
    position.calm_until = 0
    if len(position.snakes) > 1:
        vanish(position, snake, events)


def _eat(position: Position, snake: Snake, cell: int, events: list[Event]) -> None:
    """Every head that reaches a food eats it, even one that loses a head-on crash there."""
    point, points = position.field.points[cell], position.rules.food_points
    if point in position.foods:
        place = position.foods.index(point)
        position.foods = position.foods[:place] + position.foods[place + 1 :]
    if position.field.grid[cell] == FOOD:  # Nobody lived to stand on it.
        position.field.grid[cell] = GROUND
    snake._body.extend_tail(snake._body.tail())
    snake._note_tail()
    position.meals += 1
    snake.eaten += 1
    snake.score += points
    snake._fed_at = position.steps
    events.append(Ate(snake.number, point, points, False))
