"""The engine against the plainest Snake there is: a list, searched and shifted."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gridcade import Direction
from gridcade._core.rng import Rng
from gridcade.snake import Cell, Game, Rules
from tests.support.drawing import towards


class ListSnake:
    def __init__(self, rules, body, seed):
        self.rules, self.body, self.rng = rules, body, Rng(seed)
        self.heading, self.state, self.score = Direction.RIGHT, "playing", 0
        self.cells = [(x, y) for y in range(rules.height) for x in range(rules.width)]
        self.place_food()

    def place_food(self):
        free = [cell for cell in self.cells if cell not in self.body]
        self.foods = (free[self.rng.below(len(free))],) if free else ()
        self.state = "playing" if free else "filled"

    def step(self, turn):
        rules, body = self.rules, self.body
        if turn and not (turn is self.heading.opposite and rules.reverse_key == "ignored"):
            self.heading = turn
        head = body[0][0] + self.heading.dx, body[0][1] + self.heading.dy
        if rules.edge == "wrap":
            head = head[0] % rules.width, head[1] % rules.height
        solid = body[:-1] if rules.tail == "safe" and len(body) > 2 else body
        if head not in self.cells or head in solid:
            self.state = "crashed"
        elif head in self.foods:
            body.insert(0, head)
            self.score += 1
            self.place_food()
        else:
            self.body = [head, *body[:-1]]


RULES = st.builds(
    Rules,
    width=st.integers(3, 6),
    height=st.integers(2, 5),
    start_length=st.integers(1, 3),
    edge=st.sampled_from(["wall", "wrap"]),
    reverse_key=st.sampled_from(["fatal", "ignored"]),
    tail=st.sampled_from(["solid", "safe"]),
)
# Mostly sensible moves, so that games last long enough for the ring to go round.
MOVES = st.lists(st.sampled_from(["seek"] * 40 + [None, *Direction]), min_size=60, max_size=150)


@settings(max_examples=200)
@given(RULES, st.integers(0, 2**32), MOVES)
def test_the_engine_agrees_with_a_list(rules, seed, moves):
    game = Game(rules, seed=seed)
    model = ListSnake(rules, game.snake.cells, seed)
    for move in moves:
        turn = towards(game, game.foods[0]) if move == "seek" else move
        game.step(turn)
        model.step(turn)
        assert (game.snake.cells, game.foods) == (model.body, model.foods)
        assert (game.snake.score, len(game.snake)) == (model.score, len(model.body))
        assert {cell for cell in model.cells if game.at(cell) is Cell.BODY} == set(model.body)
        assert (game.outcome.value if game.over else "playing") == model.state
        if game.over:
            break
