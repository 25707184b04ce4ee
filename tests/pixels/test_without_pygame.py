"""The pixel layer on a recording `Image`, in a process that cannot import pygame."""

import gc
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import get_args

from gridcade._core.colours import use_theme
from gridcade._pixels.image import Image, use_toolkit
from gridcade._pixels.sketch import disc
from gridcade._ui.view import Page
from tests.support.pixels import Recorded, Recorder
from tests.support.player import level_screen, title_screen
from tests.support.tour import screens

ROOT = Path(__file__).parents[2]


def recorded(test):
    """Runs a test in a process of its own, because a process has one toolkit."""

    def run():
        code = f"import sys; sys.modules['pygame'] = None; import {__name__} as tests; "
        code += f"tests.{test.__name__}.here()"
        env = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)])}
        done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def here():
        use_toolkit(recorder := Recorder())
        test(recorder)

    run.here = here
    return run


def frame(recorder, player):
    """The calls of one more frame, and the images that it made."""
    recorder.calls.clear()
    recorder.made.clear()
    player.session.draw()
    return list(recorder.calls), list(recorder.made)


@recorded
def test_every_screen_draws_and_then_draws_again_from_the_same_sprites(recorder):
    pages, operations = set(), set()
    for name, player in screens(Recorded, "."):
        json.dumps(recorder.calls)  # Plain data, which can be queued and sent.
        operations |= {call[0] for call in recorder.calls}
        pages.add(type(player.app.frame().page))
        # The ground just out of view is painted ahead, one chunk in each frame.
        assert any(not frame(recorder, player)[1] for _ in range(60)), name
        calls, made = frame(recorder, player)
        assert (len(calls) > 10, made) == (True, []), name
        assert frame(recorder, player) == (calls, []), name
    assert pages == set(get_args(Page))
    assert operations >= Image.__abstractmethods__


@recorded
def test_a_frame_takes_few_calls_however_many_crates_or_segments_it_has(recorder):
    rows = ["#" * 32, "#@" + " " * 29 + "#", *["# " + "$." * 14 + " #"] * 16]
    level = Recorded(level_screen("\n".join([*rows, "#" + " " * 30 + "#", "#" * 32])))
    rules = {"width": 120, "start_length": 100, "start": (105, 5), "heading": "right"}
    snake = Recorded(title_screen("arcade", rules=rules)).press("enter", "right").move(0.5)
    for player, least in ((level, 14 * 16), (snake, 90)):
        calls, _ = frame(recorder, player)
        assert max(len(call[3]) for call in calls if call[0] == "put_many") >= least
        assert max(Counter(call[2] for call in calls if call[0] == "put").values()) < 20


@recorded
def test_a_walk_makes_no_image_the_second_time(recorder):
    player = Recorded(level_screen("######\n#@ $.#\n######"))

    def made_by_a_walk():
        recorder.made.clear()
        player.press("d").wait(0.5).press("u").wait(0.5)
        return len(recorder.made)

    assert made_by_a_walk() > 0
    assert made_by_a_walk() == 0


@recorded
def test_a_sprite_is_freed_when_its_cache_drops_it(recorder):
    room = disc.cache_info().maxsize
    for size in range(1, 3 * room):
        disc("accent", size)
    assert {sprite.width for sprite in recorder.alive} == set(range(2 * room, 3 * room))


@recorded
def test_a_game_leaves_no_image_behind_but_those_in_caches(recorder):
    def play():
        player = Recorded(title_screen("molt")).press("enter")
        player.hunt(lambda: player.game.snake.eaten == 2).wait(0.5).press("p").wait(0.3)
        assert len(recorder.alive) > 100
        player.app.close()

    play()
    use_theme("high-contrast")  # Which empties the caches.
    gc.collect()
    assert not recorder.alive
