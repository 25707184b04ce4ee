"""Users' bots on the screen."""

from gridcade._games.snake.match.play import Match, MatchPlay
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.solo.title import SnakeTitle
from gridcade._games.snake.speed import Speed
from gridcade._shell.home import HomeScreen
from gridcade.snake._facade import load_variant
from tests.support.player import Player
from tests.support.stuck_bot import STUCK, has_ended, stuck_processes, wait_for


def match_against(bot, move_limit=None):
    player = Player(HomeScreen)
    player.app.context.move_limit = move_limit
    match = Match(load_variant("wrap"), Seats(1, (str(bot),)), 3, 1)
    player.app.open(MatchPlay(player.app.context, match, Speed(8)))
    return player


def test_quitting_a_match_kills_a_stuck_bot(write, tmp_path):
    player = match_against(write("bot.py", STUCK))
    wait_for(lambda: player.move() and stuck_processes(tmp_path))
    assert player.game.steps == 0
    player.press("q").press("y")
    wait_for(lambda: all(map(has_ended, stuck_processes(tmp_path))))
    assert player.app.running


def test_taking_over_from_a_stuck_bot_kills_it(write, tmp_path):
    bot, variant = str(write("bot.py", STUCK)), load_variant("wrap")
    player = Player(lambda context: SnakeTitle(context, variant, 1, pilot=bot)).press("enter")
    wait_for(lambda: player.move() and stuck_processes(tmp_path))
    assert player.press("up").move().game.steps == 1
    wait_for(lambda: all(map(has_ended, stuck_processes(tmp_path))))


def test_an_overrun_loses_the_round(write):
    player = match_against(write("bot.py", "import time\ndef choose(_): time.sleep(600)"), 20)
    wait_for(lambda: player.move().dialog)
    assert "it did not answer within 20 ms" in player.wait(1).text


def test_a_traceback_is_kept_for_when_the_screen_has_gone(write):
    player = match_against(
        write("bot.py", "def choose(view): return 1 / (2 - view.steps) and 'up'")
    )
    wait_for(lambda: player.move().dialog)
    (traceback,) = player.app.context.tracebacks
    assert traceback.endswith("ZeroDivisionError: division by zero")
    assert player.game.steps == 2
