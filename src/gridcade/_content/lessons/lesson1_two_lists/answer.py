def next_head(xs, ys, direction):
    x = xs[0]
    y = ys[0]
    if direction == "right":
        x = x + 1
    elif direction == "left":
        x = x - 1
    elif direction == "down":
        y = y + 1
    else:
        y = y - 1
    return x, y


def move(xs, ys, x, y, ate):
    xs.insert(0, x)
    ys.insert(0, y)
    if not ate:
        xs.pop()
        ys.pop()


def crashes(xs, ys, x, y, width, height):
    if x < 0 or x >= width or y < 0 or y >= height:
        return True
    for n in range(len(xs)):
        if xs[n] == x and ys[n] == y:
            return True
    return False


def draw_all(screen, xs, ys):
    screen.clear()
    for n in range(len(xs)):
        screen.stamp(xs[n], ys[n])


def draw_move(screen, xs, ys, old_x, old_y, ate):
    screen.stamp(xs[0], ys[0])
    if not ate:
        screen.erase(old_x, old_y)
