"""The campaign on the home screen, which loads none of the game until it is opened."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from gridcade._core.language import tr, trn
from gridcade._games.snake.campaign.progress import stars_won
from gridcade._ui.spec import Entry

if TYPE_CHECKING:
    from gridcade._store.store import Store
    from gridcade._ui.board import Board
    from gridcade._ui.context import Context
    from gridcade._ui.screen import Screen

_ID = "stages"


def campaign_entry() -> Entry:
    about = tr("Snake in stages: eat, get out, earn stars.")
    return Entry(_ID, tr("Snake"), tr("Campaign"), about, cache(_card), _open)


def campaign_bests(store: Store) -> dict[str, str]:
    """As `GameSpec.bests` gives them."""
    stars = sum(stars_won(store).values())
    return {_ID: trn("{count} star.", "{count} stars.", stars)} if stars else {}


def _card() -> Board:
    from gridcade._core.geometry import Point
    from gridcade._games.snake.board import SnakeBoard
    from gridcade.snake import Map, Rules
    from gridcade.snake._facade import load_variant, posed

    rocks = frozenset(Point(6, y) for y in (0, 1, 3, 4))
    ground = Map(width=9, height=5, obstacles=rocks)
    rules = Rules(start_length=1).replace(map=ground, exit=(8, 2), food_to_win=1)
    game = posed(rules, [(Point(1, 1), "ddrrurr")], [Point(4, 0)])
    return SnakeBoard(game, load_variant("arcade").look)


def _open(context: Context) -> Screen:
    from gridcade._games.snake.campaign.stage_select import StageSelect

    return StageSelect(context)
