"""Writing a replay as an animated GIF, with the window's layout and art. It needs no display."""

import io
import math
from collections.abc import Iterator

import pygame
from PIL import Image

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.play import draw_play
from gridcade._pixels.painter import painter_for
from gridcade._ui.replays import Replay
from gridcade._ui.view import Play
from gridcade._window.image import PygameImage

_SIZE = (640, 440)
_FRAME_TIME = 0.05
_MOST_SECONDS = 20  # A longer game is sped up to fit.
_TAIL_FRAMES = 14  # For the last effects to play out.


def make_gif(replay: Replay) -> bytes:
    frames = (
        Image.frombytes("RGB", _SIZE, pygame.image.tobytes(surface, "RGB")).quantize(
            255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
        )
        for surface in _frames(replay)
    )
    first, *rest = frames
    times = [round(1000 * _FRAME_TIME)] * len(rest) + [1500]
    out = io.BytesIO()
    first.save(out, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return out.getvalue()


def _frames(replay: Replay) -> Iterator[pygame.Surface]:
    playback, image = replay.playback(), PygameImage(pygame.Surface(_SIZE))
    board, painter = playback.board, painter_for(playback.board)
    interval = min(1 / playback.pace(), _MOST_SECONDS / max(1, playback.length))
    for frame in range(math.ceil(playback.length * interval / _FRAME_TIME) + _TAIL_FRAMES):
        now = frame * _FRAME_TIME
        while playback.position < playback.length and (playback.position + 1) * interval <= now:
            playback.step((playback.position + 1) * interval, interval)
        image.fill("ground")
        play = Play(replay.name(), board, playback.tally_for_gif(), (), playback.notice())
        draw_play(Canvas(image, now), play, painter)
        yield image.surface
