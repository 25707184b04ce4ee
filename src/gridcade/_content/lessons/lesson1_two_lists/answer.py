def move(xs, ys, x, y, ate):
    xs.insert(0, x)
    ys.insert(0, y)
    if not ate:
        xs.pop()
        ys.pop()
