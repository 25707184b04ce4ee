"""A small Snake bot, which heads for the nearest food.

Try it with: gridcade simulate arcade --bot examples/my_bot.py --bot easy
"""

FAR = 1_000_000  # Further than any food can be.


def distance_to_food(view, cell):
    """How many steps it is from the cell to the nearest food, if nothing is in the way."""
    nearest = FAR
    for food in view.foods:
        distance = abs(food.x - cell.x) + abs(food.y - cell.y)
        if distance < nearest:
            nearest = distance
    return nearest


def choose(view):
    """gridcade calls this before each step, and the snake goes the way that it returns."""
    best_turn = view.me.heading  # If every turn crashes, go straight on.
    best_distance = FAR + 1
    for turn in view.safe_turns:
        cell = view.beside(view.me.head, turn)
        distance = distance_to_food(view, cell)
        if distance < best_distance:
            best_turn = turn
            best_distance = distance
    return best_turn
