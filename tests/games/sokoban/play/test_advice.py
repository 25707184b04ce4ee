import random
import threading
import time

import pytest

from gridcade import Direction
from gridcade._games.sokoban.play.hints import KnownSolutions, Lost, advise
from gridcade._games.sokoban.records import best_solutions
from gridcade.sokoban import Game, Level, load_collection, parse_collection
from tests.support.player import sokoban
from tests.support.puzzles import fewest, hard_level
from tests.support.worker import Listener

ROOM = "########\n#      #\n#@$ .  #\n#  $ . #\n#      #\n########"


def ask(player, key):
    """Presses a key, agrees to be helped, and lets the solver's thread finish."""
    if player.press(key).dialog == "Take help?":
        player.press("y")
    while player.dialog in ("", "Thinking..."):
        time.sleep(0.002)
        player.move()
    return player


def best(player):
    player.store.writer.flush(timeout=10)
    return [
        (s.replay.moves, s.replay.assisted)
        for s in best_solutions.of_level(player.store, player.game.level)
    ]


def test_a_hint_marks_a_box_and_its_square_and_a_second_press_makes_it():
    player = ask(sokoban(ROOM), "t")
    assert player.board.marks == {(3, 3): "picked", (4, 3): "right", (5, 3): "aim"}
    assert "Hint: push the marked box to the marked square. T does it." in player.text
    assert player.game.lurd == ""
    player.press("up", "t")
    assert ((5, 3) in player.game.boxes, player.board.marks) == (True, {})


def test_esc_puts_a_hint_away_and_does_not_quit():
    player = ask(sokoban(ROOM), "t").press("esc")
    assert (player.app.running, player.board.marks) == (True, {})


def test_a_hint_is_marked_as_the_view_is_turned():
    player = ask(sokoban(ROOM).press("i"), "t")
    assert player.board.marks == {(4, 3): "picked", (3, 3): "left", (2, 3): "aim"}


@pytest.mark.parametrize("index", range(0, len(load_collection()), 9))
def test_hints_alone_win_a_campaign_level_and_count_as_help(index):
    player = sokoban(index=index)
    for _ in range(200):
        if not player.game.won:
            ask(player, "t")
    assert player.dialog == "Level solved!"
    assert {assisted for _, assisted in best(player)} == {True}


def test_help_is_remembered_across_runs_and_never_hides_the_players_own():
    level = "######\n#    #\n#@$ .#\n######"
    ask(sokoban(level), "c").quit()
    player = sokoban(level).press("right", "right")
    assert best(player) == [("RR", True)] * 2
    player.press("r", "up", "down", "right", "right")
    assert best(player) == [("RR", True)] * 2
    ask(player.press("r"), "t").press("t")
    assert player.game.lurd == "RR"
    assert "Best 2 moves, 2 pushes  Without help 4 moves, 2 pushes" in player.text


def test_the_solution_plays_from_here_and_leaves_the_game_alone():
    player = ask(sokoban(ROOM).press("right"), "e")
    assert ("Solution" in player.rows[0], player.game.lurd) == (True, "R")
    assert player.wait(30).game.won
    assert player.press("esc").game.lurd == "R"


def test_a_lost_game_rewinds_to_the_last_position_that_can_be_won():
    player = sokoban(ROOM)
    assert "Yes, this can still be won." in ask(player, "c").text
    player.app.paste("RRRRuld")
    ask(player, "c")
    assert "It could last be won 1 push ago." in player.text
    player.press("enter")
    assert (player.game.lurd, "From here it can be won." in player.text) == ("RRR", True)


def test_the_last_winnable_position_is_the_one_that_exhaustive_search_finds():
    dice, level, lost = random.Random(3), parse_collection(ROOM)[0], 0
    for _ in range(12):
        game, before_pushes = Game(level), []
        while game.pushes < 7 and game.moves < 150 and not game.won:
            position, pushes = Level(tuple(str(game).split("\n"))), game.pushes
            game.move(dice.choice(list(Direction)))
            before_pushes += [position] * (game.pushes - pushes)
        verdict, _ = advise(Listener(), level.rows, game.lurd, [], KnownSolutions(set(), {}))
        if isinstance(verdict, Lost):
            alive = [fewest(position, "pushes") is not None for position in before_pushes]
            assert verdict == Lost(alive.count(True) - 1, True)
            lost += 1
    assert lost > 5


def test_a_level_with_no_solution_says_so():
    player = ask(sokoban("######\n#@$$..#\n#######"), "t")
    assert (player.dialog, "The level has no solution." in player.text) == (
        "This cannot be won",
        True,
    )


def test_esc_cancels_a_long_search_and_its_thread_ends():
    threads = set(threading.enumerate())
    player = sokoban(str(hard_level()), size=(80, 30))
    player.store.writer.flush(timeout=10)
    player.press("t", "y").wait(1)
    assert (player.dialog, "positions" in player.text) == ("Thinking...", True)
    assert player.press("up").game.moves == 0
    player.press("esc", "up")
    assert (player.dialog, player.game.moves) == (None, 1)
    for thread in set(threading.enumerate()) - threads:
        if thread.name == "task":
            thread.join(20)
            assert not thread.is_alive()


def test_there_is_no_help_in_reverse_or_once_won():
    assert "does not help in reverse mode" in sokoban(ROOM).press("v", "t").text
    player = sokoban("#####\n#@$.#\n#####").press("right")
    player.quit()
    assert "This one is solved." in sokoban("#####\n#@$.#\n#####").press("t").text


def test_page_down_moves_through_the_menu():
    player = sokoban(ROOM).press("tab", "pgdn")
    page = player.app.frame().page
    assert [row.cells[0] for row in page.rows if row.id == page.focus] == ["Copy and paste..."]
