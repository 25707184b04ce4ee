import dataclasses
import re
from pathlib import Path

import pytest

import gridcade
from gridcade import Direction, GridcadeError
from gridcade.snake import VARIANTS, Game, Map, load_map, load_rules
from gridcade.snake._map import bundled_maps
from gridcade.snake._variant import load_variant


def test_a_file_extends_a_built_in_variant(write):
    path = write("mine.toml", 'extends = "classic"\nedge = "wrap"\n[look]\nsnake_colour = "red"')
    mine, classic = load_variant(path), load_variant("classic")
    assert mine.rules == classic.rules.replace(edge="wrap")
    assert mine.look == dataclasses.replace(classic.look, snake_colour="red")
    assert mine.title == "mine"


def test_files_and_maps_are_found_beside_the_file_that_names_them(write):
    write("yard.txt", "#....\n.....\n.....")
    write("base.toml", 'extends = "molt"\nmap = "yard.txt"')
    rules = load_rules(write("mine.toml", 'extends = "base.toml"\nhealth = 2'))
    assert (rules.width, rules.height, rules.health, rules.map.obstacles) == (5, 3, 2, {(0, 0)})


def test_a_map_can_be_taken_away(write):
    rules = load_rules(write("a.toml", 'extends = "molt"\nmap = ""'))
    assert (rules.map, rules.width) == (None, 40)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("size", [(12, 12), (100, 60)])
def test_every_variant_starts_at_another_size(variant, size):
    game = Game(load_rules(variant).replace(width=size[0], height=size[1]), seed=1)
    game.step()
    assert not game.over


def test_rules_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        load_rules("classic").width = 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "wrap"\n\nwidht = 9', "line 3: unknown key 'widht'; did you mean 'width'?"),
        ('extends = "clasic"', "line 1: unknown variant 'clasic'; did you mean 'classic'?"),
        ('# edge = 1\nedge = "warp"', "line 2: unknown edge 'warp'; did you mean 'wrap'?"),
        ("width = 0", "line 1: width must be a whole number from 2 to 256, not 0"),
        ('width = "9"', "line 1: width must be a whole number from 2 to 256, not '9'"),
        ("health = true", "line 1: health must be a whole number from 1 to 99, not true"),
        ("speed = nan", "line 1: speed must be a number from 0.1 to 1000, not nan"),
        ("start = [1]", "line 1: start must be [x, y]"),
        ("edge = [1]", "line 1: unknown edge [1]; choose from wall, wrap"),
        ("molt_length = 2", "line 1: molt_length must be more than molt_keep"),
        ("\nedge = wrap", "line 2: not valid TOML: invalid value (text needs plain quotes"),
        ('[look]\nsnake_color = "red"', "line 2: unknown key 'snake_color'; did you mean 'snake_c"),
        ('[look]\nfood_colour = "#12"', 'line 2: food_colour must be "#rrggbb" or one of'),
        ("[look]\nspeed = 3", "line 2: speed belongs above [look]"),
        ("skeleton = true", "line 1: skeleton belongs under [look]"),
        ("\n[looks]", "line 2: unknown key 'looks'; did you mean 'look'?"),
        ("look = 3", "line 1: look must be a table"),
        ('extends = "bad.toml"', "line 1: the files extend each other in a circle"),
        ('extends = "gone.toml"', "line 1: there is no file"),
        ('extends = "a\\u0000"', "line 1: "),
        ('map = "a\\u0000"', "line 1: "),
        ('map = "gardn"', "line 1: unknown map or file 'gardn'; did you mean 'garden'?"),
        ('width = 9\nmap = "garden"', "line 2: the map is 40x20 but the size given is 9x20"),
        ('extends = "square"\nheight = 5', "line 2: a snake of length 10 heading up does not fit"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(write, text, message):
    path = write("bad.toml", text)
    with pytest.raises(GridcadeError, match=re.escape(f"{path}, {message}")):
        load_rules(path)


def test_no_code_asks_for_a_variants_name():
    asks = re.compile(
        rf"""(name|title|variant)\w* (==|!=|in) \(?["']({"|".join(VARIANTS)})""", re.I
    )
    sources = Path(gridcade.__file__).parent.rglob("*.py")
    assert [path for path in sources if asks.search(path.read_text("utf-8"))] == []


def test_a_map_reads_the_same_however_it_was_typed():
    clean = Map.from_text("#..#\n.>..\n#...")
    assert (clean.obstacles, clean.starts) == (
        {(0, 0), (3, 0), (0, 2)},
        (((1, 1), Direction.RIGHT),),
    )
    assert Map.from_text("; a note\r\n\r\n  #  #  \r\n   >\r\n  #\r\n\r\n") == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...\n.x.", ", line 2: unknown character 'x' in column 2"),
        ("; only a note", ": the map is empty"),
        ("...", ": the map is 3x1"),
        ("." * 257, ", line 1: a map is at most 256x256"),
    ],
)
def test_a_bad_map_is_named_with_its_line(write, text, message):
    with pytest.raises(GridcadeError, match=re.escape("bad.txt" + message)):
        load_map(write("bad.txt", text))


def test_there_are_several_different_maps():
    assert len({load_map(name).obstacles for name in bundled_maps()}) >= 6


def test_the_snake_starts_in_the_largest_open_part_of_a_map():
    ground = Map.from_text(".........\n..#####..\n..#...#..\n..#####..\n.........")
    game = Game(load_rules("arcade").replace(map=ground, start_length=1))
    assert game.snake.head not in [(3, 2), (4, 2), (5, 2)]


def test_an_empty_rules_file_is_refused(write):
    with pytest.raises(GridcadeError, match="sets nothing"):
        load_rules(write("empty.toml", ""))
