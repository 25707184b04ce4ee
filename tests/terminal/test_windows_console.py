"""Input through a real Windows console, and output that is redirected from one."""

import os
import subprocess
import sys

import pytest

from gridcade._terminal.inputs import Key, Mouse, Notice, Paste, Wheel
from tests.support import windows_console
from tests.support.terminal import GRIDCADE
from tests.support.windows_console import (
    ENABLE_LINE_INPUT,
    LEFT_ARROW,
    SHIFT,
    Pointer,
    Press,
    in_console,
    typed,
)

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")


@pytest.mark.parametrize(
    ("presses", "inputs"),
    [
        pytest.param([SHIFT], [], id="Shift alone does not block"),
        pytest.param([SHIFT, *typed("W")], [Key("w", "W")], id="Shift and a letter"),
        pytest.param(typed("\x1ad"), [Notice.REDRAW, Key("d", "d")], id="Ctrl-Z is not the end"),
        pytest.param(
            typed("цż蛇𠮷"),
            [Key("w", "ц"), Key("ż", "ż"), Key("蛇", "蛇"), Key("𠮷", "𠮷")],
            id="letters outside the code page",
        ),
        pytest.param([LEFT_ARROW, *typed("\x1b[A")], [Key("left"), Key("up")], id="arrows"),
        pytest.param([Press("d", repeats=3)], [Key("d", "d")] * 3, id="a held key"),
        pytest.param(typed("\x1b[200~dqц\x1b[201~"), [Paste("dqц")], id="a paste"),
        pytest.param(
            typed("\x1b[<0;3;2M\x1b[O"), [Mouse(2, 1, False), Notice.UNFOCUSED], id="reports"
        ),
        pytest.param(
            [Pointer(1, 1, 0, 1), Pointer(2, 1, 1), Pointer(3, 1, 1, 1), Pointer(3, 1, 0)],
            [Mouse(2, 1, False), Mouse(3, 1, True), Mouse(3, 1, False, released=True)],
            id="a drag in mouse records",
        ),
        pytest.param(
            [Pointer(0, 0, 120 << 16, 4), Pointer(0, 0, -120 << 16, 4), Pointer(4, 5, 2)],
            [Wheel(1), Wheel(-1), Mouse(4, 5, False, is_right=True)],
            id="the wheel and the right button in mouse records",
        ),
    ],
)
def test_key_records_become_inputs(tmp_path, presses, inputs):
    assert in_console(tmp_path, windows_console.inputs_from, presses) == inputs


def test_pastes_are_asked_to_be_marked_and_the_console_is_put_back(tmp_path):
    output, (before, within, after) = in_console(tmp_path, windows_console.output_and_modes)
    assert 0 <= output.find("2004h") < output.find("2004l")
    assert before & ENABLE_LINE_INPUT
    assert not within & ENABLE_LINE_INPUT
    assert after == before


def test_a_piped_level_is_won_with_keys_from_the_console(tmp_path):
    level, presses = "######\n#@ $.#\n######", [SHIFT, *typed("в"), LEFT_ARROW, *typed("ВD")]
    args = ["sokoban", "-"]
    assert in_console(tmp_path, windows_console.play, args, level, presses, "solved") == 130


def test_redirected_output_is_utf8_unless_another_encoding_is_asked_for(write):
    path = write("a.sok", "Ёж 蛇\n#####\n#@$.#\n#####")
    env = {**os.environ, "PYTHONUTF8": "0"}
    assert "Ёж 蛇".encode() in subprocess.check_output([*GRIDCADE, "levels", path], env=env)
    failure = subprocess.run([*GRIDCADE, "levels", "蛇.sok"], env=env, capture_output=True)
    assert "蛇.sok".encode() in failure.stderr
    env["PYTHONIOENCODING"] = "cp866"
    assert "Ёж".encode("cp866") in subprocess.check_output([*GRIDCADE, "levels", path], env=env)
