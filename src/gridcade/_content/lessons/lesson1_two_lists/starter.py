# step 1
def move(xs, ys, x, y, ate):
    pass
