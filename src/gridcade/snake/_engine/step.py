# cython: boundscheck=True, wraparound=True, nonecheck=True, cdivision=False
"""One step of Snake: steer, judge the crashes, move, and run the phases that follow.

A real game and a bot's look ahead both play these rules. The look ahead has no `rng`, so nothing
happens in it that chance would decide.
"""

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.rng import Rng
from gridcade.snake._engine import crates, food, lives
from gridcade.snake._engine.cells import CRATE, FOOD, GROUND, OBSTACLE, Turn, as_direction
from gridcade.snake._engine.crashes import Crash, Move, crash_into, crashes_among
from gridcade.snake._engine.phases import Ending, Phases
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.tails_first import move_all
from gridcade.snake._events import (
    Ate,
    Cause,
    Died,
    Ended,
    Event,
    Hit,
    Molted,
    Moved,
    Outcome,
    Placed,
    Restarted,
)
from gridcade.snake._rules import hunger_limit

_NEW_OBSTACLES = {Molted, Restarted, Placed}


def steer(position: Position, turns: tuple[Turn, ...]) -> list[Move]:
    """Turn the snakes, each by its own of `turns` or else by its queue. Returns their moves."""
    snakes, given, moves = position.snakes, len(turns), []
    if given > len(snakes):
        raise GridcadeError(f"{given} turns were given for {len(snakes)} snakes")
    for turn in turns:
        if type(turn) is not Direction and turn is not None:
            # All are read before any is made, so that a bad one changes nothing.
            return steer(position, tuple([t if t is None else as_direction(t) for t in turns]))
    for snake in snakes:
        turn = turns[snake.number] if snake.number < given else None
        if turn is not None:
            snake._turns = ()
        elif snake._turns:
            turn, snake._turns = snake._turns[0], snake._turns[1:]
        if not snake.health:
            continue
        # A queued turn is checked again, because the snake has moved since it was accepted.
        is_a_change = turn is not snake.heading or snake.waiting
        if is_a_change and type(turn) is Direction and snake._may_turn(turn):
            snake.heading, snake.waiting = turn, False
        if not snake.waiting:
            moves.append((snake, snake._cell_towards(snake.heading)))
    return moves


def record(position: Position, letters: bytearray) -> None:
    """Adds the letter of each snake's next move, or a dot for one that will not move."""
    for snake in position.snakes:
        is_moving = snake.health and not snake.waiting
        letters.append(b"urdl."[snake.heading.index if is_moving else -1])


def play(position: Position, phases: Phases, moves: list[Move], rng: Rng | None) -> list[Event]:
    """Make the moves, all at once, and report what happened."""
    position.steps += 1
    for snake in position.snakes:
        if snake.energy is not None and snake.health:
            snake.energy -= 1
    events: list[Event] = []
    if position.field.leaving is None:
        is_eventful = _move_all(position, phases, moves, events, rng is not None)
    else:
        is_eventful = move_all(position, moves, events, rng is not None)
    is_eventful = is_eventful or position.steps > position.calm_until
    if is_eventful:
        _settle(position, phases, events)
    if position.outcome is None:
        _restock(position, phases, events, rng, is_eventful)
    if position.outcome is not None:
        position.last_to_die = [event.snake for event in events if isinstance(event, Died)]
        events.append(Ended(position.outcome))
    return events


def look_ahead(position: Position, phases: Phases, me: int, turns: tuple[Turn, ...]) -> Position:
    """A new position, a step later, without what chance would add. A single turn is `me`'s."""
    if len(turns) == 1:
        turns = (None,) * me + turns
    later = position.copy()
    if later.outcome is None:
        play(later, phases, steer(later, turns), None)
    return later


def forfeit(position: Position, phases: Phases, snakes: list[Snake]) -> list[Event]:
    """Put these snakes out for good, between two steps."""
    events: list[Event] = [each._die(Cause.FORFEIT) for each in snakes]
    for phase in phases.deaths:
        phase(position, events)
    position.calm_until = 0
    position.outcome = _outcome(position, phases.goals + phases.deadlines)
    return events + ([Ended(position.outcome)] if position.outcome else [])


def _move_all(
    position: Position, phases: Phases, moves: list[Move], events: list[Event], is_real: bool
) -> bool:
    """Makes the moves, and returns whether any of them met more than free ground."""
    field, is_eventful = position.field, False
    crashes = _judge(position, phases, moves, events)
    for snake, cell in moves:
        crash = crashes.get(snake) if crashes else None
        if field.grid[cell] != GROUND or crash is not None:
            _meet(position, snake, cell, crash, events, is_real)
            is_eventful = True
        elif not is_real:  # Nobody reads a look ahead's events, and no phase needs this one.
            snake._move_into(cell)
        else:
            vacated = snake._move_into(cell)
            events.append(Moved(snake.number, field.points[cell], field.points[vacated]))
    return is_eventful


