"""What the rest of gridcade knows of Coins. It imports the game only when that is wanted."""

from typing import Any

from gridcade._store.saves import Save
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.replays import Replay
from gridcade._ui.scoreboard import Scoreboard
from gridcade._ui.screen import Screen
from gridcade._ui.spec import Entry, GameSpec, MenuPage

from .actions import IN_COINS, CoinAction


class CoinsSpec(GameSpec):
    name = "coins"
    actions = tuple(CoinAction)
    key_groups = (IN_COINS,)

    def page(self) -> MenuPage:
        play = Entry("play", "Play", "Walk or leap along the path.", _new_game)
        return MenuPage("Coins", "Pick them up.", play, picture=_card)

    def open_save(self, context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
        from .play import CoinPlay

        return CoinPlay(context, moves, save)

    def read_replay(self, data: dict[str, Any]) -> Replay:
        from .replays import read_replay

        return read_replay(data)

    def scoreboard(self) -> Scoreboard:
        from .scores import CoinScoreboard, CoinScores

        return CoinScoreboard(CoinScores())


def _card() -> Board:
    from .board import CoinBoard

    return CoinBoard()


def _new_game(context: Context) -> Screen:
    from .play import CoinPlay

    return CoinPlay(context)
