"""Checks the battlesnake variant against Battlesnake's own engine, turn by turn.

    python benchmarks/battlesnake_rules.py REFEREE [TURNS]

REFEREE is a program that wraps their engine, built outside this checkout. It reads one JSON object
a line, and answers each with the position, in one line. Cells are [x, y], with y growing upwards.

    A new game: {"width", "height", "snakes", "seed", "ruleset", "map", "settings", "hazards"}
    A turn:     {"moves": ["up", ...]}, with one move for each snake, dead or alive
    The answer: {"turn", "over", "food", "hazards", "snakes": [{"body", "health", "cause", "by"}]}

`settings` has their parameters by name, and `hazards` has cells to add after the set-up. A turn
runs their ruleset and then their map. `cause` is "" and `by` is null unless the snake is out.

Both engines play each game from start to end. Only their new food and hazards are fed into ours.
What our own chance would have added is counted beside theirs, and the two counts are compared.
"""

import json
import math
import random
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import permutations

from gridcade import Direction, Point
from gridcade.snake import Cell, Game, load_rules
from gridcade.snake._engine import food
from gridcade.snake._engine.starts import position_of
from gridcade.snake._facade import GameState, make_bot

CAUSES = {
    "wall": "wall-collision",
    "itself": "snake-self-collision",
    "snake": "snake-collision",
    "head-on": "head-collision",
    "hunger": "out-of-health",
    "hazard": "hazard",
}
SIZES = [(11, 11)] * 5 + [(7, 7), (7, 7), (19, 19), (8, 8), (5, 5), (9, 4), (12, 7)]
START_SIZES = [
    (7, 7),
    (8, 8),
    (9, 9),
    (11, 11),
    (12, 12),
    (19, 19),
    (25, 25),
    (5, 5),
    (6, 6),
    (9, 4),
]
STARTS_EACH = 500
MOST_TURNS = 600  # In a game, since hazards that feed can keep one going for ever.
MOST_DEVIATIONS = 4.5


class Referee:
    """Their engine, with its answers turned the way up that ours is."""

    def __init__(self, program):
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def start(self, rules, snakes, rng, hazards=()):
        self._top = rules.height - 1
        # They have royale both as a ruleset and as a map. Only the map goes with wrapped edges.
        ruleset, field = "wrapped" if rules.edge == "wrap" else "standard", "standard"
        if rules.hazard_every and ruleset == "standard" and snakes > 1 and rng.random() < 0.5:
            ruleset = "royale"
        elif rules.hazard_every:
            field = "royale"
        settings = {
            "minimumFood": rules.least_food,
            "foodSpawnChance": rules.food_chance,
            "damagePerTurn": rules.hazard_damage,
            "shrinkEveryNTurns": rules.hazard_every,
        }
        size = {"width": rules.width, "height": rules.height, "snakes": snakes}
        game = {"seed": rng.getrandbits(62), "ruleset": ruleset, "map": field, "settings": settings}
        return self._ask(size | game | {"hazards": self._flipped(hazards)})

    def turn(self, moves):
        return self._ask({"moves": moves})

    def _flipped(self, cells):
        return [Point(x, self._top - y) for x, y in cells]

    def _ask(self, request):
        print(json.dumps(request), file=self._process.stdin)
        state = json.loads(self._process.stdout.readline())
        for part in state, *state["snakes"]:
            part |= {k: self._flipped(part[k]) for k in ("food", "hazards", "body") if k in part}
        return state


class Odds:
    """Counts what chance does in each engine, for a chi-squared test that the two are alike."""

    def __init__(self):
        self._counts = defaultdict(lambda: (Counter(), Counter()))

    def add(self, kind, ours, theirs, group=()):
        for counts, values in zip(self._counts[kind, group], (ours, theirs), strict=True):
            counts.update(values)

    def report(self):
        """Prints a line for each kind, and returns whether all are alike."""
        sums = defaultdict(Counter)
        for (kind, _), (ours, theirs) in self._counts.items():
            values = ours.keys() | theirs.keys()
            chi2 = sum((ours[v] - theirs[v]) ** 2 / (ours[v] + theirs[v]) for v in values)
            sums[kind].update(
                ours=ours.total(), theirs=theirs.total(), chi2=chi2, values=len(values)
            )
        print(f"\n{'Chance':28}{'Ours':>9}{'Theirs':>9}{'Values':>8}{'Chi-squared':>13}")
        are_alike = True
        for kind, s in sums.items():
            is_alike = s["chi2"] < s["values"] + MOST_DEVIATIONS * math.sqrt(2 * s["values"])
            are_alike &= is_alike
            counts = f"{s['ours']:9,}{s['theirs']:9,}{s['values']:8,}{s['chi2']:13,.0f}"
            print(f"{kind:28}{counts}{'' if is_alike else '  UNLIKE'}")
        return are_alike