def _judge(
    position: Position, phases: Phases, moves: list[Move], events: list[Event]
) -> dict[Snake, Crash] | None:
    """Each crashing snake's crash, or None if every head is bound for its own safe cell."""
    cells = []
    for snake, cell in moves:
        if cell in cells or position.field.grid[cell] == CRATE or not snake._may_enter(cell):
            crashes = crashes_among(position.field, position.snakes, moves)
            for phase in phases.crashes:
                phase(position, crashes, events)
            position.calm_until = 0
            return crashes
        cells.append(cell)
    return None


def _meet(
    position: Position,
    snake: Snake,
    cell: int,
    crash: Crash | None,
    events: list[Event],
    is_real: bool,
) -> None:
    """Handles a move onto anything but free ground."""
    field = position.field
    if not snake.health:  # It has just lost a head-on crash.
        return
    if crash or not snake._may_enter(cell):
        _hit(
            position,
            snake,
            cell,
            crash or crash_into(field, position.snakes, snake, cell, []),
            events,
        )
    elif field.grid[cell] == FOOD and field.points[cell] != position.extras.berry:
        if is_real:
            events.append(Moved(snake.number, field.points[cell], None))
        _eat(position, snake, cell, events)
    else:
        if field.grid[cell] == CRATE:
            crates.push(position, snake, cell, events)
        vacated = snake._move_into(cell)
        events.append(Moved(snake.number, field.points[cell], field.points[vacated]))


def _hit(position: Position, snake: Snake, cell: int, crash: Crash, events: list[Event]) -> None:
    if not position.rules.no_dying:
        snake.health -= 1
    snake.waiting, snake._turns, position.calm_until = True, (), 0
    is_wall = cell == position.field.wall
    point = snake.head.step(snake.heading) if is_wall else position.field.points[cell]
    events.append(Hit(snake.number, point))
    if not snake.health:
        events.append(snake._die(crash.cause, crash.rivals[0].number if crash.rivals else None))


def _eat(position: Position, snake: Snake, cell: int, events: list[Event]) -> None:
    rules, point = position.rules, position.field.points[cell]
    snake._grow_into(cell)
    is_bonus = position.bonus_cell is not None and point == position.bonus_cell
    if is_bonus:
        position.bonus_cell = None
    else:
        place = position.foods.index(point)
        position.foods = position.foods[:place] + position.foods[place + 1 :]
        position.meals += 1
        snake.eaten += 1
    points = rules.bonus_points if is_bonus else rules.food_points
    snake.score += points
    snake._fed_at = position.steps
    if snake.energy is not None:
        snake.energy = hunger_limit(rules)
    events.append(Ate(snake.number, point, points, is_bonus))
    if 0 < rules.molt_length <= len(snake):
        skin = position.field.points_of(snake._shed(rules.molt_keep, OBSTACLE))
        position.skin = position.skin.union(skin)
        events.append(Molted(snake.number, skin))


def _settle(position: Position, phases: Phases, events: list[Event]) -> None:
    """Run the phases that can change who is in the game, and see whether it is over."""
    for phase in phases.meals:
        phase(position, events)
    if position.steps <= position.calm_until:
        position.outcome = _outcome(position, phases.goals)
        return
    for phase in phases.hazards:
        phase(position, events)
    for snake in position.snakes:
        if snake.waiting and not snake._safe_turns():
            lives.rescue(position, snake, events)
    for phase in phases.deaths + phases.returns:
        phase(position, events)
    position.outcome = _outcome(position, phases.goals + phases.deadlines)
    position.calm_until = 0 if position.outcome else phases.calm_until(position)
    for snake in position.snakes:
        if snake.waiting:
            position.calm_until = 0
        elif snake._returns_at is not None:
            position.calm_until = min(position.calm_until, snake._returns_at - 1)


def _outcome(position: Position, endings: tuple[Ending, ...]) -> Outcome | None:
    playing = 0
    for snake in position.snakes:
        playing += snake._is_playing()
    if not playing:
        return Outcome.CRASHED
    for ending in endings:
        if outcome := ending(position):
            return outcome
    return Outcome.OUTLIVED if playing == 1 < len(position.snakes) else None


def _restock(
    position: Position, phases: Phases, events: list[Event], rng: Rng | None, is_eventful: bool
) -> None:
    """Count the bonus down, put out what is due, and end the game if the field is full."""
    for event in events if is_eventful else ():
        if type(event) in _NEW_OBSTACLES:
            food.survey(position, events)
            break
    if position.bonus_cell is not None:
        position.bonus_moves_left -= 1
        if not position.bonus_moves_left:
            food.remove(position, position.bonus_cell, events)
    if rng is not None and (is_eventful or len(position.foods) < position.foods_wanted):
        food.restock(position, events, rng)
    if rng is not None or is_eventful:
        for phase in phases.growth:
            phase(position, events, rng)
    is_full = not position.foods and position.bonus_cell is None and _is_full(position)
    if is_full and phases.is_won_by_filling and not position.extras.exit_is_open:
        position.outcome = Outcome.FILLED


def _is_full(position: Position) -> bool:
    for cell in position.arena:  # noqa: SIM110 - Cython compiles a loop better than `all`.
        if position.field.grid[cell] == GROUND:
            return False
    return True
