"""Saving a stage as it goes, and its stars when it is cleared."""

import sqlite3

from gridcade._games.snake.campaign.lives import MOST_LIVES, carry_on
from gridcade._games.snake.campaign.progress import note_stars, stars_won
from gridcade._games.snake.campaign.stage import Stage, stars_of
from gridcade._games.snake.recorder import Recorder
from gridcade._games.snake.replays import SnakeReplay
from gridcade._games.snake.scores import SCORES
from gridcade._games.snake.speed import Speed
from gridcade._store.saves import Save
from gridcade._ui.context import Context
from gridcade.snake import Game


class StageRecorder(Recorder):
    def __init__(
        self, context: Context, stage: Stage, replay: SnakeReplay, game: Game, save: Save | None
    ) -> None:
        super().__init__(context, replay, game, save)
        self.stars_before = stars_won(context.store).get(stage.id, 0)
        self._stage = stage
        self.notes = {"stage": {"id": stage.id, "par": stage.par}}

    def look_up_best(self, speed: Speed) -> None:
        """A stage is played for stars, and not for a score."""

    def keep_result(self) -> None:
        """Only a win is ranked."""
        context, game = self.context, self.game
        stars = stars_of(game, self._stage.par)
        self.slot.close(self._insert if stars.escaped else lambda db: None)
        if self._stage.id:
            carry_on(context, game.snake.lives, stars)

    def _insert(self, db: sqlite3.Connection) -> None:
        stage = self._stage
        if not stage.id:
            SCORES.insert(db, self.slot.id, self.replay)
            return
        # Lives that were not needed change nothing in a win, so all wins can share one table.
        replay = self.replay._replace(variant=stage.with_lives(MOST_LIVES).variant)
        SCORES.insert(db, self.slot.id, replay)
        note_stars(db, stage.id, stars_of(self.game, stage.par).earned)
