"""The screen on which a campaign stage is played, and functions that start or resume one."""

from typing import Any

from gridcade._core.language import tr
from gridcade._core.options import check_text, check_whole
from gridcade._core.rng import fresh_seed
from gridcade._games.snake.campaign.attempt import StageAttempt, carried_lives
from gridcade._games.snake.campaign.chapters import stage_title
from gridcade._games.snake.campaign.dialogs import Briefing, StageEnding
from gridcade._games.snake.campaign.stage import MOST_PAR, Stage, moves_made
from gridcade._games.snake.records.replays import SnakeReplay, saved_game
from gridcade._games.snake.solo.play import SnakePlay
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import food_name
from gridcade._store.fields import table_of
from gridcade._store.saves import Save
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Replace, Request
from gridcade._ui.view import Button, Gauge, Meter, Stat


class StagePlay(SnakePlay):
    """The screen on which a stage is played."""

    _attempt: StageAttempt

    def __init__(self, attempt: StageAttempt, speed: Speed) -> None:
        super().__init__(attempt, speed)
        self._title = stage_title(attempt.stage)

    def title(self) -> str:
        return self._title

    def ending(self) -> StageEnding:
        return StageEnding(self._attempt, self._go_to)

    def opened(self) -> Request:
        if self.game.steps:
            return None
        return Push(Briefing(self.context, self._attempt.stage, self.speed))

    def _go_to(self, stage: Stage) -> Request:
        """Open another stage, keeping any speed that the player has chosen."""
        usual = self.context.settings.speed_for(self.game.rules.speed)
        speed = None if self.speed.chosen == usual else self.speed
        return Replace(new_stage(self.context, stage, speed))

    def panel(self) -> tuple[Gauge, ...]:
        rules, snake = self.game.rules, self.game.snake
        panel: list[Gauge] = [Stat(tr("Lives"), str(snake.lives if snake.alive else 0))]
        if rules.health > 1:
            panel.append(Meter(tr("Health"), snake.health, rules.health, "bad"))
        quota = rules.food_to_win
        return (
            *panel,
            Meter(food_name(self._variant), min(snake.eaten, quota), quota),
            Stat(tr("Moves"), f"{moves_made(self.game)}/{self._attempt.stage.par}"),
            Button(Action.PAUSE, tr("Pause"), icon="pause"),
        )


def new_stage(context: Context, stage: Stage, speed: Speed | None = None) -> StagePlay:
    if stage.id:
        stage = stage.with_lives(carried_lives(context))
    speed = speed or Speed(context.settings.speed_for(stage.variant.rules.speed))
    replay = SnakeReplay(stage.variant, fresh_seed(), speed.counted)
    return StagePlay(StageAttempt(context, stage, replay), speed)


def saved_stage(context: Context, save: Save, state: dict[str, Any], moves: str) -> StagePlay:
    """Open a saved stage, with the rules, lives and par that it was begun with."""
    replay, speed = saved_game(state, moves)
    note = table_of(state.get("stage"), "stage")
    check_text("id", note.get("id"))
    check_whole("par", note.get("par"), 1, MOST_PAR)
    stage = Stage(note["id"], replay.variant, note["par"])
    return StagePlay(StageAttempt(context, stage, replay, save), speed)
