"""The rules of the battlesnake variant, each in a small drawing."""

import json
import random
from collections import Counter

import pytest

from gridcade import Direction, GridcadeError, Point
from gridcade._games.snake.records.variant_data import variant_from_data, variant_to_data
from gridcade.snake import (
    Ate,
    Cell,
    FoodAppeared,
    Game,
    Moved,
    Placed,
    Rules,
    View,
    load_map,
    load_rules,
    play_game,
)
from gridcade.snake._engine.starts import position_of
from gridcade.snake._facade import TWISTS, GameState, Mirror, Tally, cells_of, load_variant
from tests.support.mixes import MIXES, battlesnake_game

U, R, D, L = Direction
RULES = load_rules("battlesnake")


def view_of(text, **changes):
    """Rows are parted by spaces, and notes by semicolons."""
    return View.from_text(text.replace(";", "\n"), RULES.replace(**changes))


def game_of(text, seed=0, **changes):
    view = view_of(text, **changes)
    game = Game(view.rules, seed=seed)
    GameState.__init__(game, view._position)
    return game


def fates(game):
    """For each snake, its length and energy, or else the cause of its death and the killer."""
    return [
        (len(snake), snake.energy) if snake.alive else (snake.death.cause, snake.death.by)
        for snake in game.snakes
    ]


CASES = {
    "a move costs one energy": (">>A. ....", "r", [(3, 99)]),
    "a meal fills it": (">>A* ....; A: energy 1", "r", [(4, 100)]),
    "hunger": (">>A. ....; A: energy 1", "r", [("hunger", None)]),
    "the wall": (">>A ...", "r", [("wall", None)]),
    "hunger goes before the wall": (">>A ...; A: energy 1", "r", [("hunger", None)]),
    "the reverse move": (">>A. ....", "l", [("itself", None)]),
    "any first move": (".A. ...", "d", [(3, 99)]),
    "back onto the start": ("..A< ....", "r", [("itself", None)]),
    "its own tail": (">v A<", "u", [(4, 99)]),
    "its own stacked tail": (">v A<; A: length 5", "u", [("itself", None)]),
    "a rival's tail": (">>A>>B. .......", "rr", [(3, 99), (3, 99)]),
    "the tail of a rival that eats": (">>A>>B* .......", "rr", [(3, 99), (4, 100)]),
    "the tail of a rival that crashes": (">>A>>B ......", "rr", [(3, 99), ("wall", None)]),
    "a rival's stacked tail": (">>A>>B. .......; B: length 4", "rr", [("snake", 1), (4, 99)]),
    "each other's tails": (">>A B<<", "du", [(3, 99), (3, 99)]),
    "a rival's neck": (">>A.. .>>B.", "dr", [("snake", 1), (3, 99)]),
    "equals head-on": (">>A.B<< .......", "rl", [("head-on", 1), ("head-on", 0)]),
    "the longer head-on": (">>A.B<<< ........", "rl", [("head-on", 1), (4, 99)]),
    "stacked segments count": (">>A.B<< .......; A: length 4", "rl", [(4, 99), ("head-on", 0)]),
    "head-on at a food": (">>A*B<<< ........", "rl", [("head-on", 1), (5, 100)]),
    "three head-on": (
        "A.B .C.; B: length 4; C: length 4",
        "rlu",
        [("head-on", 1), ("head-on", 2), ("head-on", 1)],
    ),
    "heads that swap hit necks": (">>AB<<< .......", "rl", [("snake", 1), ("snake", 0)]),
    "a body goes before a head": (
        "A>>C. .B...; C: length 4",
        "rur",
        [("snake", 2), ("snake", 2), (4, 99)],
    ),
    "the starved win no head-on": ("A.B ...; B: energy 1", "rl", [(3, 99), ("hunger", None)]),
    "the starved have no body": (">>A.. .>>B.; B: energy 1", "dr", [(3, 99), ("hunger", None)]),
    "nor do those off the field": (">>A. .>>B", "dr", [(3, 99), ("wall", None)]),
    "but those that crash do": (">>A.. .>>B.", "dl", [("snake", 1), ("itself", None)]),
    "a hazard": (">>A~ ....", "r", [(3, 85)]),
    "only the head feels it": (">>A. ....; more hazards: 2,0 1,0", "r", [(3, 99)]),
    "stacked hazards": (">>A~ ....; more hazards: 3,0", "r", [(3, 71)]),
    "food in a hazard": (">>A* ....; A: energy 2; more hazards: 3,0", "r", [(4, 100)]),
    "a hazard survived": (">>A~ ....; A: energy 16", "r", [(3, 1)]),
    "a hazard's death": (">>A~ ....; A: energy 15", "r", [("hazard", None)]),
}  # fmt: skip


