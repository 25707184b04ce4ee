"""gridcade snake"""

import re
from typing import Any

import click

from gridcade._cli.common import front_end_options, play
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.options import check_number


@click.command(short_help="Play Snake, in a built-in variant or by your own rules.")
@click.argument("source", metavar="[VARIANT|RULES.toml]", default="arcade")
@click.option("--map", "map_file", metavar="FILE", help="A map file, or a bundled map's name.")
@click.option("--size", metavar="WxH", help="The size of the field in cells.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same food.")
@click.option("--speed", type=float, metavar="MOVES_PER_SECOND", help="The starting speed.")
@front_end_options
def snake(
    source: str, map_file: str | None, size: str | None, seed: int | None, speed: float | None
) -> None:
    """Play Snake. VARIANT is arcade (the default), classic, square, wrap, molt or fill.

    \b
    Examples:
      gridcade snake classic
      gridcade snake molt --map pillars
      gridcade snake wrap --size 20x12 --speed 6
      gridcade snake my-rules.toml
    """
    from gridcade._app.screens.snake_title import SnakeTitle
    from gridcade.snake import Game, load_map
    from gridcade.snake._rules import MAX_SPEED, MIN_SPEED
    from gridcade.snake._variant import load_variant

    variant = load_variant(source)
    changes: dict[str, Any] = {}
    if map_file is not None:
        changes["map"] = load_map(map_file)
    if size is not None:
        changes["width"], changes["height"] = _parse_size(size)
    if speed is not None:
        check_number("--speed", speed, MIN_SPEED, MAX_SPEED)
    try:
        rules = variant.rules.replace(**changes)
        Game(rules, seed=0)  # Whatever cannot start fails here, and not behind the title page.
    except GridcadeError as error:
        culprit = f"--size {size}" if size else map_file or source
        raise GridcadeError(error.cause, culprit) from None
    if seed is not None:
        Game(rules, seed=seed)
    play(lambda context: SnakeTitle(context, variant._replace(rules=rules), seed, speed))


def _parse_size(size: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*[xX×х]\s*(-?[0-9]{1,9})\s*", size)
    if not sides:
        raise GridcadeError(
            f"--size must be a width and a height, such as 30x20, not {quote(size)}"
        )
    return int(sides[1]), int(sides[2])
