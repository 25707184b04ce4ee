import subprocess
import sys

import pytest

import gridcade
from gridcade._cli import main
from tests.support.terminal import GRIDCADE

WINDOWS = sys.platform == "win32"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("snak", "'snake'"),
        ("snake clasic", "unknown variant 'clasic'; did you mean 'classic'?"),
        ("snake --sped 3", "--speed"),
        ("snake gone.toml", "gone.toml: no such file"),
        ("snake typo.toml", "typo.toml, line 2: unknown key 'helth'; did you mean 'health'?"),
        ("snake --map gone.txt", "gone.txt: no such file"),
        ("snake --map garden --size 9x9", "the map is 40x20 but the size given is 9x9"),
        ("snake --size 0x0", "--size 0x0: width must be a whole number from 2 to 256, not 0"),
        ("snake --size 99999x99999", "from 2 to 256"),
        ("snake classic --size 3x3", "a snake of length 5 heading right does not fit the 3x3"),
        ("snake --size big", "--size must be a width and a height, such as 30x20, not 'big'"),
        ("snake --speed 0", "--speed must be a number from 0.1 to 1000"),
        ("snake --speed nan", "--speed must be a number"),
        ("snake --seed x", "'x' is not a valid integer"),
        ("snake --seed " + "9" * 30, "seed must be a whole number"),
        ("snake --theme asci", "'asci' is not one of 'default', 'ascii'"),
        ("sokoban gone.xsb", "gone.xsb: no such file"),
        # Windows allows no ESC in a file's name.
        ("sokoban \x1b[2J", "\ufffd[2J: " + ("cannot read" if WINDOWS else "no such file")),
        ("snake --map .", "this is a folder"),
        ("sokoban nobody.xsb", "nobody.xsb, line 2: the level has no player"),
        ("sokoban --level 141", "there is no level 141; there are levels 1 to 140"),
        ("sokoban --level 0", "there is no level 0"),
        ("sokoban", "playing needs a terminal"),
        ("", "playing needs a terminal"),
    ],
)
def test_one_clear_line_and_status_2(command, message, write, tmp_path, monkeypatch, capsys):
    write("typo.toml", 'extends = "molt"\nhelth = 3')
    write("nobody.xsb", "; 1\n####\n#$.#\n####")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["gridcade", *command.split()])
    with pytest.raises(SystemExit) as ended:
        main()
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert (ended.value.code, out) == (2, "")
    assert line.startswith("gridcade: ")
    assert message in line


def test_a_dumb_terminal_is_refused(terminal):
    game = terminal(env={"TERM": "dumb"})
    assert game.finish() == 2
    assert b"TERM=dumb" in game.output


def test_a_bad_first_level_is_passed_over_with_a_notice(terminal, write):
    path = write("a.xsb", "####\n#$.#\n####\n\n#####\n#@$.#\n#####")
    assert "Line 1: the level has no player" in terminal("sokoban", path).wait("Level 2 of 2").text


def test_version():
    result = subprocess.run([*GRIDCADE, "--version"], capture_output=True, text=True, check=True)
    assert result.stdout == f"gridcade {gridcade.__version__}\n"