@pytest.mark.parametrize(("text", "moves", "expected"), CASES.values(), ids=CASES)
def test_a_rule(text, moves, expected):
    turns = [{"u": U, "r": R, "d": D, "l": L}[move] for move in moves]
    game = game_of(text, least_food=0, food_chance=0)
    before = game.view()
    game.step(*turns)
    assert fates(game) == expected
    assert str(before.after(*turns)) == str(game.view())


def test_a_meal_stacks_the_tail_and_the_events_say_when_it_stays():
    game = game_of(">>A*.. ......", least_food=0, food_chance=0)
    assert game.step() == [Moved(0, (3, 0), (0, 0)), Ate(0, (3, 0), 1, False)]
    assert game.snake.cells == [(3, 0), (2, 0), (1, 0), (1, 0)]
    assert game.step() == [Moved(0, (4, 0), None)]
    assert game.step() == [Moved(0, (5, 0), (1, 0))]


def test_a_food_is_gone_when_all_who_shared_it_die_and_that_is_a_draw():
    game = game_of(">>A*B<< .......; A: energy 9")
    game.step()
    assert (game.over, game.winner, game.foods, game.at((3, 0))) == (True, None, (), Cell.GROUND)


def test_the_last_snakes_draw_whatever_their_lengths():
    game = game_of(">>>A B<<.")
    game.step()
    assert (game.over, game.winner) == (True, None)


def test_the_last_alive_wins_and_a_lone_snake_plays_until_it_dies():
    duel = game_of(">>A. B<<.")
    duel.step()
    assert (duel.outcome, duel.winner) == ("outlived", 0)
    solo = game_of("v< A*")
    solo.step(R)
    solo.step(U)
    assert (len(solo.snake), solo.over) == (4, False)  # It has filled the field.


def test_edges_wrap_and_hazards_may_feed():
    assert view_of(">>A ...", edge="wrap").after(U).me.head == (2, 1)
    assert view_of(">>A~ ....; A: energy 1", hazard_damage=-5).after().me.energy == 5
    assert view_of(">>A~ ....", hazard_damage=-5).after().me.energy == 100


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("... .A. ...", (U, R, D, L)),
        (">>A>>B. .......", (R, D)),
        (">>A>>B. .......; B: length 4", (D,)),
        (">>A~ ....; A: energy 15", (D,)),
        (">>A* ....; A: energy 1", (R,)),
    ],
)
def test_safe_turns(text, safe):
    assert view_of(text).safe_turns == safe
    assert tuple(filter(game_of(text).snake.is_safe, Direction)) == safe


def test_segments_are_added_and_removed_on_the_tails_cell():
    game = game_of(">v A<")
    assert game.snake.add_segment()
    assert not game.snake.is_safe(U)
    assert game.snake.remove_segment()
    assert (game.at((0, 0)), game.snake.is_safe(U)) == (Cell.BODY, True)


def test_a_tail_that_does_not_move_is_solid():
    game = game_of(">>A>>B. .......")
    game.move_head((3, 0))
    assert fates(game)[0] == ("snake", 1)


