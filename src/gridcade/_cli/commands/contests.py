"""`gridcade simulate` and `tournament`, in which Snake bots play many games with no screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gridcade._cli.commands.snake import BOT, VARIANT, chosen_variant, rule_options
from gridcade._cli.common import Command, jobs_option, stacked
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

_GAMES = 20  # For each pair in a tournament.


def _bot_options(bot_help: str) -> Callable[[Command], Command]:
    return stacked(
        click.argument("source", metavar="VARIANT|RULES.toml", type=VARIANT),
        click.option(
            "--bot", "names", multiple=True, type=BOT, required=True, metavar="NAME", help=bot_help
        ),
        click.option(
            "--move-limit",
            type=click.IntRange(0, 3_600_000),
            metavar="MS",
            help="The milliseconds that your own bot has for a move. "
            "Default: 2000 for a file, 500 for a server; 0 is no limit.",
        ),
        click.option(
            "--show-output", is_flag=True, help="Pass what bots print on to standard error."
        ),
        rule_options,
    )


def _replay_options(replays_help: str) -> Callable[[Command], Command]:
    folder = click.Path(file_okay=False, path_type=Path)
    return stacked(
        click.option("--replays", "folder", type=folder, metavar="FOLDER", help=replays_help),
        click.option(
            "--force", is_flag=True, help="With --replays: overwrite replays of the same name."
        ),
    )


def _batch_fields(options: dict[str, Any]) -> dict[str, Any]:
    """Replace the options that choose the rules with the variant that they give."""
    names = "source", "map_file", "size", "mode", "twists", "foods", "edge", "hazard_every"
    variant = chosen_variant(**{name: options.pop(name) for name in names})
    return options | {"variant": variant}


@click.command(short_help="Let Snake bots play many games, with no screen.")
@_bot_options(
    "easy, medium, hard, expert, perfect, FILE.py:FUNCTION or a URL. Once for each snake."
)
@click.option(
    "--games", type=click.IntRange(1, 10**9), default=10, metavar="N", help="Default: 10."
)
@click.option("--seed", type=int, metavar="N", help="Of the first game; each next game adds 1.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one object a game.")
@click.option("--trace", is_flag=True, help="With --json and one bot: add its foods and moves.")
@_replay_options("Write each game's replay there, as SEED.replay.")
def simulate(trace: bool, **options: Any) -> None:
    """Play games of VARIANT between bots, or with one bot alone, and sum them up.

    \b
    Examples:
      gridcade simulate fill --bot perfect --size 10x10 --games 100
      gridcade simulate arcade --bot my_bot.py:choose --bot hard --seed 1
      gridcade simulate wrap --mode royale --bot hard --bot medium --replays games
      gridcade simulate battlesnake --edge wrap --hazard-every 25 --bot hard --bot hard
    """
    from gridcade._cli.running.bot_batch import BotBatch
    from gridcade._cli.running.simulation import run_simulation

    if trace and (not options["as_json"] or len(options["names"]) > 1):
        raise GridcadeError(tr("--trace needs --json, and just one --bot"))
    run_simulation(BotBatch(**_batch_fields(options)), trace)


@click.command(short_help="Rate Snake bots in a round robin.")
@_bot_options(
    "easy, medium, hard, expert, perfect, FILE.py:FUNCTION, a URL or a FOLDER of students' bots. "
    "Give it again for another."
)
@click.option(
    "--games",
    type=click.IntRange(2, 10**6),
    metavar="N",
    help="For each pair of bots, an even number. Default: 20, or fewer for a large class.",
)
@click.option(
    "--time-limit",
    type=click.IntRange(0, 10**7),
    metavar="SECONDS",
    help="Leave out the games that do not fit. Default: 90 for a FOLDER with no --games; "
    "0 is no limit.",
)
@click.option("--seed", type=int, metavar="N", help="Of each pair's first two games.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one object a bot.")
@_replay_options("Write the games that each bot lost there, in a folder for each bot.")
def tournament(time_limit: int | None, **options: Any) -> None:
    """Let every pair of bots play VARIANT from both seats, and rate them.

    \b
    Examples:
      gridcade tournament arcade --bot my_bot.py --bot medium --bot hard
      gridcade tournament arcade --bot hand-ins --bot easy
      gridcade tournament wrap --bot v1/bot.py --bot v2/bot.py --games 200 --replays lost
      gridcade tournament arcade --bot http://127.0.0.1:8000 --bot hard --move-limit 100
    """
    from tempfile import TemporaryDirectory

    from gridcade._cli.running import class_contest
    from gridcade._cli.running.bot_batch import BotBatch
    from gridcade._cli.running.tournament import run_tournament
    from gridcade.snake._facade import MOST_BOTS

    scratch = TemporaryDirectory(prefix="gridcade-", ignore_cleanup_errors=True)
    unpack_in = Path(click.get_current_context().with_resource(scratch))
    entries = class_contest.entries(options["names"], unpack_in)
    if not 2 <= (count := len(entries.bots)) <= MOST_BOTS:
        cause = tr("a tournament has 2 to {most} bots, not {count}", most=MOST_BOTS, count=count)
        raise GridcadeError(cause)
    games = options["games"] or _GAMES
    if entries.is_class and not options["games"]:
        games = class_contest.default_games(count, _GAMES)
        time_limit = class_contest.TIME_LIMIT if time_limit is None else time_limit
    options |= {"names": tuple(entries.names), "games": games}
    run_tournament(BotBatch(**_batch_fields(options)), entries, time_limit or 0)
