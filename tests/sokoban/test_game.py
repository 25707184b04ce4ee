import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridcade import Direction, GridcadeError
from gridcade.sokoban import BoxMoved, Game, Level, Rearranged, Walked, Won, load_collection

U, R, D, L = Direction
CAMPAIGN = load_collection()


def game_of(*rows):
    return Game(Level(rows))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#@ $.#", "# @$.#"),  # A walk.
        ("#.$@#", "#.$@#"),  # A wall stops the player.
        ("#@$ .#", "# @$.#"),  # A push onto floor.
        ("#@$.#", "# @*#"),  # A push onto a goal.
        ("#.@$#", "#.@$#"),  # Not into a wall.
        ("#@$$..#", "#@$$..#"),  # Never two boxes.
        ("#@$*.#", "#@$*.#"),  # Nor onto a goal that is taken.
        ("#.$@ #", "#.$ @#"),  # Never pulled.
        ("#+ $ #", "#.@$ #"),  # A goal shows again when the player leaves it,
        ("#@* #", "# +$#"),  # and stays a goal when a box does.
        (".$@", ".$@"),  # The edge of an open level is a wall.
    ],
)
def test_a_move_to_the_right(before, after):
    game = game_of(before)
    events = game.move(R)
    assert str(game) == after
    assert bool(events) == (before != after) == (game.moves == 1)


def test_moves_report_events_and_are_counted():
    game = game_of("#@ $.#")
    assert game.move(R) == [Walked((1, 0), (2, 0))]
    assert game.move(R) == [Walked((2, 0), (3, 0)), BoxMoved((3, 0), (4, 0)), Won()]
    assert (game.moves, game.pushes, game.lurd, game.won) == (2, 1, "rR", True)
    assert game.undo() == [Walked((3, 0), (2, 0)), BoxMoved((4, 0), (3, 0))]
    assert (game.moves, game.pushes, game.won) == (1, 0, False)


def test_every_box_must_be_on_a_goal():
    game = game_of("#.$@$.#")
    game.play("l")
    assert not game.won
    game.play("rr")
    assert game.won


def test_a_level_that_starts_solved_needs_a_push():
    assert not game_of("#@* #").won


def test_boxes_outside_the_walls_are_decoration():
    game = game_of("$#@$.#")
    game.move(R)
    assert game.won


def test_a_restart_can_be_undone_and_redone():
    game = game_of("#@ $ .#")
    assert game.restart() == []
    game.play("rr")
    assert game.restart() == [Rearranged()]
    assert (str(game), game.moves, game.lurd) == ("#@ $ .#", 0, "")
    game.undo()
    assert (str(game), game.lurd) == ("#  @$.#", "rR")
    game.redo()
    assert game.moves == 0


def test_only_a_different_move_drops_what_was_there_to_redo():
    game = game_of("# @  $.#")
    game.play("rr")
    game.undo()
    game.undo()
    game.move(R)
    assert game.redo()
    game.undo()
    game.move(L)
    assert game.redo() == []


@pytest.mark.parametrize(
    ("moves", "cause"), [("rrr", "move 3, 'r', is blocked"), ("rx", "move 2, 'x'")]
)
def test_a_bad_string_of_moves_changes_nothing(moves, cause):
    game = game_of("#@ $.#")
    with pytest.raises(GridcadeError, match=cause):
        game.play(moves)
    assert (str(game), game.redo()) == ("#@ $.#", [])


@given(
    st.sampled_from(CAMPAIGN.levels),
    st.lists(st.sampled_from([*Direction] * 6 + [None]), min_size=50),
)
def test_undo_and_redo_restore_every_position(level, actions):
    game = Game(level)

    def position():
        return str(game), game.moves, game.pushes, game.lurd, game.won

    seen = [position()]
    for action in actions:
        if game.move(action) if action else game.restart():
            seen.append(position())
    for expected in seen[-2::-1] if len(seen) > 1 else []:
        assert game.undo()
        assert position() == expected
    assert not game.undo()
    for expected in seen[1:]:
        assert game.redo()
        assert position() == expected
    assert not game.redo()
