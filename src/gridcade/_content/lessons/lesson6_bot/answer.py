def choose(view):
    if not view.safe_turns:
        return "up"
    turns = []
    for turn in view.safe_turns:
        if room(view, view.beside(view.me.head, turn), 10) >= 10:
            turns.append(turn)
    if not turns:
        turns = view.safe_turns
    goal = nearest(view.me.head, view.foods)
    if view.bonus:
        goal = view.bonus.cell
    return towards(view, turns, goal)


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def nearest(cell, cells):
    best = cells[0]
    for other in cells:
        if distance(cell, other) < distance(cell, best):
            best = other
    return best


def towards(view, turns, goal):
    head = view.me.head
    best = turns[0]
    for turn in turns:
        if distance(view.beside(head, turn), goal) < distance(view.beside(head, best), goal):
            best = turn
    return best


def room(view, cell, enough):
    found = [cell]
    for place in found:  # The loop also gets to the cells that are appended as it runs.
        for turn in ["up", "right", "down", "left"]:
            near = view.beside(place, turn)
            if near not in found and view.at(near) in ["ground", "food"]:
                found.append(near)
        if len(found) >= enough:
            break
    return len(found)
