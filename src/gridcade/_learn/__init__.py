"""The course's screens: the Learn page, a lesson's steps, and the game that rewards them.

They may use both games' boards, and the kit in `gridcade.lessons`.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from gridcade._ui.context import Context

if TYPE_CHECKING:
    from gridcade._learn.course import CoursePage


def open_course(
    context: Context, folder: Path | None = None, lessons: Path | None = None
) -> "CoursePage":
    """The Learn page for the student's `folder`, with a teacher's `lessons` after ours."""
    context.warm_up_apart()
    from gridcade._learn.course import CoursePage

    return CoursePage(context, folder, lessons)
