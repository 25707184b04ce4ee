"""A whole game of Snake in one file. Play it with: python examples/snake.py

gridcade's Game is the model, which knows the rules. This file is the view and the loop.
"""

import time

from blessed import Terminal

from gridcade.snake import FoodAppeared, Game, Moved, Rules

WIDTH = 24
HEIGHT = 16
SPEED = 8  # Steps in a second.
KEYS = {"KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right"}

term = Terminal()
game = Game(Rules(width=WIDTH, height=HEIGHT))


def draw(x, y, text):
    """Write on a cell. A cell is two characters wide, and the wall is at -1."""
    print(term.move_xy(2 * x + 2, y + 1) + text, end="", flush=True)


def draw_start():
    """Draw the wall, the snake and the food."""
    for x in range(-1, WIDTH + 1):
        draw(x, -1, "##")
        draw(x, HEIGHT, "##")
    for y in range(HEIGHT):
        draw(-1, y, "##")
        draw(WIDTH, y, "##")
    for cell in game.snake.cells:
        draw(cell.x, cell.y, term.green("[]"))
    for food in game.foods:
        draw(food.x, food.y, term.red("()"))


def draw_event(event):
    """Draw one thing that has happened in a step. The rest of the picture stays as it is."""
    if isinstance(event, Moved):
        if event.vacated is not None:  # The tail stays where it is when the snake grows.
            draw(event.vacated.x, event.vacated.y, "  ")
        draw(event.head.x, event.head.y, term.green("[]"))
    elif isinstance(event, FoodAppeared):
        draw(event.cell.x, event.cell.y, term.red("()"))


def read_keys(seconds):
    """Wait for so long, and queue a turn for each arrow key. Only the clock moves the snake."""
    end = time.monotonic() + seconds
    while seconds > 0:
        key = term.inkey(seconds)
        if key.name in KEYS:
            game.snake.turn(KEYS[key.name])
        seconds = end - time.monotonic()


with term.fullscreen(), term.cbreak(), term.hidden_cursor():
    draw_start()
    while not game.over:
        draw(0, HEIGHT + 1, f"Score {game.snake.score}")
        read_keys(1 / SPEED)
        for event in game.step():
            draw_event(event)
print(f"Game over. Score {game.snake.score}.")
