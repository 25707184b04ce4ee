"""Replay version 2. Its fixtures were written by a release, and are never made anew."""

import json
from pathlib import Path

import pytest

from gridcade._games.snake.match.past_rounds import MOST_ROUNDS, keep_round, past_rounds
from gridcade._shell.registry import GAMES, new_context
from gridcade._store.replay_file import _checksum
from gridcade._ui.spec import load_replay

FIXTURES = Path(__file__).parents[3] / "store" / "replays-2"
ROYALE = FIXTURES / "royale.replay"


@pytest.mark.parametrize("name", ["feast", "royale", "survival", "twists"])
def test_released_replays_verify(command, name):
    assert command("replay", FIXTURES / f"{name}.replay", "--verify").out.startswith("Verified")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scores": [99, 0, 0]}, "it claims the scores"),
        ({"scores": [1]}, "scores cannot be"),
        ({"winner": 5}, "winner must be a whole number from 0 to 2"),
        ({"winner": None}, "it claims the winner"),
        ({"deaths": []}, "it claims the deaths"),
        ({"moves": "ur"}, "move 1 could not have been made"),
        ({"match": []}, "match"),
        ({"match": {"people": [3], "bots": []}}, "people must be text"),
    ],
)
def test_an_untrue_match_is_refused(command, write, change, cause):
    data = json.loads(ROYALE.read_text("utf-8")) | change
    run = command(
        "replay", write("a.replay", json.dumps(data | {"checksum": _checksum(data)})), "--verify"
    )
    assert (cause in run.err, run.err.count("\n")) == (True, 1)


def test_seeking_gives_the_position_that_stepping_does():
    replay = load_replay(ROYALE, GAMES)
    stepped = replay.playback()
    for _ in range(60):
        stepped.step(0, 1)
    boards = stepped.board, replay.playback(60).board
    one, other = ([snake.cells for snake in board.game.snakes] for board in boards)
    assert (one, boards[1].game.steps) == (other, 60)


def test_a_match_makes_a_gif(command, tmp_path):
    command("replay", FIXTURES / "survival.replay", "--gif", tmp_path / "a.gif")
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")


def test_the_oldest_rounds_make_way_but_a_renamed_one_stays(home):
    store, replay = new_context().store, load_replay(FIXTURES / "survival.replay", GAMES)
    mine = home / "replays" / "versus" / "my best.replay"
    mine.parent.mkdir(parents=True)
    mine.write_bytes(ROYALE.read_bytes())
    for day in range(MOST_ROUNDS + 2):
        keep_round(store, replay._replace(date=f"{2030 + day}-01-01T00:00:00Z"))
    store.writer.flush(timeout=30)
    years = [each.date[:4] for each in past_rounds(store)]
    assert (years[0], years[-1], mine.exists()) == ("2081", "2032", True)
