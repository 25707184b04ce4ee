"""A stage of Snake's campaign, the stars that a game of it earns, and reading its file.

A stage file is a rules file with a par (a target of moves) and a map that marks the exit.
"""

import dataclasses
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade._core.options import OptionError, check_whole
from gridcade._core.text import printable
from gridcade._core.toml import TomlFile
from gridcade.snake import Game, Map, Outcome, Rules
from gridcade.snake._facade import LegendError, Variant, arena_of, moves_of, variant_in

# Prefixes of a stage's variant name: for the bundled stages, and for a player's own.
BUNDLED_PREFIX, OWN_PREFIX = "campaign-", "stage-"
MOST_PAR = 100_000_000


class Stage(NamedTuple):
    """One level of the campaign: its rules and map, and the number of moves to beat."""

    id: str  # The key of stored progress, so it never changes. Empty for a player's own stage.
    variant: Variant
    par: int  # The most moves that still earn the third star.

    def with_lives(self, lives: int) -> "Stage":
        rules = self.variant.rules.replace(lives=lives)
        return self._replace(variant=self.variant._replace(rules=rules))


class Stars(NamedTuple):
    """Which of a stage's three stars a game has earned."""

    escaped: bool = False
    kept_every_life: bool = False
    within_par: bool = False

    @property
    def earned(self) -> int:
        return self.count(True)


def moves_made(game: Game) -> int:
    """The moves that count against par, which leaves out steps spent waiting for a key."""
    return game.steps - moves_of(game).count(".")


def stars_of(game: Game, par: int) -> Stars:
    if game.outcome is not Outcome.ESCAPED:
        return Stars()
    return Stars(
        escaped=True,
        kept_every_life=game.snake.lives == game.rules.lives,
        within_par=moves_made(game) <= par,
    )


def read_stage(path: StrPath, map_title: str = "") -> Stage:
    """Read a stage file. Raises GridcadeError, with the file's name, if it is not playable."""
    file = TomlFile(path)
    table = file.parse()
    try:
        ground, exit = _read_map(table.pop("map", None), file)
        if "exit" in table:
            raise OptionError(tr("mark the exit with an E on the map, and leave exit out"), "exit")
        ground = dataclasses.replace(ground, title=map_title or printable(Path(path).stem))
        par = table.get("par")
        variant = variant_in(file, table, {"map": ground, "exit": exit}, own_keys=("par",))
        _check_playable(variant.rules, ground, exit)
        if par is None:
            par = (variant.rules.food_to_win + 1) * (ground.width + ground.height)
        check_whole("par", par, 1, MOST_PAR)
    except OptionError as error:
        raise file.locate(error) from None
    # The prefix keeps a stage called classic.toml from sharing that variant's saves and scores.
    return Stage("", variant._replace(name=OWN_PREFIX + variant.name), par)


def _read_map(drawing: object, file: TomlFile) -> tuple[Map, Point]:
    if not isinstance(drawing, str) or "\n" not in drawing:
        cause = tr('a stage needs its map drawn in the file, between map = """ and """')
        raise OptionError(cause, "map")
    try:
        # Maps have no E symbol, so read it once as ground and once as a wall, and compare.
        ground = Map.from_text(drawing.replace("E", "."))
        exits = Map.from_text(drawing.replace("E", "#")).obstacles - ground.obstacles
    except GridcadeError as error:
        line = file.locate(OptionError(error.cause, "map")).line
        cause = error.cause
        if isinstance(error, LegendError):
            cause = tr("{legend}; E marks the exit", legend=cause)
        raise GridcadeError(cause, file.name, line and line + (error.line or 0)) from None
    if not exits:
        raise OptionError(tr("the map has no exit; mark it with an E"), "map")
    if len(exits) > 1:
        raise OptionError(tr("the map has more than one exit"), "map")
    if len(ground.starts) != 1:
        raise OptionError(tr("the map needs one start; mark it with ^ > v or <"), "map")
    return ground, min(exits)


def _check_playable(rules: Rules, ground: Map, exit: Point) -> None:
    try:
        game = Game(rules, seed=0)
    except GridcadeError as error:
        raise OptionError(error.cause, "map") from None
    head, heading = ground.starts[0]
    if (game.snake.head, game.snake.heading) != (head, heading):
        cause = tr(
            "a snake of length {length} does not fit behind the map's start at {head}",
            length=rules.start_length,
            head=tuple(head),
        )
        raise OptionError(cause, "start_length", "map")
    in_reach = arena_of(game)
    if not any(game.beside(cell, way) == exit for cell in in_reach for way in Direction):
        raise OptionError(tr("the exit at {cell} is out of reach", cell=tuple(exit)), "map")
    for food in ground.foods:
        if food not in in_reach:
            raise OptionError(tr("the food at {cell} is out of reach", cell=tuple(food)), "map")
    only_grows = not rules.shrink_by and not rules.molt_length
    if only_grows and rules.start_length + rules.food_to_win > len(in_reach):
        cause = tr(
            "the field has no room for the snake to eat {food_to_win}",
            food_to_win=rules.food_to_win,
        )
        raise OptionError(cause, "food_to_win", "map")
