"""The search's board has the rules a second time, and must step just as the engine does."""

import random
from collections import Counter

import pytest

from gridcade import Direction, Point
from gridcade.snake import Game, Map, load_rules
from gridcade.snake._bots.expert.loading import Loader, living
from gridcade.snake._bots.expert.weights import Weights

WALLS = Map.from_text(
    "........\n.1......\n...##...\n........\n........\n........\n......1.\n........"
)
ALWAYS = ["meal", "wall", "itself", "snake", "head-on", "edge", "own tail"]
IN_BATTLESNAKE = [
    *("hunger", "hazard", "head-on won", "rival's tail", "stacked tail", "shared meal"),
    *("last-moment meal", "meal in a hazard", "hurt", "healed", "through the starved"),
]


def battlesnake(dice):
    rules = load_rules("battlesnake").replace(
        width=dice.choice([5, 7, 11]),
        height=dice.choice([5, 7]),
        edge=dice.choice(["wall", "wrap"]),
        least_food=dice.choice([0, 1, 6]),
        hazard_damage=dice.choice([14, 40, -7]),
    )
    game = Game(rules, seed=dice.getrandbits(32), snakes=dice.randint(1, 8))
    cells = [Point(dice.randrange(rules.width), dice.randrange(rules.height)) for _ in range(12)]
    game._position.set_hazards(tuple(cells[: dice.choice([0, 12])]))
    for snake in game.snakes:
        snake.energy = dice.choice([100, 100, dice.randint(1, 12)])
    return game


def arcade(mode):
    def new_game(dice):
        rules = load_rules("arcade").replace(width=8, height=8, map=dice.choice([None, WALLS]))
        rules = rules.replace(
            mode=mode,
            edge=dice.choice(["wall", "wrap"]),
            tail=dice.choice(["safe", "solid"]),
            start_length=dice.choice([1, 2, 3, 3]),
            foods=dice.choice([1, 6]),
            round_moves=dice.choice([45, 300]),
        )
        game = Game(rules, seed=dice.getrandbits(32), snakes=dice.choice([1, 2, 4, 4]))
        for snake in game.snakes:
            snake.waiting = False
            snake.energy = snake.energy and dice.choice([snake.energy, dice.randint(1, 20)])
        return game

    return new_game


def some_turn(view, dice):
    """Mostly a safe turn, and more often one towards another snake or a tail."""
    me = view.me
    if not me.alive:
        return me.heading
    may_reverse = view.rules.reverse_key != "ignored"
    turns = [way for way in Direction if may_reverse or way is not me.heading.opposite]
    bodies = {cell for snake in view.snakes if snake.alive for cell in snake.cells}
    lunges = [way for way in turns if view.beside(me.head, way) in bodies - set(me.cells[:-1])]
    luck = dice.random()
    return dice.choice(
        (turns if luck < 0.03 else lunges if luck < 0.3 else []) or view.safe_turns or turns
    )


def rules_reached(before, turns, after):
    cells = {s.number: before.beside(s.head, turns[s.number]) for s in before.snakes if s.alive}
    for number, cell in cells.items():
        was, now = before.snakes[number], after.snakes[number]
        owner = next((s for s in before.snakes if s.alive and cell in s.cells), None)
        is_shared, is_meal = list(cells.values()).count(cell) > 1, cell in before.foods
        in_hazard = cell in before.extras.hazards
        if not now.alive:
            yield now._snake.death.cause.value
        reached = {
            "meal": is_meal and now.alive,
            "bonus": before.bonus and cell == before.bonus.cell and now.alive,
            "edge": now.alive and before.rules.map is None and cell != was.head.step(turns[number]),
            "portal": now.alive and before.at(was.head.step(turns[number])) == "portal",
            "own tail": now.alive and owner is was,
            "rival's tail": now.alive and owner and owner is not was and cell == owner.tail,
            "stacked tail": not now.alive and owner and owner.cells[-2:] == (cell, cell),
            "through the starved": now.alive and owner and cell in owner.cells[:-1],
            "head-on won": now.alive and is_shared,
            "face to face won": now.alive and owner and cell == owner.head,
            "shared meal": is_meal and is_shared,
            "last-moment meal": is_meal and was.energy == 1,
            "meal in a hazard": is_meal and in_hazard,
            "hurt": now.alive and in_hazard and now.energy < was.energy - 1,
            "healed": now.alive and in_hazard and not is_meal and now.energy >= was.energy,
            "closing cell": now.alive and cell in before.extras.closing,
            "closed cell": cell in before.extras.walls,
        }
        yield from (name for name, is_reached in reached.items() if is_reached)


