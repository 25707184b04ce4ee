"""A bot that never answers, and ways to watch its processes."""

import time

import psutil

from tests.support.terminal import PATIENCE

# It is stuck in C code, where no thread of its own could run, and has started a helper.
STUCK = """
import os, pathlib, subprocess, sys
def choose(view):
    helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
    pathlib.Path(f"{os.getpid()}-{helper.pid}.pids").touch()
    sum(range(10**18))
"""


def wait_for(condition):
    end = time.monotonic() + 3 * PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def stuck_processes(folder):
    return [int(pid) for file in folder.glob("*.pids") for pid in file.stem.split("-")]


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
