"""Looking ahead with a view, and views as drawings."""

import copy
import dataclasses
import pickle
import random

import numpy as np
import pytest

from gridcade import Direction, GridcadeError
from gridcade.snake import (
    BonusAppeared,
    Cell,
    FoodAppeared,
    FoodMoved,
    FoodVanished,
    Game,
    Map,
    Outcome,
    Placed,
    View,
    load_rules,
)
from gridcade.snake._facade import make_bot
from tests.support.mixes import MIXES, mixed_game

U, R, D, L = Direction
OF_A_SNAKE = "cells head tail heading health score eaten alive waiting lives on_field energy"


def facts(view):
    snakes = [[getattr(snake, name) for name in OF_A_SNAKE.split()] for snake in view.snakes]
    timers = [(snake._fed_at, snake._returns_at) for snake in view._position.snakes]
    return view.steps, view.outcome, view.me.number, snakes, timers


def everything(view):
    things = view.foods, view.bonus, view.extras, bytes(view._field.grid)
    return facts(view), things, view.safe_turns


def some_turns(rng, game, bots):
    """Mostly good ones, so that games last and snakes eat."""
    return [
        bot.turn(game, snake.number)
        if snake.alive and rng.random() < 0.93
        else rng.choice([*Direction, None])
        for snake, bot in zip(game.snakes, bots, strict=True)
    ]


def touched_by_chance(events, before, game):
    cells = set()
    for event in events:
        match event:
            case FoodAppeared(cell) | BonusAppeared(cell):
                cells.add(cell)
            case FoodMoved(start, end):
                cells |= {start, end}
            case Placed("poison" | "berry" | "crate" | "hazard", placed):
                cells.update(placed)
            case Placed("wall", placed) if game.rules.wall_every:
                cells.update(placed)
                # A new wall may leave a crate with no way to a goal.
                lost = (each.cell for each in events if isinstance(each, FoodVanished))
                cells.update(lost if before.extras.crates else ())
    return cells


@pytest.mark.parametrize("seed", range(MIXES))
def test_after_gives_what_a_step_gives_but_for_chance(seed):
    rng = random.Random(seed)
    game = mixed_game(rng)
    bots = [make_bot("easy") for _ in game.snakes]
    while not game.over and game.steps < 150:
        before = game.view(rng.randrange(len(game.snakes)))
        kept, turns = everything(before), some_turns(rng, game, bots)
        foreseen = before.after(*turns)
        by_chance = touched_by_chance(game.step(*turns), before, game)
        real = game.view(before.me.number)
        assert facts(foreseen) == facts(real)
        grids = zip(real._field.points, real._field.grid, foreseen._field.grid, strict=False)
        assert {cell for cell, one, other in grids if one != other} <= by_chance
        assert set(foreseen.foods) ^ set(real.foods) <= by_chance
        assert foreseen.extras.closing == real.extras.closing
        if not by_chance:
            assert everything(foreseen) == everything(real)
        # The only food that can be foreseen is what the dead leave, and what a crate holds.
        known = {*before.foods, *before.extras.goals, *(c for s in real.snakes for c in s.cells)}
        assert set(foreseen.foods) <= known
        assert everything(before) == kept
        me = game.snakes[real.me.number]
        assert real.safe_turns == tuple(w for w in Direction if me.is_safe(w) and me._may_turn(w))


@pytest.mark.parametrize("seed", range(MIXES))
def test_a_long_look_ahead_is_the_same_when_no_phase_is_skipped(seed):
    rng = random.Random(seed)
    game = mixed_game(rng)
    view, thorough = game.view(), game.view()
    while not view.over and view.steps < 200:
        turns = [rng.choice(view.seen_by(s.number).safe_turns or [None]) for s in view.snakes]
        thorough._position.calm_until = 0
        view, thorough = view.after(*turns), thorough.after(*turns)
        assert everything(view) == everything(thorough)