def compare_starts(referee, odds, rng):
    for width, height in START_SIZES:
        rules = load_rules("battlesnake").replace(width=width, height=height)
        for snakes in range(1, 9):
            for _ in range(STARTS_EACH):
                game = Game(rules, seed=rng.getrandbits(62), snakes=snakes)
                state, group = referee.start(rules, snakes, rng), (width, height, snakes)
                ours = [snake.head for snake in game.snakes]
                theirs = [snake["body"][0] for snake in state["snakes"]]
                assert [s.cells for s in game.snakes] == [[head] * 3 for head in ours]
                odds.add("Each seat's start", enumerate(ours), enumerate(theirs), group)
                odds.add("First and last start", *[[(h[0], h[-1])] for h in (ours, theirs)], group)
                odds.add("First foods", game.foods, state["food"], group)
                odds.add("Number of first foods", [len(game.foods)], [len(state["food"])], group)


def some_rules(rng):
    """Rules, and hazards to lay by hand. Most games have the usual settings."""
    width, height = rng.choice(SIZES)
    changes = {"width": width, "height": height, "edge": rng.choice(["wall", "wrap"])}
    kind, hazards = rng.choice(["plain", "plain", "royale", "royale", "stacked"]), []
    if kind == "royale":
        changes["hazard_every"] = rng.choice([25, 25, 10, 3])
    elif kind == "stacked":
        hazards = [Point(rng.randrange(width), rng.randrange(height)) for _ in range(width * 4)]
        changes["hazard_damage"] = rng.choice([14, 14, 0, 1, 50, 100, -7])
    if rng.random() < 0.3:
        changes |= {"least_food": rng.choice([0, 1, 5]), "food_chance": rng.choice([0, 1, 50, 100])}
    return load_rules("battlesnake").replace(**changes), hazards


def some_moves(game, bots, recklessness, rng):
    moves = []
    for snake, bot in zip(game.snakes, bots, strict=True):
        if not snake.alive or rng.random() < recklessness:
            moves.append(rng.choice(list(Direction)))
        elif bot:
            moves.append(bot.turn(game, snake.number) or snake.heading)
        else:
            moves.append(rng.choice(snake._safe_turns() or list(Direction)))
    return moves if any(bots) else with_lunges(game, moves, rng)


def with_lunges(game, moves, rng):
    """Often steers a snake into a rival that is about to die, which chance alone seldom does."""
    alive = [snake for snake in game.snakes if snake.alive]
    for snake, rival in permutations(alive, 2):
        if not rival.is_safe(moves[rival.number]) and rng.random() < 0.7:
            ways = (way for way in Direction if game.beside(snake.head, way) in rival.cells)
            moves[snake.number] = next(ways, moves[snake.number])
    return moves


def ours_in_their_terms(game):
    """A dead snake's cells are left out, since ours does not make the move that kills it."""
    snakes = [
        (s.alive and s.cells, len(s), s.energy, s.death and (CAUSES[s.death.cause], by(s)))
        for s in game.snakes
    ]
    return game.steps, game.over, sorted(game.foods), sorted(game.extras.hazards), snakes


def by(snake):
    return snake.number if snake.death.cause == "itself" else snake.death.by


def theirs_to_compare(state):
    snakes = []
    for snake in state["snakes"]:
        death = (snake["cause"], snake["by"]) if snake["cause"] else None
        snakes.append((not death and snake["body"], len(snake["body"]), snake["health"], death))
    return state["turn"], state["over"], sorted(state["food"]), sorted(state["hazards"]), snakes


