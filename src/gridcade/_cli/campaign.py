"""gridcade campaign"""

from functools import partial

import click

from gridcade._cli.common import File
from gridcade._cli.playing import front_end_options, play, turn_based_option
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr


@click.command(short_help="Play Snake's campaign, or a stage of your own.")
@click.argument("file", required=False, type=File())
@click.option("--stage", "number", type=int, metavar="N", help="The stage to open, from 1.")
@turn_based_option
@front_end_options
def campaign(file: str | None, number: int | None) -> None:
    """Play Snake's campaign. FILE is a stage of your own to play instead.

    \b
    Examples:
      gridcade campaign
      gridcade campaign --stage 3
      gridcade campaign my-stage.toml
    """
    from gridcade._games.snake.campaign.play import new_stage
    from gridcade._games.snake.campaign.stage_file import read_stage
    from gridcade._games.snake.campaign.stage_select import StageSelect

    if file is None:
        play(partial(StageSelect, number=number))
    elif number is None:
        play(partial(new_stage, stage=read_stage(file)))
    else:
        raise GridcadeError(tr("give a file or --stage, and not both"))
