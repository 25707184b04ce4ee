"""`gridcade learn`, which opens the lessons, writes their starter files, or checks them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gridcade._cli.common import jobs_option, say
from gridcade._cli.running.playing import front_end_options, play
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

if TYPE_CHECKING:
    from gridcade.lessons._lesson import Lesson


@click.command(short_help="Do the lessons, in which you write the games' cores yourself.")
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--start",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write a starter file for each lesson there. No file is overwritten.",
)
@click.option(
    "--check",
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE_OR_FOLDER",
    help="Check a student's work, or a whole class's. This runs their code with your rights.",
)
@click.option(
    "--lessons",
    "added",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A folder of your own lessons, to add to ours.",
)
@click.option("--json", "as_json", is_flag=True, help="With --check: print one object a student.")
@jobs_option
@front_end_options
def learn(
    folder: Path | None,
    start: Path | None,
    check: Path | None,
    added: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Open the lessons, for the files in FOLDER. Each save of a file is checked at once.

    \b
    Examples:
      gridcade learn --start my-lessons
      gridcade learn my-lessons
      gridcade learn --check my-lessons/lesson1_two_lists.py
      gridcade learn --check class-3b --json
    """
    if sum(each is not None for each in (folder, start, check)) > 1:
        raise GridcadeError(tr("give only one of FOLDER, --start and --check"))
    if (as_json or jobs) and not check:
        raise GridcadeError(tr("--json and --jobs need --check"))
    if start:
        _write_starters(start, added)
    elif check:
        from gridcade._cli.running.marking import run_check

        run_check(check, _lessons(added), as_json, jobs)
    else:
        from gridcade._learn import open_course

        play(lambda context: open_course(context, folder, added))


def _lessons(added: Path | None) -> list[Lesson]:
    from gridcade.lessons._lesson import BUNDLED, find_lessons

    lessons, faults = find_lessons(added)
    if faults:
        raise faults[0]
    if added and all(lesson.folder.parent == BUNDLED for lesson in lessons):
        raise GridcadeError(tr("there is no lesson's folder in it"), str(added))
    return lessons


def _write_starters(folder: Path, added: Path | None) -> None:
    import shlex

    from gridcade.lessons._workbook import Workbook

    workbook = Workbook(folder)
    for lesson in _lessons(added):
        file = workbook.path(lesson)
        if workbook.start(lesson):
            say(tr("Wrote {file}", file=file))
        else:
            say(tr("Kept {file}, which was there already", file=file))
    command = ["gridcade", "learn", str(folder), *(["--lessons", str(added)] if added else [])]
    say(tr("To begin, run: {command}", command=shlex.join(command)))
