"""The command line. Each command imports what it needs only when it runs."""

import sys

import click

from gridcade import GridcadeError, __version__
from gridcade._cli.common import front_end_options, play, say
from gridcade._cli.daily import daily
from gridcade._cli.edit import edit
from gridcade._cli.generate import generate
from gridcade._cli.levels import convert, levels, verify
from gridcade._cli.replay import replay
from gridcade._cli.scores import scores
from gridcade._cli.simulate import simulate
from gridcade._cli.snake import snake
from gridcade._cli.sokoban import sokoban
from gridcade._cli.solutions import solutions
from gridcade._cli.solve import optimize, solve
from gridcade._core.text import printable

BAD_INPUT = 2


@click.group(
    invoke_without_command=True,
    commands=[
        *(snake, sokoban, daily, scores, replay, simulate),
        *(levels, convert, verify, solve, optimize, solutions, generate, edit),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="gridcade %(version)s")
@front_end_options
@click.pass_context
def gridcade(click_context: click.Context) -> None:
    """Snake and Sokoban. With no command, opens the home screen.

    \b
    Examples:
      gridcade
      gridcade --window
      gridcade snake classic
      gridcade sokoban my-levels.xsb --level 3
    """
    if click_context.invoked_subcommand is None:
        from gridcade._app.screens.home import HomeScreen

        play(HomeScreen)


def main() -> None:
    _run(sys.argv[1:])


def main_in_window() -> None:
    """The launcher for desktops, which on Windows has no console to report to."""
    _run(["--window", *sys.argv[1:]])


def _run(args: list[str]) -> None:
    """Run a command. Bad input of any kind ends in one line on standard error and status 2."""
    try:
        sys.exit(gridcade.main(args, prog_name="gridcade", standalone_mode=False))
    except click.ClickException as error:
        cause = error.format_message()
    except GridcadeError as error:
        cause = str(error)
    except click.Abort:
        sys.exit(130)
    if sys.stderr is None:
        from gridcade._window.system import show_error

        show_error(printable(cause))
    say(f"gridcade: {cause}", err=True)
    sys.exit(BAD_INPUT)
