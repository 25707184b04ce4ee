"""A Snake bot for two snakes, which looks a few steps ahead by minimax.

For each of its turns it finds the rival's best reply, and it takes the turn that is still the best
after that reply. Read my_bot.py first.

Try it with: gridcade simulate arcade --size 11x11 --bot examples/minimax_bot.py --bot medium
"""

from gridcade import Direction
from gridcade.snake import Cell

DEPTH = 2  # How many steps to look ahead. Each one more takes several times as long.
WIN = 1_000_000
ENDLESS = 2 * WIN  # More than any position is worth.


def choose(view):
    """The turn whose worst case is the best."""
    best_turn = view.me.heading
    best = -ENDLESS
    for turn in turns_to_try(view):
        worth = worst_case(view, turn, DEPTH, best)
        if worth > best:
            best_turn = turn
            best = worth
    return best_turn


def turns_to_try(view):
    """The safe turns. A snake that has none must still go somewhere."""
    if len(view.safe_turns) == 0:
        return [view.me.heading]
    return view.safe_turns


def worst_case(view, turn, depth, to_beat):
    """What our turn is worth if the rival makes the reply that is worst for us."""
    rival = 1 - view.me.number  # The two snakes are numbers 0 and 1.
    worst = ENDLESS
    for reply in turns_to_try(view.seen_by(rival)):
        turns = [reply, reply]
        turns[view.me.number] = turn
        later = view.after(turns[0], turns[1])
        worst = min(worst, best_case(later, depth - 1))
        if worst <= to_beat:
            break  # We know a better turn already, so the other replies do not matter.
    return worst


def best_case(view, depth):
    """What a position is worth if we play our best for `depth` more steps."""
    rival = view.snakes[1 - view.me.number]
    if not view.me.alive:
        return -WIN - depth  # To die later is a little better than to die now.
    if not rival.alive and view.rules.mode != "feast":  # In a feast it comes back.
        return WIN + depth
    if depth == 0 or view.over:
        return 100 * view.me.eaten - distance_to_food(view) - 200 * missing_room(view)
    best = -ENDLESS
    for turn in turns_to_try(view):
        best = max(best, worst_case(view, turn, depth, best))
    return best


def distance_to_food(view):
    """How many steps it is from our head to the nearest food, if nothing is in the way."""
    head = view.me.head
    distances = []
    for food in view.foods:
        distances.append(abs(food.x - head.x) + abs(food.y - head.y))
    if len(distances) == 0:
        return 0
    return min(distances)


def missing_room(view):
    """By how many cells the space in front of our head is too small to hold the snake."""
    found = [view.me.head]
    for cell in found:  # The list grows as we go, so this visits every cell that we can reach.
        if len(found) > len(view.me):
            return 0
        for way in Direction:
            near = view.beside(cell, way)
            if near not in found and view.at(near) in [Cell.GROUND, Cell.FOOD]:
                found.append(near)
    return len(view.me) + 1 - len(found)
