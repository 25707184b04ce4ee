"""`gridcade replay`, which shows a replay file, verifies it, or makes a GIF of it."""

from pathlib import Path

import click

from gridcade._cli.common import File, say
from gridcade._cli.running.playing import front_end_options, play
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._window import require_pygame_ce


@click.command(short_help="Watch a replay, check it, or turn it into a GIF.")
@click.argument("file", type=File())
@click.option("--verify", is_flag=True, help="Play it again unseen and confirm its result.")
@click.option(
    "--gif",
    type=click.Path(readable=False, path_type=Path),
    metavar="OUT",
    help="Write it as an animation.",
)
@click.option("--force", is_flag=True, help="Overwrite OUT if it is there.")
@front_end_options
def replay(file: str, verify: bool, gif: Path | None, force: bool) -> None:
    """Watch the replay in FILE. To get such a file, see gridcade scores --help.

    \b
    Examples:
      gridcade replay best.replay
      gridcade replay best.replay --verify
      gridcade replay best.replay --gif best.gif
    """
    from gridcade._shell.registry import GAMES
    from gridcade._ui import words
    from gridcade._ui.links import fields_of, is_link, replay_in
    from gridcade._ui.spec import load_replay

    if is_link(file):
        game = replay_in(fields_of(file), GAMES)
    else:
        game = load_replay(file, GAMES)
        try:
            game.verify()
        except GridcadeError as error:
            cause = tr("the replay is not true: {cause}", cause=error.cause)
            raise GridcadeError(cause, file) from None
    if verify:
        facts = {"result": game.result(), "name": game.name(), "player": words.player(game)}
        say(tr("Verified: {result}. {name}, by {player}.", **facts))
    if gif:
        require_pygame_ce()
        from gridcade._core.writing import check_may_write, is_same_file, write_file
        from gridcade._window.gif import make_gif

        if is_same_file(gif, file):
            raise GridcadeError(
                tr("that is the replay itself; give the GIF another name"), str(gif)
            )
        check_may_write(gif, force)
        write_file(gif, make_gif(game), replace=force)
    if not (verify or gif):
        from gridcade._ui.screens.replay import ReplayViewer

        play(lambda context: ReplayViewer(context, game))
