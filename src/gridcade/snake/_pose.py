"""Games set up in a chosen position, for pictures and tests."""

from gridcade._core.geometry import BY_LETTER, Point
from gridcade.snake._field import FOOD, GROUND
from gridcade.snake._game import Game
from gridcade.snake._rules import Rules


def posed(rules: Rules, snakes: list[tuple[Point, str]], foods: list[Point], seed: int = 0) -> Game:
    """Each snake is its tail's cell and the moves, as u, r, d and l, from there to its head."""
    game = Game(rules, seed=seed, snakes=len(snakes))
    field, food = game._field, game._food
    for point in food.foods:
        field.grid[field.cell(point)] = GROUND
    for snake in game.snakes:
        snake._shed(0, GROUND)
    for snake, (tail, moves) in zip(game.snakes, snakes, strict=True):
        cells, heading = [field.cell(tail)], snake.heading
        for heading in map(BY_LETTER.__getitem__, moves):
            cells.append(field.exits[heading.index][cells[-1]])
        snake._lay(cells, heading, waiting=False)
    food.foods = list(foods)
    for point in foods:
        field.grid[field.cell(point)] = FOOD
    return game
