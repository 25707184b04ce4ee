"""The `gridcade` command: its list of subcommands, its entry points, and how errors end it.

`commands` defines the subcommands and their options, and `running` has what they need while they
run. Both may import anything, and the rules by their public names or their `_facade`. A command
does so only when it runs, to keep the start quick.
"""

import errno
import os
import sys

import click

from gridcade import GridcadeError, __version__
from gridcade._cli.commands.contests import simulate, tournament
from gridcade._cli.commands.generate import generate
from gridcade._cli.commands.learn import learn
from gridcade._cli.commands.levels import convert, levels, verify
from gridcade._cli.commands.network import host, join
from gridcade._cli.commands.replay import replay
from gridcade._cli.commands.scores import scores
from gridcade._cli.commands.serve import serve
from gridcade._cli.commands.snake import campaign, daily, snake
from gridcade._cli.commands.sokoban import edit, sokoban
from gridcade._cli.commands.solutions import solutions
from gridcade._cli.commands.solve import optimize, solve
from gridcade._cli.common import INTERRUPTED, note
from gridcade._cli.running.playing import front_end_options, play
from gridcade._cli.translation import choose_language, translated
from gridcade._core.encoding import set_up_output
from gridcade._core.hangup import closing_console_as_signal
from gridcade._core.language import LANGUAGES
from gridcade._core.text import printable

BAD_INPUT = 2


@click.command(short_help="Print a script for tab completion in your shell.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that completes commands, options and names. Load it as your shell starts.

    \b
    Examples:
      eval "$(gridcade completion bash)"
      eval "$(gridcade completion zsh)"
      gridcade completion fish | source
    """
    from click.shell_completion import get_completion_class

    script = get_completion_class(shell)
    assert script is not None
    root = click.get_current_context().find_root().command
    click.echo(script(root, {}, "gridcade", "_GRIDCADE_COMPLETE").source())


@click.command("open", short_help="Open a link to a level, a replay or the daily challenge.")
@click.argument("link")
@front_end_options
def open_command(link: str) -> None:
    """Open a LINK to gridcade's web site here. Nothing is fetched. Put it in single quotes.

    \b
    Examples:
      gridcade open '#level=%23%23%23%23%23|%23%40%24.%23|%23%23%23%23%23'
    """
    from gridcade._ui.screens.opening import open_link

    play(lambda context: open_link(context, link))


@click.group(
    invoke_without_command=True,
    commands=[
        *(snake, sokoban, campaign, daily, host, join, scores, replay, simulate, tournament, serve),
        *(levels, convert, verify, solve, optimize, solutions, generate, edit),
        *(learn, open_command, completion),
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
        from gridcade._shell.home import HomeScreen

        play(HomeScreen)


for _command in (gridcade, *gridcade.commands.values()):
    # `choose_language` reads --lang before click runs, so click only has to accept it.
    click.option(
        "--lang", type=click.Choice(list(LANGUAGES)), expose_value=False, help="The language."
    )(_command)


def main() -> None:
    _run(sys.argv[1:])


def main_in_window() -> None:
    """The launcher for desktops, which on Windows has no console to report to."""
    _run(["--window", *sys.argv[1:]])


def _run(args: list[str]) -> None:
    """Run a command. Bad input of any kind ends in one line on standard error and status 2."""
    set_up_output()
    choose_language(args)
    try:
        with closing_console_as_signal():
            status = translated(gridcade).main(args, prog_name="gridcade", standalone_mode=False)
        if sys.stdout:
            sys.stdout.flush()
        sys.exit(status)
    except OSError as error:
        # What is still in the buffer would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # Windows reports a pipe that was closed as an invalid argument.
        if error.errno == (errno.EINVAL if sys.platform == "win32" else errno.EPIPE):
            sys.exit(1)
        cause = str(GridcadeError(error.strerror or str(error), error.filename))
    except click.ClickException as error:
        cause = error.format_message()
    except GridcadeError as error:
        cause = str(error)
    except click.Abort:
        sys.exit(INTERRUPTED)
    if sys.stderr is None:
        from gridcade._window.system import show_error

        show_error(printable(cause))
    note(cause)
    sys.exit(BAD_INPUT)
