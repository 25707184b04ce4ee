"""Mutated files raise nothing but our own error. GRIDCADE_FUZZ=20000 makes a long run."""

import io
import json
import os
import random
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from gridcade import GridcadeError, snake, sokoban
from gridcade._core.files import CONTENT
from gridcade._shell.registry import GAMES
from gridcade._ui.spec import load_replay, replay_from_data
from gridcade.sokoban._formats.slc import write_slc

ROUNDS = int(os.environ.get("GRIDCADE_FUZZ", 300))
PIECES = [
    *"#@$.*+XPO&-_|()[]{}<>=\"';:\n\t\0 09lR",
    "999999",
    "Comment:",
    "Comment-End:",
    "Title:",
    "箱",
    "²",
    "```",
]
LEVELS = sokoban.Collection(sokoban.load_collection().levels[:3])
SOK = (CONTENT / "levels/campaign.sok").read_bytes()[:720] + b"\n\n5#|#@$.#|5#\n2(lr)R"


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", SOK)
    return data.getvalue()


def read_levels(path):
    levels = sokoban.load_collection(path)
    for suffix in (".sok", ".slc"):
        sokoban.save_collection(levels, path.with_suffix(suffix))
    for level in levels:
        for solution in level.solutions:
            (game := sokoban.Game(level)).play(solution)
            assert game.won


def read_replay(path):
    with suppress(GridcadeError):
        load_replay(path, GAMES)
    # Again, past the checksum that any mutation breaks.
    with suppress(json.JSONDecodeError, UnicodeError):
        data = json.loads(path.read_bytes())
        if isinstance(data, dict):
            replay_from_data(data, GAMES).verify()


def read_map(suffix, path):
    ground = snake.load_map(path.replace(path.with_suffix(suffix)))
    snake.Game(snake.Rules().replace(map=ground)).step()


READERS = {
    "sok": (SOK, read_levels),
    "slc": (write_slc(LEVELS).encode(), read_levels),
    "zip": (zipped(), read_levels),
    "moves": (
        b"2(lr)3u*[rR]",
        lambda path: sokoban.Game(LEVELS[0]).play(path.read_text("latin-1")),
    ),
    "map": (
        b"; a\n#.1*.#\n..>2.2\n##.1*#",
        lambda path: snake.Game(snake.Rules().replace(map=snake.load_map(path))).step(),
    ),
    "nsnake": (b"name=a\nstart\n#####\n   @ \n#   #\nend\n", partial(read_map, ".nsnake")),
    "gnl": ("┏━━━━┓\n┃..▶R┃\n┃.r..┃\n".encode(), partial(read_map, ".gnl")),
    "rules": (
        (CONTENT / "variants/classic.toml").read_bytes(),
        lambda path: snake.Game(path).step(),
    ),
    "replay": (
        (Path(__file__).parent / "store/fixtures/1/classic.replay").read_bytes(),
        read_replay,
    ),
}


@pytest.mark.filterwarnings("ignore::UserWarning")  # Of the rows that a mutation strands.
@pytest.mark.parametrize("name", READERS)
def test_only_our_own_error_is_raised(name, tmp_path):
    (sample, read), dice, refused = READERS[name], random.Random(name), 0
    for _ in range(ROUNDS):
        data = bytearray(sample)
        for _ in range(dice.choice([1, 1, 2, 8])):
            at = dice.randrange(len(data) + 1)
            piece = dice.choice(
                [dice.choice(PIECES).encode(), dice.randbytes(1), b"", data[at // 2 :][:20]]
            )
            data[at : at + dice.choice([0, 1, 1, 9, 999])] = piece
        (tmp_path / "input").write_bytes(data)
        try:
            read(tmp_path / "input")
        except GridcadeError as error:
            refused += bool(str(error))
    assert refused > 0