def test_most_steps_of_a_match_skip_the_modes_phases():
    is_calm = []
    for mode in ("survival", "royale", "feast"):
        game = Game(load_rules("wrap").replace(mode=mode), seed=1, snakes=2)
        bots = [make_bot("medium"), make_bot("medium")]
        while game.steps < 100:
            is_calm.append(game.steps < game._position.calm_until)
            game.step(*(bot.turn(game, number) for number, bot in enumerate(bots)))
    assert is_calm.count(True) > 20 * is_calm.count(False)


def test_a_look_ahead_eats_the_bonus():
    view = View.from_text(">A.$.\n*....").after(R).after(R)
    assert (view.me.score, view.bonus, len(view.me)) == (view.rules.bonus_points, None, 3)


def test_a_view_does_not_show_the_turns_that_a_player_has_queued():
    game = Game("wrap", seed=1)
    game.snake.turn(U)
    assert game.view().after().me.heading is R
    game.step()
    assert game.snake.heading is U


def test_what_is_foreseen_does_not_depend_on_the_seed():
    rules = load_rules("arcade").replace(map=Map.from_text(">*.*....\n........"), start_length=1)
    views = [Game(rules, seed=seed).view().after(R).after().after() for seed in range(9)]
    assert {str(view) for view in views} == {".>>A....\n........"}


def test_a_drawing_gives_a_view_that_plays_on():
    view = View.from_text(
        """
        .....#
        >>A*.0
        ...B<<
        0..$..
        """
    )
    assert (view.me.head, view.me.tail, view.me.heading) == ((2, 1), (0, 1), R)
    assert (view.at((5, 0)), view.beside((4, 1), R)) == (Cell.OBSTACLE, (1, 3))
    assert view.seen_by(1).safe_turns == (U, D, L)
    later = view.after("right", "down")
    assert str(later).split() == [".....#", ">>>A.0", "...v<<", "0..B.."]
    assert [snake.eaten for snake in later.snakes] == [1, 0]
    rules = load_rules("arcade").replace(mode="survival")
    assert View.from_text(str(view), rules).after(R, U).outcome is Outcome.CRASHED


def drawn(view):
    """All that a drawing says of a position."""
    snakes = [
        (s.alive, s.on_field and set(s.cells), s.alive and s.cells, s._snake._is_playing())
        for s in view.snakes
    ]
    lists = view.foods, view.extras.goals, view.extras.hazards, view.extras.poisons
    return str(view), snakes, bytes(view._field.grid), [sorted(each) for each in lists]


def printed_views(game, rng):
    """Plays the game, checks that each position reads back, and returns the drawings."""
    texts = []
    while True:
        view = game.view()
        texts.append(str(view))
        read = View.from_text(texts[-1], game.rules)
        assert drawn(read) == drawn(view)
        assert read.over <= view.over
        assert read.over or view.outcome not in (Outcome.CRASHED, Outcome.OUTLIVED)
        read.after()
        if game.over or game.steps == 60:
            return texts
        game.step(*(rng.choice(view.seen_by(s).safe_turns or [None]) for s in view.snakes))


@pytest.mark.parametrize("seed", range(MIXES))
def test_every_position_of_any_game_reads_back(seed):
    rng = random.Random(seed)
    printed_views(mixed_game(rng), rng)


@pytest.mark.parametrize("mode", ["survival", "royale", "feast", "battlesnake"])
def test_positions_with_dead_snakes_read_back(mode):
    rules = load_rules("battlesnake" if mode == "battlesnake" else "arcade")
    rules = rules.replace(width=9, height=9, map=None, mode=mode)
    texts = []
    for seed in range(5):
        texts += printed_views(Game(rules, seed=seed, snakes=6), random.Random(seed))
    assert any("A: dead" in text and "F: dead" not in text for text in texts)


def test_a_snake_that_has_left_keeps_its_number_and_comes_back_on_time():
    view = View.from_text("........\n>B......\n........\nA: dead, back in 2")
    assert (view.me.alive, view.seen_by(1).me.head, view.over) == (False, (1, 1), False)
    assert [view.after().me.alive, view.after().after().me.alive] == [False, True]