def rules_reached(before, moves, game):
    """Yields the name of each rule that this step used."""
    alive = [snake for snake in before.snakes if snake.alive]
    cells = {s.number: before.beside(s.head, moves[s.number]) for s in alive}
    for snake in alive:
        cell, now = cells[snake.number], game.snakes[snake.number]
        owner = next((other for other in alive if cell in other.cells), None)
        sharing = list(cells.values()).count(cell)
        hazards, is_food = before.extras.hazards.count(cell), cell in before.foods
        is_safe = moves[snake.number] in before.seen_by(snake).safe_turns
        is_spared = now.alive and owner and cell in owner.cells[:-1]
        # A safe turn is fatal only head-on, and any other is fatal unless a rival is gone first.
        assert is_safe == now.alive or is_spared or now.death.cause == "head-on"
        reached = {
            f"Death by {now.death and now.death.cause}": now.death,
            "Reverse move": len(set(snake.cells)) > 1 and cell == snake.cells[1],
            "Own tail entered": now.alive and owner is snake,
            "Rival's tail entered": now.alive and owner and owner is not snake and not is_spared,
            "Stacked tail hit": now.death and owner and cell == owner.tail == owner.cells[-2],
            "Through a body that was out": is_spared,
            "Heads swapped": owner and cell == owner.head and cells[owner.number] == snake.head,
            "Head-on survived": now.alive and sharing > 1,
            "Three or more head-on": sharing > 2,
            "Food shared": is_food and sharing > 1,
            "Food at the last energy": is_food and snake.energy == 1,
            "Food in a hazard": is_food and hazards,
            "Hazard": hazards and not is_food,
            "Stacked hazards": hazards > 1 and not is_food,
            "Edge wrapped": cell != snake.head.step(moves[snake.number]),
        }
        yield from (name for name, is_reached in reached.items() if is_reached)
    if game.over:
        is_solo = len(game.snakes) == 1
        yield "Solo end" if is_solo else "Draw" if game.winner is None else "Win"


def compare_chance(game, trial, state, odds):
    """`game` has stepped without chance, `trial` with ours, and `state` with theirs."""
    rules, heads = game.rules, [snake.head for snake in game.snakes if snake.alive]
    size = rules.width, rules.height
    new = [set(foods) - set(game.foods) for foods in (trial.foods, state["food"])]
    shortfall = max(0, rules.least_food - len(game.foods))
    odds.add("Foods in a turn", *[[len(foods)] for foods in new], (shortfall, rules.food_chance))
    if rules.food_chance == 15 and not shortfall:
        odds.add("Foods by a chance of 15", *[[0] * len(foods) for foods in new])
    odds.add("Cells of new food", *new, size)
    gaps = [[min(game._field.distance(f, head) for head in heads) for f in foods] for foods in new]
    odds.add("From a head to new food", *gaps, rules.edge)
    old = set(game.extras.hazards)
    sides = [frozenset(hazards) - old for hazards in (trial.extras.hazards, state["hazards"])]
    if any(sides):
        assert all(sides)
        assert old <= set(state["hazards"])
        odds.add("Sides turned to hazard", *[[(min(side), max(side))] for side in sides], size)


def play_one(referee, odds, reached, rng):
    (rules, hazards), snakes = some_rules(rng), rng.choice([1, 2, 2, 2, 3, 4, 4, 5, 6, 7, 8])
    state = referee.start(rules, snakes, rng, hazards)
    game = Game(rules, seed=0, snakes=snakes)
    bodies, healths = ([snake[key] for snake in state["snakes"]] for key in ("body", "health"))
    GameState.__init__(game, position_of(rules, bodies, healths, state["food"], state["hazards"]))
    with_chance, game._phases = game._phases, game._phases._replace(growth=())
    is_real = rng.random() < 0.25
    bots = [make_bot(rng.choice(["easy", "medium", "hard"])) if is_real else None for _ in bodies]
    recklessness = 0 if is_real else rng.choice([0, 0.01, 0.1])
    while not game.over and game.steps < MOST_TURNS:
        moves, before, trial = some_moves(game, bots, recklessness, rng), game.view(), game.copy()
        trial._phases, trial._rng = with_chance, type(game._rng)(rng.getrandbits(64))
        state = referee.turn(moves)
        game.step(*moves)
        trial.step(*moves)
        assert str(before.after(*moves)) == str(game.view())
        if not game.over:
            compare_chance(game, trial, state, odds)
        new_foods = [cell for cell in state["food"] if cell not in game.foods]
        assert all(game.at(cell) == Cell.GROUND or game.over for cell in new_foods)
        food.put(game._position, map(game._field.cell, new_foods), [])
        game._position.set_hazards(tuple(state["hazards"]))
        ours, theirs = ours_in_their_terms(game), theirs_to_compare(state)
        assert ours == theirs, f"\n{before}\n{moves}\n{ours}\n{theirs}"
        reached.update(rules_reached(before, moves, game))
    kinds = ["bots" if is_real else "random", f"{snakes} snakes", f"edge {rules.edge}"]
    for kind in "all", *kinds, *["royale"] * bool(rules.hazard_every):
        reached[f"Turns: {kind}"] += game.steps


def main(program, turns="110000"):
    referee, odds, reached, rng = Referee(program), Odds(), Counter(), random.Random(1)
    while reached["Turns: all"] < int(turns):
        play_one(referee, odds, reached, rng)
    print("The engines agree on every turn.")
    for name, count in sorted(reached.items()):
        print(f"{name:28}{count:9,}")
    compare_starts(referee, odds, rng)
    sys.exit(0 if odds.report() else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
