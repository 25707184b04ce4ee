"""The real program, driven through a pseudo-terminal."""

import os
import signal
import sys

import pytest

from gridcade.sokoban import load_collection
from tests.support.terminal import DOWN, ENTER, ESC, GRIDCADE, LEFT, RIGHT, UP


def playing(terminal, variant="wrap", *args, **options):
    game = terminal("snake", variant, "--seed", 1, *args, **options)
    game.wait("Enter start").send(ENTER).wait("P pause")
    straight_on = {"square": UP, "fill": ""}.get(variant, "d")
    game.wait("to start").send(straight_on)
    return game.wait(lambda: "to start" not in game.text) if straight_on else game


@pytest.mark.parametrize(
    ("variant", "keys"),
    [("classic", ""), ("square", ""), ("arcade", ""), ("fill", UP), ("wrap", UP + LEFT + DOWN)],
)
def test_each_variant_to_its_ending(terminal, variant, keys):
    game = playing(terminal, variant, "--speed", 40).send(keys)
    game.wait("Game over").wait("Play again").send("n")
    assert game.finish() == 0
    assert game.is_restored()


def test_molt_to_its_ending(terminal, write):
    box = write("box.txt", "########\n#..>...#\n#......#\n#......#\n########")
    game = playing(terminal, "molt", "--map", box, "--speed", 40)
    for health, key in zip((4, 3, 2, 1), "sawd", strict=True):
        game.wait(f"{health}/5").send(key)
    assert "0/5" in game.wait("Game over").text


def test_keys_typed_during_the_death_are_thrown_away(terminal):
    game = playing(terminal, "classic").send(LEFT).wait("XO").send("nnn").wait("Play again?")
    game.read(0.2)
    assert game.process.poll() is None
    game.send("T").wait(lambda: "OOOOO" in game.text and "Game over" not in game.text)


def test_a_sokoban_level_to_the_win_from_the_home_screen(terminal):
    game = terminal().wait("Push every box").send(RIGHT + ENTER * 2)
    game.wait("Level 1 of 140").send("nnn")
    solution = load_collection()[3].solutions[0]
    game.send(solution.translate(str.maketrans("udlrUDLR", "wsadWSAD"))).wait("Level solved!")
    assert f"{len(solution)} moves" in game.text


def test_a_file_opens_straight_on_its_level_and_never_scrolls(terminal, write):
    path = write("two.txt", "#####\n#PXO#\n#####\n\n######\n#P XO#\n######")
    game = terminal("sokoban", path, "--level", 2, "--theme", "ascii").wait("##P   X O ##")
    where = game.find("##P")
    assert game.send("d").wait("Moves 1").find("##  P") == where
    assert b"\n" not in game.output
    assert game.send("q").finish() == 0


@pytest.mark.parametrize("keys", ["цфыв", "ЦФЫВ", "WASD"])
def test_wasd_under_a_russian_layout_and_caps_lock(terminal, write, keys):
    path = write("a.xsb", "######\n#  $.#\n# @  #\n######")
    game = terminal("sokoban", path).wait("Moves 0")
    assert "Pushes 0" in game.send(keys).wait("Moves 4").text


def test_junk_and_pasted_text_are_not_keys(terminal):
    game = terminal("sokoban").wait("Moves 0")
    game.send(b"\xff\xd0\x1b[?1;2d\x1b[200~dddq\x1b[201~w").wait("Moves 1").read(0.1)
    assert "Moves 1  Pushes 0" in game.text


def test_the_pause_button_takes_a_click_and_a_paused_game_is_silent(terminal):
    game = playing(terminal, "molt").click("[Pause]").wait("Paused")
    assert game.read(0.4) == b""
    game.click("Resume").wait(lambda: "Paused" not in game.text)


def test_loss_of_focus_pauses(terminal):
    assert "Resume" in playing(terminal).send("\x1b[O").wait("Paused").text


def test_a_resize_pauses_and_redraws(terminal):
    game = playing(terminal)
    game.resize(100, 40)
    assert game.wait("Paused").find("┌╌") == (11, 9)
    game.resize(20, 5)
    game.wait("too small")


@pytest.mark.parametrize(
    ("env", "present", "absent"),
    [
        ({"COLORTERM": "truecolor"}, b"48;2;", b"48;5;"),
        ({}, b"48;5;", b"48;2;"),
        ({"TERM": "xterm"}, b"40m", b"48;"),
        ({"NO_COLOR": "1", "COLORTERM": "truecolor"}, b"H", b"48;"),
        ({"PYTHONIOENCODING": "ascii"}, b"+--", b"\xe2"),
    ],
)
def test_colours_and_characters_follow_the_environment(terminal, env, present, absent):
    game = playing(terminal, "classic", env=env)
    assert present in game.output
    assert absent not in game.output
    assert game.find("OOOOO")[1] == 11


def test_the_terminal_is_asked_nothing_so_a_silent_one_costs_no_wait(terminal):
    output = terminal().wait("Push every box").output
    assert not any(query in output for query in (b"\x1b[6n", b"\x1b[c", b"\x1bP", b"$p", b">q"))


@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), (ESC + "y", 0)])
def test_the_terminal_is_restored_after_ctrl_c_and_quitting(terminal, keys, status):
    game = playing(terminal)
    assert game.screen.cursor.hidden
    assert game.send(keys).finish() == status
    assert game.is_restored()
    assert b"Traceback" not in game.output


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_the_terminal_is_restored_after_a_signal(terminal, name):
    game = terminal().wait("Push every box")
    game.process.send_signal(getattr(signal, name))
    assert game.finish() == 128 + getattr(signal, name)
    assert game.is_restored()


def test_the_terminal_is_restored_before_an_exception_is_shown(terminal):
    broken = (
        "import gridcade._cli as c, gridcade.snake as s; s.Game.step = lambda _: 1 / 0; c.main()"
    )
    game = terminal("snake", command=(sys.executable, "-c", broken)).wait("Enter start").send(ENTER)
    assert game.send(UP).finish() == 1
    assert game.is_restored()
    assert game.output.index(b"ZeroDivisionError") > game.output.index(b"\x1b[?1049l")


# Just enough of a shell: it runs one job, says when that stops, and resumes it on Enter.
SHELL = """
import os, signal, sys
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
job = os.fork()
if not job:
    os.setpgid(0, 0)
    os.tcsetpgrp(0, os.getpid())
    signal.signal(signal.SIGTTOU, signal.SIG_DFL)
    os.execv(sys.argv[1], sys.argv[1:])
while os.WIFSTOPPED(os.waitpid(job, os.WUNTRACED)[1]):
    os.tcsetpgrp(0, os.getpid())
    input("\\x1b[2J\\x1b[HStopped")
    os.tcsetpgrp(0, job)
    os.killpg(job, signal.SIGCONT)
"""


@pytest.mark.parametrize("by_key", [True, False])
def test_ctrl_z_restores_the_terminal_and_fg_comes_back_paused(terminal, by_key):
    game = playing(terminal, command=(sys.executable, "-c", SHELL, *GRIDCADE))
    if by_key:
        game.send("\x1a")
    else:
        os.killpg(os.tcgetpgrp(game.master), signal.SIGTSTP)
    assert game.wait("Stopped").is_restored()
    assert "Score" in game.send(ENTER).wait("Paused").text
    assert game.screen.cursor.hidden
    game.send("\x03").finish()
    assert game.is_restored()


def test_the_program_ends_when_its_terminal_goes(terminal):
    game = terminal().wait("Push every box")
    os.close(game.master)
    game.master = os.open(os.devnull, os.O_RDONLY)
    assert game.process.wait(10) == 129
