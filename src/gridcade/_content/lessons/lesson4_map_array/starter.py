GROUND = "."
BODY = "o"
MOUSE = "*"
OBSTACLE = "#"


# step 1
def make_grid(width, height, obstacles):
    pass


# step 2
def next_cell(grid, x, y, dx, dy):
    pass


# step 3
def is_hit(grid, x, y):
    pass


# step 4
def advance(grid, snake, x, y):
    pass


# step 5
def molt(grid, snake, limit):
    pass


# step 6
def step(grid, snake, dx, dy, health, limit):
    pass
