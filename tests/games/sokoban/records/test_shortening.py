"""Shorten, from the dialog after a win."""

import pytest

from gridcade._games.sokoban.records import snapshots
from gridcade._shell.registry import open_store
from gridcade.sokoban import Level
from tests.support.player import Player, level_screen
from tests.support.worker import Worker

HALL = "######\n#    #\n#@$ .#\n######"


def shortening(*keys):
    worker = Worker()

    def first_screen(context):
        context.runner = worker
        return level_screen(HALL)(context)

    player = Player(first_screen).press(*keys, "right", "right")
    return player.click("Shorten").click("Shorten it by moves").wait(1), worker


def stored(player):
    player.quit()
    level = Level(tuple(HALL.split("\n")))
    return [(kept.moves, kept.source) for kept in snapshots.of_level(open_store(), level)]


@pytest.mark.parametrize("ending", ["it finishes", "it is stopped", "the program ends"])
def test_the_best_is_kept_beside_the_win_however_it_ends(ending):
    player, worker = shortening("up", "down")
    worker.work(reports=None if ending == "it finishes" else 1)
    player.wait(1)
    if ending == "it is stopped":
        player.click("Stop here")
    if ending != "the program ends":
        assert (player.dialog, "Shortened to 2 moves" in player.text) == ("Level solved!", True)
    assert stored(player) == [("udRR", "played"), ("RR", "assisted")]


@pytest.mark.parametrize("has_run", [True, False])
def test_with_nothing_shorter_it_says_so_and_stores_nothing(has_run):
    player, worker = shortening()
    if has_run:
        worker.work()
    else:
        player.press("esc")
    assert "found nothing shorter" in player.wait(1).text
    assert stored(player) == [("RR", "played")]
