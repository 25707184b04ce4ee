GROUND = "."
BODY = "o"
MOUSE = "*"
OBSTACLE = "#"


def make_grid(width, height, obstacles):
    grid = []
    for _ in range(height):
        grid.append([GROUND] * width)
    for x, y in obstacles:
        grid[y][x] = OBSTACLE
    return grid


def next_cell(grid, x, y, dx, dy):
    width = len(grid[0])
    height = len(grid)
    return (x + dx) % width, (y + dy) % height


def is_hit(grid, x, y):
    return grid[y][x] == OBSTACLE or grid[y][x] == BODY


def advance(grid, snake, x, y):
    # Look for the mouse before the head covers it.
    if grid[y][x] != MOUSE:
        tail_x, tail_y = snake.pop()
        grid[tail_y][tail_x] = GROUND
    snake.insert(0, (x, y))
    grid[y][x] = BODY


def molt(grid, snake, limit):
    if len(snake) >= limit:
        while len(snake) > 3:
            x, y = snake.pop()
            grid[y][x] = OBSTACLE


def step(grid, snake, dx, dy, health, limit):
    head_x, head_y = snake[0]
    x, y = next_cell(grid, head_x, head_y, dx, dy)
    if is_hit(grid, x, y):
        return health - 1
    advance(grid, snake, x, y)
    molt(grid, snake, limit)
    return health
