"""Where a player's things are kept, and how a file there is written."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("GRIDCADE_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("gridcade", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new and never half."""
    path = Path(os.path.realpath(path))  # A link to the file stays a link.
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A device or a pipe is written to, and never replaced.
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
