"""Snake for Gymnasium, alone or against bots."""

from typing import Any

from gridcade._core.files import StrPath
from gridcade._core.options import as_plain
from gridcade.envs._base import (
    GridEnv,
    Info,
    Mask,
    Step,
    read_action,
    warn_of_step_after_end,
    warn_of_unknown_options,
)
from gridcade.envs._observer import Observation, Size
from gridcade.envs._snake_episode import Episode, Opponents, Rewards, Setup, game_seed, started
from gridcade.snake import Game, Rules


class SnakeEnv(GridEnv):
    """A Gymnasium environment in which one agent plays Snake.

    By default the reward is 1 for each food and -1 for each crash.

    A cell is its `Cell` (0 to 4), or 5 for your head, 6 for your tail, 7 for another snake and 8
    for its head. A game of survival is truncated after two laps of the field with no meal.
    """

    def __init__(
        self,
        rules: Rules | StrPath = "arcade",
        *,
        opponents: Opponents = (),
        render_mode: str | None = None,
        observation: str = "grid",
        size: Size | None = None,
        action_mask: bool = False,
        step_reward: float = 0.0,
        food_reward: float = 1.0,
        bonus_reward: float = 1.0,
        crash_reward: float = -1.0,
        win_reward: float = 0.0,
        loss_reward: float = 0.0,
    ) -> None:
        rewards = Rewards(
            step_reward, food_reward, bonus_reward, crash_reward, win_reward, loss_reward
        )
        self._setup = Setup(rules, 1, opponents, observation, size, action_mask, rewards)
        super().__init__(self._setup.observer, action_mask, render_mode)
        self._episode: Episode | None = None
        self._has_terminated = False

    @property
    def game(self) -> Game:
        """The game being played, to read only. A bot can choose an action from its `view()`."""
        return started(self._episode).game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=(seed := as_plain(seed)))
        warn_of_unknown_options(options, ())
        if self._episode:
            self._episode.leave()
        self._episode = Episode(self._setup, game_seed(seed, self.np_random))
        self._has_terminated = False
        if self.render_mode == "human":
            self.render()
        return self._episode.observe(0), self._episode.info(0)

    def step(self, action: Any) -> Step:
        episode = started(self._episode)
        if self._has_terminated:
            warn_of_step_after_end()
        episode.turn(0, read_action(action))
        episode.step()
        if self.render_mode == "human":
            self.render()
        reward, self._has_terminated, is_stalled = episode.result(0)
        return episode.observe(0), reward, self._has_terminated, is_stalled, episode.info(0)

    def action_masks(self) -> Mask:
        """For each action, whether it is a safe turn, leaving other snakes' moves aside."""
        return started(self._episode).mask(0)

    def close(self) -> None:
        if self._episode:
            self._episode.leave()

    def render(self) -> Any:
        episode = self._episode or Episode(self._setup, 0)
        return self._observer.render(episode.cells(), self.render_mode)
