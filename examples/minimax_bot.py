"""Try me with: gridcade simulate arcade --size 11x11 --bot examples/minimax_bot.py --bot medium"""

from gridcade import Direction
from gridcade.snake import Cell, View

DEPTH = 2
WIN = 1_000_000


def choose(view: View) -> Direction:
    """For two snakes: the turn whose worst case, a few steps on, is the best."""
    return max(turns_of(view), key=lambda turn: worst_case(view, turn, DEPTH, -2 * WIN))


def turns_of(view: View) -> tuple[Direction, ...]:
    return view.safe_turns or (view.me.heading,)


def worst_case(view: View, turn: Direction, depth: int, to_beat: float) -> float:
    """Over the rival's replies. It stops at one that makes this turn no better than `to_beat`."""
    me = view.me.number
    worst = 2.0 * WIN
    for reply in turns_of(view.seen_by(1 - me)):
        turns = (turn, reply) if me == 0 else (reply, turn)
        worst = min(worst, value(view.after(*turns), depth - 1))
        if worst <= to_beat:
            break
    return worst


def value(view: View, depth: int) -> float:
    me, rival = view.me, view.snakes[1 - view.me.number]
    if not me.alive:
        return -WIN - depth  # A later death is the lesser evil.
    if not rival.alive and view.rules.mode != "feast":  # There it comes back.
        return WIN + depth
    if depth == 0 or view.over:
        distances = (abs(me.head.x - x) + abs(me.head.y - y) for x, y in view.foods)
        return 100 * me.eaten - min(distances, default=0) - 200 * room_lacking(view)
    best = -2.0 * WIN
    for turn in turns_of(view):
        best = max(best, worst_case(view, turn, depth, best))
    return best


def room_lacking(view: View) -> int:
    """By how many cells the space before the head is too small to hold the snake."""
    found = [view.me.head]
    for cell in found:
        if len(found) > len(view.me):
            return 0
        for near in (view.beside(cell, way) for way in Direction):
            if near not in found and view.at(near) in (Cell.GROUND, Cell.FOOD):
                found.append(near)
    return len(view.me) + 1 - len(found)
