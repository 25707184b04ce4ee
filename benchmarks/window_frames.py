"""For window.py: times one scene's frames in the real loop, from input to showing."""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import scenes

from gridcade._shell.registry import new_context
from gridcade._ui.app import App
from gridcade._window import loop

FRAMES = int(os.environ.get("FRAMES", 1500))
HOME = tempfile.TemporaryDirectory()


def main(scene):
    screen, act = scenes.scene(new_context(folder=Path(HOME.name)), scene)
    app = App(screen)
    times, spent = [], [0.0]

    class Timed(loop.Session):
        def update(self):
            start = time.perf_counter()
            running = super().update()
            spent[0] += time.perf_counter() - start
            self.stale = True
            return running and len(times) < FRAMES

        def draw(self):
            start = time.perf_counter()
            act(self)
            super().draw()
            times.append(1000 * (time.perf_counter() - start + spent[0]))
            spent[0] = 0.0
            assert self.window.size == (1280, 720)
            assert app.frame().dialog is None

    loop.Session = Timed
    loop.run(app)
    app.context.store.close()
    times.sort()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    median, most = times[len(times) // 2], times[int(len(times) * 0.99)]
    print(
        f"{scene:<14} median {median:.1f} ms, 99% {most:.1f} ms,",
        f"worst {times[-1]:.0f} ms, {memory:.0f} MB",
    )


if __name__ == "__main__":
    main(sys.argv[1])
