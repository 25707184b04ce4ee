"""Where a player's things are kept."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("GRIDCADE_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("gridcade", appauthor=False)
