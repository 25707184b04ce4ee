"""A campaign stage in progress, the stars won, and the lives carried to the next stage."""

import sqlite3

from gridcade._games.snake.campaign.stage import Stage, Stars, stars_of
from gridcade._games.snake.records.bests import note_stars, stars_won
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.scores import SCORES
from gridcade._games.snake.solo.attempt import Attempt
from gridcade._games.snake.speed import Speed
from gridcade._store.saves import Save
from gridcade._ui.context import Context

FRESH_LIVES = 3
MOST_LIVES = 5
_LIVES_KEY = "snake campaign lives"


class StageAttempt(Attempt):
    """One game of a stage, which stores its score and stars if it is cleared."""

    def __init__(
        self, context: Context, stage: Stage, replay: SnakeReplay, save: Save | None = None
    ) -> None:
        super().__init__(context, replay, save)
        self.stars_before = stars_won(context.store).get(stage.id, 0)
        self.stage = stage
        self.notes = {"stage": {"id": stage.id, "par": stage.par}}

    def look_up_best(self, speed: Speed) -> None:
        """Do nothing, because a stage is played for stars and has no score to beat."""

    def keep_result(self) -> None:
        """Store the score and stars of a win, and the lives for the next stage."""
        context, game = self.context, self.game
        stars = stars_of(game, self.stage.par)
        self.slot.close(self._insert if stars.escaped else lambda db: None)
        if self.stage.id:
            _store_lives(context, game.snake.lives, stars)

    def _insert(self, db: sqlite3.Connection) -> None:
        stage = self.stage
        if not stage.id:  # A player's own stage, outside the campaign.
            SCORES.insert(db, self.slot.id, self.replay)
            return
        # Spare lives do not affect a win, so store all wins with the same lives, in one table.
        replay = self.replay._replace(variant=stage.with_lives(MOST_LIVES).variant)
        SCORES.insert(db, self.slot.id, replay)
        note_stars(db, stage.id, stars_of(self.game, stage.par).earned)


def carried_lives(context: Context) -> int:
    lives = context.choices.get(_LIVES_KEY)
    return lives if type(lives) is int and 0 < lives <= MOST_LIVES else FRESH_LIVES


def _store_lives(context: Context, lives_left: int, stars: Stars) -> None:
    """Store the lives for the next stage. Losing none earns one more, and a failure resets them."""
    lives = min(MOST_LIVES, lives_left + 1) if stars.kept_every_life else lives_left
    context.choices.set(_LIVES_KEY, lives if stars.escaped else FRESH_LIVES)
