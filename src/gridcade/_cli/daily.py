"""gridcade daily"""

import click

from gridcade._cli.playing import front_end_options, play, turn_based_option


@click.command(short_help="Play today's Snake challenge.")
@turn_based_option
@front_end_options
def daily() -> None:
    """Play today's challenge: arcade, with a map, twists and a seed from the date in UTC.

    \b
    Examples:
      gridcade daily --window
    """
    from gridcade._games.snake.solo.daily import daily_title

    play(daily_title)
