"""Saving a stage as it goes, and its stars when it is cleared."""

import sqlite3
from collections.abc import Callable
from typing import Any

from gridcade._games.snake.campaign.lives import MOST_LIVES, carry_on
from gridcade._games.snake.campaign.progress import note_stars, stars_in, stars_won
from gridcade._games.snake.campaign.stage import Stage, stars_of
from gridcade._games.snake.labels import save_key
from gridcade._games.snake.recorder import Recorder
from gridcade._games.snake.replays import SnakeReplay
from gridcade._games.snake.scores import SCORES, table_key
from gridcade._games.snake.speed import Speed
from gridcade._store.replay_file import timestamp
from gridcade._store.saves import Save, SaveSlot
from gridcade._store.store import Store
from gridcade._ui.context import Context
from gridcade.snake import Game


class StageRecorder(Recorder):
    def __init__(
        self, context: Context, stage: Stage, replay: SnakeReplay, game: Game, save: Save | None
    ) -> None:
        super().__init__(context, replay, game, save)
        self.stars_before = stars_won(context.store).get(stage.id, 0)
        self._stage = stage
        self._slot = _StageSlot(context.store, stage, save)

    def look_up_best(self, speed: Speed) -> None:
        """A stage is played for stars, and not for a score."""

    def finish(self) -> None:
        """Only a win is ranked."""
        context, game = self._context, self._game
        self.replay = self.replay.with_result(game)._replace(
            player=context.settings.player, date=timestamp()
        )
        if not self.is_kept:
            return
        stars = stars_of(game, self._stage.par)
        self._slot.close(self._insert if stars.escaped else lambda db: None)
        if self._stage.id:
            carry_on(context, game.snake.lives, stars)

    def _insert(self, db: sqlite3.Connection) -> None:
        stage = self._stage
        if not stage.id:
            SCORES.insert(db, self._slot.id, self.replay)
            return
        # Lives that were not needed change nothing in a win, so all wins can share one table.
        replay = self.replay._replace(variant=stage.with_lives(MOST_LIVES).variant)
        stars = max(stars_of(self._game, stage.par).earned, stars_in(db).get(stage.id, 0))
        SCORES.insert(db, self._slot.id, replay)
        note_stars(db, table_key(replay), stage.id, stars)


class _StageSlot(SaveSlot):
    """It saves a game of Snake like any other, with a note of which stage that is."""

    def __init__(self, store: Store, stage: Stage, parent: Save | None) -> None:
        super().__init__(store, save_key(stage.variant.name), parent)
        self._note = {"stage": {"id": stage.id, "par": stage.par}}

    def save(
        self, label: str, state: Callable[[], tuple[dict[str, Any], str]], finished: bool = False
    ) -> None:
        def with_note() -> tuple[dict[str, Any], str]:
            fields, moves = state()
            return fields | self._note, moves

        super().save(label, with_note, finished)