def test_the_starts_and_the_first_food():
    corners, sides = {(1, 1), (1, 9), (9, 1), (9, 9)}, {(1, 5), (5, 1), (9, 5), (5, 9)}
    games = [Game(RULES, seed=seed, snakes=4) for seed in range(60)]
    assert {frozenset(s.head for s in g.snakes) for g in games} == set(
        map(frozenset, (corners, sides))
    )
    assert {game.snake.head for game in games} == corners | sides
    for game in games:
        assert game.foods[-1] == (5, 5)
        for snake, (x, y) in zip(game.snakes, game.foods[:-1], strict=True):
            assert (snake.cells, snake.energy) == ([snake.head] * 3, 100)
            assert (abs(x - snake.head.x), abs(y - snake.head.y)) == (1, 1)
            assert (x in (0, 10)) != (y in (0, 10))
    assert Game(RULES.replace(width=7, height=7), snakes=5).foods == ((3, 3),)
    assert Game(RULES.replace(width=8, height=8)).foods[-1] == (3, 4)


def test_starts_on_an_oblong_field_are_scattered_on_one_colour():
    rules = RULES.replace(width=3, height=2)
    assert {Game(rules, seed=seed).snake.head for seed in range(40)} == {(0, 1), (2, 1), (1, 0)}
    with pytest.raises(GridcadeError, match="no room for 4 snakes"):
        Game(rules, snakes=4)


def new_foods(text, seed, **changes):
    events = game_of(text, seed, **changes).step()
    return [event.cell for event in events if isinstance(event, FoodAppeared)]


def test_food_keeps_away_from_heads_but_not_from_hazards_or_the_far_edge():
    assert set(new_foods(".>>A. ~....", 0, least_food=99, edge="wrap")) == {
        *[(0, 0), (1, 0)],
        *[(0, 1), (1, 1), (2, 1), (3, 1)],
    }


@pytest.mark.parametrize(("chance", "fewest", "most"), [(1, 0, 0), (15, 40, 75), (100, 390, 400)])
def test_food_comes_by_chance(chance, fewest, most):
    counts = [len(new_foods(">>A.. *....", seed, food_chance=chance)) for seed in range(400)]
    assert fewest <= sum(counts) <= most


def test_hazards_take_one_side_at_a_time_until_nothing_is_safe():
    sides = set()
    for seed in range(12):
        game = game_of(
            ">v.. A<.. ....", seed, hazard_every=4, hazard_damage=0, least_food=0, food_chance=0
        )
        events = [(game.steps + 1, game.step(turn)) for turn in [U, R, D, L] * 8]
        placed = {step: e.cells for step, some in events for e in some if isinstance(e, Placed)}
        assert list(placed) == list(range(4, 4 * len(placed) + 1, 4))
        assert sorted(game.extras.hazards) == sorted(game._field.points)
        sides.add((placed[4][0], placed[4][-1]))
    assert sides == {((0, 0), (3, 0)), ((0, 2), (3, 2)), ((0, 0), (0, 2)), ((3, 0), (3, 2))}


