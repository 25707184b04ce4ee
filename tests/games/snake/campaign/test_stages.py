"""The bundled stages, and stage files."""

import json
from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade._core.geometry import BY_LETTER
from gridcade._games.snake.campaign.chapters import chapters, places
from gridcade._games.snake.campaign.stage import read_stage, stars_of
from gridcade._games.snake.words import twists_of
from gridcade.snake import Game

# `python -m scripts.stages solve` finds them.
WINS = json.loads(Path(__file__).with_name("stage_wins.json").read_text())
HEAD = 'extends = "arcade"\nfood_to_win = 2\n'
ROWS = "........\n..>..*.E\n........\n"


def stage_text(rows=ROWS, head=HEAD):
    return f'{head}map = """\n{rows}"""\n'


@pytest.mark.parametrize("id", WINS)
def test_a_bot_has_won_three_stars(id):
    stage = next(place.stage for place in places() if place.stage.id == id)
    game = Game(stage.variant.rules, seed=WINS[id]["seed"])
    for letter in WINS[id]["moves"]:
        game.step(BY_LETTER.get(letter))
    assert stars_of(game, stage.par).earned == 3


def test_every_stage_has_a_win_and_a_map_of_its_own_that_fits_a_terminal():
    stages = [place.stage for place in places()]
    assert sorted(stage.id for stage in stages) == sorted(WINS)
    assert len({stage.variant.rules.map.obstacles for stage in stages}) == len(stages) >= 40
    for stage in stages:
        assert stage.variant.rules.width <= 39
        assert stage.variant.rules.height <= 20


def test_each_chapter_after_the_first_brings_in_one_new_thing():
    def things(stage):
        rules = stage.variant.rules
        portals = ["portals"] if rules.map.portals else []
        return {rules.edge, *portals, *twists_of(rules)}

    known = things(chapters()[0].stages[0])
    for chapter in chapters()[1:]:
        new = things(chapter.stages[0]) - known
        assert len(new) == 1
        assert all(things(stage) - known == new for stage in chapter.stages)
        known |= new


def test_a_stage_file_as_notepad_saves_it(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(
        stage_text("; E is the exit\n" + ROWS).replace("\n", "\r\n").encode("utf-8-sig")
    )
    stage = read_stage(path)
    assert (stage.variant.rules.exit, stage.variant.rules.width, stage.par) == ((7, 1), 8, 33)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs its map drawn"),
        ("map = ", "line 1: not valid TOML"),
        (HEAD + 'map = "garden"', "line 3: a stage needs its map drawn"),
        (stage_text(ROWS.replace("E", ".")), "line 3: the map has no exit"),
        (stage_text(ROWS.replace("*", "E")), "more than one exit"),
        (stage_text(ROWS.replace(">", ".")), "needs one start"),
        (stage_text(ROWS.replace("*", "?")), "line 5: unknown character '?' in column 6"),
        (stage_text("......#.\n..>..*#E\n......#.\n"), "the exit at (7, 1) is out of reach"),
        (stage_text("E.....#.\n..>...#*\n......#.\n"), "the food at (7, 1) is out of reach"),
        (stage_text("........\n#>...*.E\n........\n"), "length 3 does not fit behind"),
        (stage_text(head=HEAD + "lives = 2\nno_dying = true\n"), "no dying cannot go with"),
        (stage_text(head="speed = 5\n"), "an exit needs food_to_win"),
        (stage_text(head="food_to_win = 30\n"), "line 1: the field has no room"),
        (stage_text(head=HEAD + "par = 0\n"), "line 3: par must be"),
        (stage_text(head=HEAD + "exit = [0, 0]\n"), "line 3: mark the exit with an E"),
    ],
)
def test_a_stage_that_cannot_be_played_gets_one_line(tmp_path, text, cause):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(GridcadeError) as caught:
        read_stage(path)
    (line,) = str(caught.value).splitlines()
    assert line.startswith(str(path))
    assert cause in line
