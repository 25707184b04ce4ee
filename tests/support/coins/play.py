"""Coins in play, in either front end."""

from gridcade._store import saves, scores
from gridcade._store.replay_file import timestamp
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Replace, Request, Screen
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Play, Stat

from .actions import IN_COINS, CoinAction
from .board import CoinBoard
from .replays import CoinReplay
from .rules import LEAP, MOVES, STEP, score
from .scores import CoinScores

_LETTERS: dict[Bindable, str] = {Action.RIGHT: STEP, CoinAction.LEAP: LEAP}


class CoinPlay(Screen):
    listens = IN_COINS

    def __init__(self, context: Context, moves: str = "", save: saves.Save | None = None) -> None:
        super().__init__(context)
        self._board = CoinBoard(moves)
        self._slot = saves.SaveSlot(context.store, "coins", save)

    def view(self) -> Play:
        hints = self.hint(CoinAction.LEAP, "leap"), self.hint(Action.BACK, "quit")
        return Play("Coins", self._board, (Stat("Coins", str(score(self._board.moves))),), hints)

    def act(self, action: Bindable) -> Request:
        if action == Action.BACK:
            return Pop()
        if action not in _LETTERS:
            return None
        self._board.moves += _LETTERS[action]
        moves = self._board.moves
        if len(moves) == MOVES:
            return self._finish(moves)
        self._slot.save(f"Coins, move {len(moves)}", lambda: ({"game": "coins"}, moves))
        return None

    def _finish(self, moves: str) -> Request:
        replay = CoinReplay(moves, score(moves), self.context.settings.player, timestamp())
        self._slot.close(lambda db: CoinScores().insert(db, self._slot.id, replay))
        rank = scores.rank(self.context.store, self._slot.id)
        return Replace(ReplayViewer(self.context, replay, title=f"Number {rank}"))
