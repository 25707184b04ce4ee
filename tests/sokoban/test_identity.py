"""A level is known by what can be played of it."""

import random

import pytest

from gridcade import Direction
from gridcade.sokoban import Collection, Game, Level, load_collection
from gridcade.sokoban._facade import as_solution, index_of, level_key, turned_moves
from tests.support.copies import copy_of

PLAIN = "######/#@ $.#/######"


def level(text):
    return Level(text.split("/"))


def test_keys_never_change_as_databases_hold_them():
    assert level_key(level(PLAIN)) == "63cfc5368d7610c5aeb9c20c4a1649e2"
    assert level_key(level("#####/#* @#/# $ #/#.  #/#####")) == "861dbe2e11514ee51820d77a60d4132b"


@pytest.mark.parametrize(
    "copy",
    [
        "########/########/##@ $.##/########",
        " ####/#@ $.#/ ####",
        "@ $.",
        "###/#.#/#$#/# #/#@#/###",
        "   ######  $/ . #@ $.# */   ######",
        "******/*@ $.*/******",
        "#########/#@ $.** #/#########",
        "#######/#@ $.*#/#######",
    ],
)
def test_what_cannot_be_played_does_not_matter(copy):
    assert level_key(level(copy)) == level_key(level(PLAIN))
    assert as_solution(level(copy).rows, turned_moves("rR", level(PLAIN), level(copy)))


@pytest.mark.parametrize(
    "other",
    [
        "######/# @$.#/######",
        "#######/#@ $. #/#######",
        "######/#@$ .#/######",
        "########/#@ $.* #/########",  # The box on the goal can be pushed.
        "#########/#@ $.**$.#/#########",  # A box behind frozen ones still counts.
        "######/#@ $ #/######",
        "",
    ],
)
def test_what_can_be_played_does(other):
    assert level_key(level(other)) != level_key(level(PLAIN))


def random_level(dice):
    """Small and often symmetric, with open edges and many boxes on goals."""
    while True:
        rows = [dice.choices("#  *$.", k=dice.randint(2, 4)) for _ in range(dice.randint(1, 4))]
        rows[0][0] = dice.choice("@+")
        if dice.random() < 0.5:
            rows = [*([" " if c in "@+" else c for c in row] for row in rows[:0:-1]), *rows]
        if not (made := Level(list(map("".join, rows)))).error:
            return made


def test_levels_with_one_key_play_alike():
    dice, first, compared = random.Random(1), {}, 0
    for _ in range(1500):
        one = random_level(dice)
        copy = copy_of(one, dice)
        assert level_key(copy) == level_key(one)
        other = first.setdefault(level_key(one), copy)
        compared += other is not copy
        game, twin = Game(one), Game(other)
        for _ in range(30):
            if game.move(dice.choice(list(Direction))):
                twin.play(turned_moves(game.lurd[-1], one, other))
                assert (turned_moves(twin.lurd, other, one), twin.won) == (game.lurd, game.won)
    assert compared > 100


def test_the_index_finds_every_copy_and_nothing_else():
    dice, originals = random.Random(2), load_collection().levels
    copies = [copy_of(each, dice) for each in originals]
    index = index_of(Collection((*originals, *copies, level(""), level("#ż@#"))))
    for number, (original, copy) in enumerate(zip(originals, copies, strict=True)):
        assert index.find(level_key(original)) == [number, len(originals) + number]
        moves = turned_moves(original.solutions[0], original, copy)
        assert as_solution(copy.rows, moves) == moves
    assert level_key(level(PLAIN)) not in index
