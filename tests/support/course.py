"""Opens the course with a runner that needs no waiting, and hands in a student's code."""

from pkgutil import resolve_name

from gridcade._learn import open_course
from gridcade._ui.actions import Action
from gridcade._ui.tasks import Task


def run_at_once(name, arguments):
    task = Task()
    task.finish(resolve_name(name)(task, *arguments))
    return task


def course(folder=None, edits_code=False, lessons=None, runner=run_at_once):
    """The Learn page as a first screen."""

    def first_screen(context):
        context.apart_runner, context.edits_code = runner, edits_code
        return open_course(context, folder, lessons)

    return first_screen


def submit(player, source):
    """Type the code and press Check, or else save it from another editor."""
    screen = player.app.screens[-1]
    if player.app.context.edits_code:
        screen.retype(source)
        player.app.click(Action.ACCEPT)
    else:
        screen.work.path.write_text(source, encoding="utf-8")
    return player.wait(1)