@pytest.mark.parametrize("seed", range(MIXES))
def test_at_every_step_the_position_can_be_drawn_rebuilt_and_mirrored(seed):
    rng = random.Random(seed)
    game = battlesnake_game(rng)
    mirror = Mirror(game.rules, len(game.snakes))
    while all(snake.alive for snake in game.snakes) and game.steps < 60:
        view, snakes = game.view(), game.snakes
        parts = (
            [s.cells for s in snakes],
            [s.energy for s in snakes],
            game.foods,
            game.extras.hazards,
        )
        for snake in snakes:
            mirror.lay(snake.number, cells_of(snake), snake.heading)
            starves = game.steps + snake.energy
            mirror.set_tally(snake.number, Tally(0, 0, 1, 1, True, False, None, starves, None))
        mirror.set_progress(game.steps)
        mirror.set_things(game.foods, None, game.extras, game.skin)
        turns = [rng.choice(view.seen_by(s.number).safe_turns or [U]) for s in snakes]
        for twin in (
            View.from_text(str(view), game.rules),
            View._of(position_of(game.rules, *parts, game.steps), 0),
            View._of(mirror._position, 0),
        ):
            assert [(s.cells, s.heading) for s in twin.snakes] == [
                (s.cells, s.heading) for s in view.snakes
            ]
            assert (str(twin), twin.safe_turns) == (str(view), view.safe_turns)
            assert str(twin.after(*turns)) == str(view.after(*turns))
        # A painter that follows the events alone keeps the right cells.
        drawn = Counter(cell for snake in snakes for cell in set(snake.cells))
        for event in game.step(*turns):
            if isinstance(event, Moved):
                drawn.update([event.head])
                drawn.subtract([event.vacated] if event.vacated else [])
            elif len(snakes) > 1:
                drawn.subtract(set(getattr(event, "vacated", ())))
        assert set(+drawn) == {p for p in game._field.points if game.at(p) == Cell.BODY}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A. ..; B: energy 5", "a note is like"),
        ("A. ..; A: hungry", "a note is like"),
        ("A. ..; A: energy 101", "energy must be a whole number from 1 to 100"),
        (">>>A ....; A: length 3", "length must be a whole number from 4"),
        ("A. ..; more hazards: 2,0", "outside the 2x2 field"),
        ("A# ..", "map cannot go with battlesnake"),
    ],
)
def test_a_bad_drawing_is_refused(text, cause):
    with pytest.raises(GridcadeError, match=cause):
        view_of(text)


@pytest.mark.parametrize(
    ("bodies", "cause"),
    [
        ([], "1 to 8 snakes"),
        ([[]], "has no body"),
        ([[(11, 0)]], "outside"),
        ([[(0, 0), (1, 0), (0, 0)]], "crosses itself"),
        ([[(0, 0)], [(0, 0)]], "lies on something"),
    ],
)
def test_a_position_that_cannot_be_is_refused(bodies, cause):
    with pytest.raises(GridcadeError, match=cause):
        position_of(RULES, bodies, [100] * len(bodies), [Point(5, 5)])


def test_what_would_make_it_another_game_is_refused(write):
    others = dict(TWISTS.values()) | {"map": load_map("pillars"), "bonus_every": 4, "health": 2}
    del others["sight"]
    for key, value in others.items():
        with pytest.raises(GridcadeError, match="cannot go with battlesnake"):
            RULES.replace(**{key: value})
    with pytest.raises(GridcadeError, match='battlesnake needs heading = "up"'):
        Rules(mode="battlesnake")
    with pytest.raises(GridcadeError, match="hazards, ~, go only with"):
        View.from_text("A~ ..")
    with pytest.raises(GridcadeError, match="hazard_every goes only with") as caught:
        load_rules(write("mine.toml", 'extends = "arcade"\nhazard_every = 25'))
    assert caught.value.line == 2


def test_foods_sets_the_least_food():
    for game in Game(RULES, foods=5), Game(RULES.replace(foods=5), snakes=2):
        game.step()
        assert (game.rules.least_food, len(game.foods)) == (5, 5)


def test_royale_counts_the_same_energy():
    game = Game(load_rules("wrap").replace(mode="royale"), seed=1)
    game.step()
    assert (game.snake.energy, game.view().me.energy) == (4 * (38 + 20) - 1,) * 2
    assert Game("wrap").snake.energy is None


def test_the_command_line_chooses_edges_and_hazards(command):
    options = "--edge wrap --hazard-every 2 --bot easy --bot easy --seed 1 --games 1 --json"
    played = json.loads(command("simulate", "battlesnake", *options.split()).out)
    result = play_game(RULES.replace(edge="wrap", hazard_every=2), ["easy", "easy"], seed=1)
    assert (played["steps"], played["winner"]) == (result.steps, result.winner)
    assert "hazard" in [death["cause"] for death in played["deaths"]]


def test_its_options_are_stored_only_where_they_are_set():
    assert "hazard_every" not in variant_to_data(load_variant("arcade"))["rules"]
    royale = load_variant("battlesnake")._replace(rules=RULES.replace(hazard_every=25))
    assert variant_from_data(variant_to_data(royale)).rules == royale.rules