def state_of(board):
    """Each snake's body or None, the energies, the cells with food and those with segments."""
    energies = [board.energy[board.now + snake] for snake in range(board.snakes)]
    bodies = [board.body(snake) if energy else None for snake, energy in enumerate(energies)]
    foods = {cell for cell, points in enumerate(board.food) if points}
    return bodies, energies, foods, list(board.segments)


def check_a_line(view, dice, reached):
    """Plays some steps on both from one loading, and then takes them all back."""
    loader, numbers, states = Loader(view._field), [snake.number for snake in living(view)], []
    loader.load(view, Weights())
    board, field, first = loader.board, view._field, view
    while len(states) < 12 and not view.over:
        seen = [view.seen_by(number) for number in range(len(view.snakes))]
        turns = [some_turn(each, dice) for each in seen]
        if meets_what_the_board_leaves_out(first, view, turns):
            break
        for snake, number in enumerate(numbers):
            for way in Direction if view.snakes[number].alive else ():
                if way in seen[number].safe_turns and not view.extras.closing:
                    assert board.is_safe(snake, way.index)
        states.append(state_of(board))
        board.play([turns[number].index for number in numbers])
        before, view = view, view.after(*turns) if len(turns) > 1 else view.after(turns[0])
        reached.update(rules_reached(before, turns, view))
        bodies, energies, foods, segments = state_of(board)
        snakes = [view.snakes[number] for number in numbers]
        assert bodies == [s._body if s.alive else None for s in snakes], f"\n{before}\n{turns}"
        for snake, energy in zip(snakes, energies, strict=True):
            assert not snake.alive or snake.energy in (None, energy)
        if len(snakes) > 1 and len(living(first)) == sum(s.on_field for s in first.snakes):
            on_field = {cell for s in snakes if s.on_field for cell in s._body}
            assert {cell for cell, count in enumerate(segments) if count} == on_field
        if has_left_the_board_behind(before, view):
            break
        if not first.bonus:
            assert foods == set(map(field.cell, view.foods))
    for state in reversed(states):
        board.take_back()
        assert state_of(board) == state


def has_left_the_board_behind(before, view):
    """Whether a feast's dead snake has come back or left food, or new walls have removed food."""
    is_alive = [[snake.alive for snake in each.snakes] for each in (before, view)]
    if view._phases.is_won_by_score and is_alive[0] != is_alive[1]:
        return True
    return before.extras.walls != view.extras.walls and before.foods != view.foods


def meets_what_the_board_leaves_out(first, view, turns):
    """The board knows of no waiting, no bonus that goes, and no tail that holds a cell open."""
    cells = {s: view.beside(s.head, turns[s.number]) for s in view.snakes if s.alive}
    if any(snake.waiting for snake in view.snakes):
        return True
    if first.bonus and not view.bonus and first.bonus.cell in cells.values():
        return True
    return any(cell == s.tail and cell in view.extras.closing for s, cell in cells.items())


@pytest.mark.parametrize(
    ("new_game", "rules"),
    [
        (battlesnake, IN_BATTLESNAKE),
        (arcade("survival"), ["obstacle", "portal", "bonus"]),
        (arcade("feast"), ["obstacle", "portal", "bonus"]),
        (
            arcade("royale"),
            ["hunger", "head-on won", "face to face won", "closing cell", "closed cell"],
        ),
    ],
    ids=["battlesnake", "survival", "feast", "royale"],
)
def test_the_board_steps_as_the_engine_does_and_takes_each_step_back(new_game, rules):
    dice, reached = random.Random(1), Counter()
    for _ in range(45):
        game = new_game(dice)
        while not game.over and game.steps < 60:
            alive = [snake.number for snake in game.snakes if snake.alive]
            if alive and game.steps % 6 == 0:
                check_a_line(game.view(dice.choice(alive)), dice, reached)
            views = map(game.view, range(len(game.snakes)))
            game.step(*[dice.choice(view.safe_turns or [None]) for view in views])
    assert [rule for rule in ALWAYS + rules if not reached[rule]] == []