@pytest.mark.parametrize("text", [">A=.\n....\nmore goals: 0,0", ">A@\n...", "..\n..\nA: dead"])
def test_a_hidden_goal_an_open_exit_and_an_empty_field_read_back(text):
    assert str(View.from_text(text)) == text


def test_a_drawn_exit_can_be_taken():
    assert View.from_text(">A@ ...").after().outcome is Outcome.ESCAPED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the drawing has none"),
        ("A.. ..", "row 2 has 2 cells, and row 1 has 3"),
        ("> A .\n. . .", "a space ends a row"),
        ("A.q ...", "row 1 has 'q'"),
        ("A.C ...", "the drawing has 'AC'"),
        ("A.. ...\nC: dead", "the drawing has 'AC'"),
        ("A.B ...\nB: dead, back in 3", "is not drawn meanwhile"),
        ("A.= ...\nmore goals: 3,0", "outside"),
        ("AA. ...", "the drawing has 'AA'"),
        (">A< ...", r"the segment at \(0, 0\) is not in one line"),
        ("A>v .^<", r"the segment at \(1, 0\) is not in one line"),
        ("A.1 ...", "portal 1 has 1 end"),
        ("A.= ...", "needs one goal"),
        ("A$$ ...", "at most one bonus"),
        ("A..", "each side must be from 2"),
    ],
)
def test_a_bad_drawing_is_refused(text, cause):
    with pytest.raises(GridcadeError, match=cause):
        View.from_text(text)


def test_a_view_takes_a_direction_by_name_and_a_snake_as_itself():
    view = View.from_text(">A.. ..B<")
    assert view.beside(view.me.head, "down") == (1, 1)
    with pytest.raises(GridcadeError, match="must be a Direction"):
        view.beside(view.me.head, "south")
    assert view.seen_by(view.snakes[1]).me.head == (2, 1)
    assert repr(view) == f"<View of 4x2 at step 0 for {view.me!r}>"


def test_a_view_can_be_copied_pickled_and_replaced():
    view = Game("arcade", seed=1, snakes=2).view().after()
    for twin in copy.deepcopy(view), pickle.loads(pickle.dumps(view)):
        assert everything(twin.after(U, U)) == everything(view.after(U, U))
    assert dataclasses.replace(view, safe_turns=()).safe_turns == ()


def test_a_turn_may_be_a_name_and_a_bad_one_changes_nothing():
    game = Game("wrap", seed=1, snakes=2)
    before = everything(game.view())
    for bad in ("upp", 1, [U]):
        with pytest.raises(GridcadeError, match="a turn must be a Direction"):
            game.step(U, bad)
        with pytest.raises(GridcadeError, match="a turn must be a Direction"):
            game.view().after(U, bad)
    assert everything(game.view()) == before
    game.step("up", "down")
    assert [snake.heading for snake in game.snakes] == [U, D]
    assert game.snake.turn("left")


def test_numpys_integers_are_whole_numbers():
    rules = load_rules("wrap").replace(
        width=np.int64(12), height=np.uint8(9), start=(np.int8(5), 4)
    )
    assert repr(rules) == repr(load_rules("wrap").replace(width=12, height=9, start=(5, 4)))
    game = Game(rules, seed=np.uint64(7), snakes=np.int32(2), foods=np.int64(3))
    assert (type(game.seed), game.foods) == (int, Game(rules, seed=7, snakes=2, foods=3).foods)
    assert game.view(np.int64(1)).me.number == 1


@pytest.mark.parametrize("me", range(3))
@pytest.mark.parametrize("turn", ["up", U])
def test_a_single_turn_is_mine(me, turn):
    view = View.from_text("......\n>A....\n..>B..\n....>C\n......", "wrap").seen_by(me)
    headings = [snake.heading for snake in view.after(turn).snakes]
    assert headings == [U if number == me else R for number in range(3)]
    assert [snake.heading for snake in view.after(turn, None).snakes] == [U, R, R]
