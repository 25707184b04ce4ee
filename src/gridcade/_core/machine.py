"""What this machine has to work with."""

import os
import sys


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
