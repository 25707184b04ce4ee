"""A whole game of Snake on gridcade's public API: python examples/snake.py

The library is the model and knows the rules. This file is the view and the loop.
"""

import time

from blessed import Terminal

from gridcade import Direction
from gridcade.snake import Ate, FoodAppeared, Game, Moved, Rules

KEYS = {f"KEY_{way.name}": way for way in Direction}
term = Terminal()
game = Game(Rules(width=24, height=16, speed=8))


def draw(x, y, text):
    """A cell is two characters wide, and the wall is one cell thick."""
    print(term.move_xy(2 * x + 2, y + 1) + text, end="", flush=True)


def show(event):
    """Only what a step has changed is drawn again."""
    match event:
        case Moved(head=head, vacated=vacated):
            if vacated:
                draw(*vacated, "  ")
            draw(*head, term.green("[]"))
        case FoodAppeared(cell=cell):
            draw(*cell, term.red("()"))
        case Ate():
            draw(0, game.rules.height + 1, f"Score {game.snake.score}")


with term.fullscreen(), term.cbreak(), term.hidden_cursor():
    for y in range(-1, game.rules.height + 1):
        is_edge = y in (-1, game.rules.height)
        draw(-1, y, "##" + ("##" if is_edge else "  ") * game.rules.width + "##")
    for cell in game.snake.cells:
        draw(*cell, term.green("[]"))
    draw(*game.foods[0], term.red("()"))
    draw(0, game.rules.height + 1, "Score 0")
    next_move = time.monotonic()
    while not game.over:
        # Keys only queue turns. The clock alone makes moves.
        next_move += 1 / game.rules.speed
        while (wait := next_move - time.monotonic()) > 0:
            if (key := term.inkey(wait).name) in KEYS:
                game.snake.turn(KEYS[key])
        for event in game.step():
            show(event)
print(f"Game over. Score {game.snake.score}.")
