# step 1
def next_head(xs, ys, direction):
    pass


# step 2
def move(xs, ys, x, y, ate):
    pass


# step 3
def crashes(xs, ys, x, y, width, height):
    pass


# step 4
def draw_all(screen, xs, ys):
    pass


# step 5
def draw_move(screen, xs, ys, old_x, old_y, ate):
    pass
