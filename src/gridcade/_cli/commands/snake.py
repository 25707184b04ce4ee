"""`gridcade snake`, `campaign` and `daily`, and the options of Snake that other commands share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.common import File, parse_size, running_bots, show_tracebacks, stacked
from gridcade._cli.running.playing import front_end_options, play, turn_based_option
from gridcade._core.errors import GridcadeError
from gridcade._core.files import CONTENT
from gridcade._core.language import tr
from gridcade._core.options import check_number

if TYPE_CHECKING:
    from gridcade._ui.context import Context
    from gridcade._ui.screen import Screen
    from gridcade.snake._facade import Variant


def _names(kind: str) -> File:
    """An argument that completes to the names of the bundled variants or maps."""
    return File(lambda: sorted(file.stem for file in (CONTENT / kind).iterdir()))


VARIANT = _names("variants")
BOT = File(lambda: ("easy", "medium", "hard", "expert", "perfect"))
# Named here, so that asking for help need not load the rules.
MODES = ("feast", "royale", "survival")
TWISTS = ("walls", "poison", "moving", "swap", "shrink", "lives", "dark", "no-dying", "crates")


rule_options = stacked(
    click.option(
        "--map",
        "map_file",
        type=_names("maps"),
        metavar="FILE",
        help="A map file, or a bundled map's name.",
    ),
    click.option("--size", metavar="WxH", help="The size of the field in cells."),
    click.option(
        "--mode",
        type=click.Choice(MODES),
        metavar="MODE",
        help="Of a match: feast, royale or survival.",
    ),
    click.option(
        "--twist",
        "twists",
        multiple=True,
        type=click.Choice(TWISTS),
        metavar="NAME",
        help="walls, poison, moving, swap, shrink, lives, dark, no-dying or crates. They mix.",
    ),
    click.option(
        "--foods", type=click.IntRange(1, 1000), metavar="N", help="How many are out at a time."
    ),
    click.option(
        "--edge",
        type=click.Choice(("wall", "wrap")),
        metavar="KIND",
        help="wall, or wrap to go out at one edge and in at the other.",
    ),
    click.option(
        "--hazard-every",
        type=click.IntRange(0, 1_000_000),
        metavar="N",
        help="In battlesnake, hazards close in every N moves. Its royale has 25.",
    ),
)


@click.command(short_help="Play Snake, alone or against friends and bots.")
@click.argument("source", metavar="[VARIANT|RULES.toml]", default="arcade", type=VARIANT)
@rule_options
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same food.")
@click.option("--speed", type=float, metavar="MOVES_PER_SECOND", help="The starting speed.")
@click.option("--players", type=click.IntRange(0, 4), metavar="N", help="People, up to 4.")
@click.option("--bots", type=click.IntRange(0, 8), metavar="N", help="Up to 8 snakes in all.")
@click.option(
    "--bot",
    "names",
    multiple=True,
    type=BOT,
    metavar="NAME",
    help="easy, medium, hard, expert, perfect, FILE.py:FUNCTION or a URL. "
    "Give it again for another.",
)
@click.option(
    "--move-limit",
    type=click.IntRange(0, 3_600_000),
    metavar="MS",
    help="The milliseconds that your own bot has for a move; 0 is no limit.",
)
@click.option("--autopilot", is_flag=True, help="Watch the perfect bot, or the --bot, play alone.")
@turn_based_option
@front_end_options
def snake(
    source: str,
    mode: str | None,
    seed: int | None,
    speed: float | None,
    players: int | None,
    bots: int | None,
    names: tuple[str, ...],
    move_limit: int | None,
    autopilot: bool,
    **rules: Any,
) -> None:
    """Play Snake. VARIANT is arcade (the default), classic, square, wrap, molt, fill or
    battlesnake.

    \b
    Examples:
      gridcade snake classic
      gridcade snake molt --map pillars
      gridcade snake wrap --size 20x12 --speed 6
      gridcade snake --twist crates --twist dark --foods 3
      gridcade snake my-rules.toml
      gridcade snake --mode royale --bots 3
      gridcade snake --players 2 --bots 3 --bot hard --map crossroads
      gridcade snake fill --autopilot --speed 200
    """
    from gridcade._core.options import MAX_SPEED, MIN_SPEED
    from gridcade._games.snake.match.seats import Seats
    from gridcade._games.snake.match.setup import MatchSetup
    from gridcade._games.snake.screens.chosen_rules import remember_map
    from gridcade._games.snake.solo.title import SnakeTitle
    from gridcade.snake import Game
    from gridcade.snake._facade import bundled_maps

    variant = chosen_variant(source, **rules)
    if speed is not None:
        check_number("--speed", speed, MIN_SPEED, MAX_SPEED)
    if mode and (players, bots, names, autopilot) == (None, None, (), False):
        bots = 1  # A mode is for a match.
    seats = Seats(*_seats(players, bots, names, autopilot))
    first: Callable[[Context], Screen]
    if seats.snakes > 1:
        Game(with_options(variant, mode).rules, seed=seed or 0, snakes=seats.snakes)
        first = partial(
            MatchSetup, variant=variant, seats=seats, seed=seed, speed=speed, mode=mode or ""
        )
    else:
        variant = with_options(variant, mode)
        Game(variant.rules, seed=seed or 0)
        pilot = next(iter(seats.bots), "")
        is_set_up = any(value not in (None, ()) for value in (mode, *rules.values()))
        first = partial(
            SnakeTitle, variant=variant, seed=seed, speed=speed, pilot=pilot, is_set_up=is_set_up
        )
    tracebacks: list[str] = []

    def first_screen(context: Context) -> Screen:
        context.move_limit, context.tracebacks = move_limit, tracebacks
        if rules["map_file"] and rules["map_file"] not in bundled_maps():
            remember_map(context, rules["map_file"])
        return first(context)

    try:
        with running_bots(names, move_limit):
            play(first_screen)
    finally:
        show_tracebacks(tracebacks)


def chosen_variant(
    source: str,
    map_file: str | None,
    size: str | None,
    twists: tuple[str, ...],
    foods: int | None,
    mode: str | None = None,
    edge: str | None = None,
    hazard_every: int | None = None,
) -> Variant:
    """Load a variant, and apply the values of `rule_options` to it."""
    from gridcade.snake import Game, load_map
    from gridcade.snake._facade import load_variant

    variant = load_variant(source)
    changes: dict[str, Any] = {"edge": edge} if edge else {}
    if hazard_every is not None:
        changes["hazard_every"] = hazard_every
    if map_file is not None:
        changes["map"] = load_map(map_file)
    if size is not None:
        changes["width"], changes["height"] = parse_size(size)
    try:
        rules = variant.rules.replace(**changes)
        Game(rules, seed=0)  # Whatever cannot start fails here, and not behind the title page.
    except GridcadeError as error:
        culprit = f"--size {size}" if size else map_file or source
        raise GridcadeError(error.cause, culprit) from None
    return with_options(variant._replace(rules=rules), mode, twists, foods)


def with_options(
    variant: Variant, mode: str | None, twists: tuple[str, ...] = (), foods: int | None = None
) -> Variant:
    from gridcade.snake import _facade

    own_mode = variant.rules.mode
    if mode and own_mode not in (None, mode, *MODES):
        raise GridcadeError(
            tr("{variant} has its own mode, so leave --mode out", variant=variant.name)
        )
    changes: dict[str, Any] = dict(_facade.TWISTS[twist] for twist in twists)
    changes |= {key: value for key, value in (("mode", mode), ("foods", foods)) if value}
    return variant._replace(rules=variant.rules.replace(**changes))


def _seats(
    players: int | None, bots: int | None, names: tuple[str, ...], autopilot: bool
) -> tuple[int, tuple[str, ...]]:
    """The number of people, and each bot's name. The last name goes for any further bots."""
    if autopilot:
        if players or (bots or 0) > 1 or len(names) > 1:
            raise GridcadeError(tr("--autopilot is one bot alone; for several, use --players 0"))
        return 0, names or ("perfect",)
    players, bots = 1 if players is None else players, len(names) if bots is None else bots
    if bots < len(names):
        raise GridcadeError(
            tr("--bot is given {count} times, but --bots is {bots}", count=len(names), bots=bots)
        )
    if not 1 <= players + bots <= 8:
        raise GridcadeError(tr("a game has 1 to 8 snakes, not {players}", players=players + bots))
    return players, (*names, *(names[-1:] or ("medium",)) * (bots - len(names)))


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
    from gridcade._games.snake.campaign.stage import read_stage
    from gridcade._games.snake.campaign.stage_select import StageSelect

    if file is None:
        play(partial(StageSelect, number=number))
    elif number is None:
        play(partial(new_stage, stage=read_stage(file)))
    else:
        raise GridcadeError(tr("give a file or --stage, and not both"))


@click.command(short_help="Play today's Snake challenge.")
@turn_based_option
@front_end_options
def daily() -> None:
    """Play today's challenge: arcade, with a map, twists and a seed from the date in UTC.

    \b
    Examples:
      gridcade daily --window
    """
    from gridcade._games.snake.solo.title import DailyTitle

    play(DailyTitle)
