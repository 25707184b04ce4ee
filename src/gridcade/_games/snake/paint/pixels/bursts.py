"""Particle effects for the events of a Snake game, such as eating, crashing and winning."""

from collections.abc import Iterator, Sequence

from gridcade import snake as events
from gridcade._core.geometry import Point
from gridcade._games.snake.board import CrateOpened, SnakeBoard
from gridcade._games.snake.paint.things import Thing, thing_colour
from gridcade._pixels.effects import Burst

HURT = "#ff3b30"
_LONGEST_RIPPLE = 20


def bursts_for(board: SnakeBoard, news: Sequence[tuple[float, object]]) -> Iterator[Burst]:
    """Yield the bursts of particles for `news`, a list of (time, event) pairs."""
    # A snake may have respawned by now, but its crash must show where it happened.
    fell_at = {e.snake: e.vacated[0] for _, e in news if isinstance(e, events.Vanished)}
    for when, event in news:
        yield from _of_snakes(board, when, event, fell_at)
        yield from _of_the_field(board, when, event)


def _of_snakes(
    board: SnakeBoard, when: float, event: object, fell_at: dict[int, Point]
) -> Iterator[Burst]:
    look, snakes = board.look, board.game.snakes
    match event:
        case events.Hit(number) if number not in fell_at:
            snake = snakes[number]
            nose = snake.head.x + snake.heading.dx / 2, snake.head.y + snake.heading.dy / 2
            yield Burst(when, nose, (HURT, "accent"), 12)
        case events.Died(number):
            head = fell_at.get(number, snakes[number].head)
            yield Burst(when, head, (snakes[number].colour, HURT), 26, 3, 0.7)
        case events.Vanished(number, cells):
            yield from _ripple(when, cells, (snakes[number].colour,), 0.01)
        case events.Molted(number, skin):
            yield from _ripple(when, skin[::-1], (snakes[number].colour, look.skin_colour), 0.04)
        case events.Shrank(number, cell, cells):
            berry = thing_colour(Thing.BERRY, look)
            yield Burst(when + 0.05, cell, (berry,), words=f"-{len(cells)}" if cells else "")
            yield from _ripple(when, cells, (snakes[number].colour, berry), 0.02)
        case events.Swapped(number):
            yield Burst(when, snakes[number].head, ("accent", snakes[number].colour), 16, 1.8)
        case events.Restarted(number):
            yield Burst(when, snakes[number].head, ("plain",), 20, 2.5, 0.7)


def _of_the_field(board: SnakeBoard, when: float, event: object) -> Iterator[Burst]:
    look = board.look
    match event:
        case events.Ate(cell=cell, points=points, bonus=bonus):
            colour = look.bonus_colour if bonus else look.food_colour
            yield Burst(when + 0.05, cell, (colour,), words=f"+{points}")
        case events.FoodVanished(cell):
            yield Burst(when, cell, ("quiet",), 6, 0.8)
        case events.Placed("wall", cells):
            for cell in cells[:: len(cells) // _LONGEST_RIPPLE + 1]:
                yield Burst(when, cell, (look.obstacle_colour,), 8)
        case events.Placed("exit", (cell,)):
            yield Burst(when, cell, (thing_colour(Thing.OPEN_EXIT, look), "accent"), 30, 4, 0.9)
        case CrateOpened(cell):
            yield Burst(when + 0.08, cell, (thing_colour(Thing.CRATE, look),), 16, 1.8)
        case events.Ended() if board.game.won:
            yield Burst(when, board.focus, ("accent", "good"), 60, 8, 1.2)


def _ripple(
    when: float, cells: Sequence[Point], colours: tuple[str, ...], delay: float
) -> Iterator[Burst]:
    for n, cell in enumerate(cells[:_LONGEST_RIPPLE]):
        yield Burst(when + n * delay, cell, colours, 6, 1.0)
