"""Snake for PettingZoo: several agents that move at once, with bots beside them or not."""

from collections.abc import Mapping
from typing import Any

from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from gridcade._core.errors import GridcadeError, quote, unknown
from gridcade._core.files import StrPath
from gridcade._core.options import as_plain, check_keys, check_whole
from gridcade.envs._base import (
    METADATA,
    Info,
    Mask,
    check_mask_and_render_mode,
    read_action,
    warn_of_unknown_options,
)
from gridcade.envs._observer import Observation, Size
from gridcade.envs._snake_episode import Episode, Opponents, Rewards, Setup, game_seed, started
from gridcade.snake import Game, Rules
from gridcade.snake._facade import COLOURS

Observations = dict[str, Observation]
Flags = dict[str, bool]
Infos = dict[str, Info]


class ParallelSnakeEnv(ParallelEnv[str, Observation, Any]):
    """A PettingZoo environment in which several agents play Snake.

    Each agent sees itself as the snake and the others as rivals, so all can share a policy.
    """

    metadata = {**METADATA, "name": "gridcade_snake_v0"}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | StrPath,
        *,
        snakes: int,
        opponents: Opponents = (),
        render_mode: str | None = None,
        observation: str = "grid",
        size: Size | None = None,
        action_mask: bool = False,
        **rewards: float,
    ) -> None:
        check_whole("snakes", snakes := as_plain(snakes), 1, len(COLOURS))
        check_mask_and_render_mode(action_mask, render_mode)
        options = ["opponents", "render_mode", "observation", "size", "action_mask"]
        check_keys(rewards, [*Rewards._fields, *options])
        self._setup = Setup(
            rules, snakes, opponents, observation, size, action_mask, Rewards(**rewards)
        )
        self.metadata = dict(self.metadata)  # Wrappers write into it.
        self._numbers = {f"snake_{number}": number for number in range(snakes)}
        self.possible_agents = list(self._numbers)
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._setup.observer.space() for agent in self._numbers}
        self.action_spaces = {agent: Discrete(4) for agent in self._numbers}
        self.state_space = self._setup.observer.space()
        self.planes, self.render_mode = self._setup.observer.planes, render_mode
        self._random, _ = seeding.np_random()
        self._episode: Episode | None = None

    @property
    def game(self) -> Game:
        """The game being played, which should only be read."""
        return started(self._episode).game

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        warn_of_unknown_options(options, ())
        if seed is not None:
            self._random, _ = seeding.np_random(as_plain(seed))
        self.close()
        self._episode = Episode(self._setup, game_seed(as_plain(seed), self._random))
        self.agents = list(self.possible_agents)
        return self._observe(self._episode)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], Flags, Flags, Infos]:
        """Plays one step. An agent that is given no action goes straight on."""
        episode = started(self._episode)
        if not isinstance(actions, Mapping):
            raise GridcadeError(f"step takes a dict of actions by agent, not {quote(actions)}")
        for agent in actions:
            if agent not in self._numbers:
                raise GridcadeError(unknown("agent", agent, self._numbers))
        # All are read before any is made, so that a bad one changes nothing.
        ways = {agent: read_action(actions[agent]) for agent in self.agents if agent in actions}
        for agent, way in ways.items():
            episode.turn(self._numbers[agent], way)
        if self.agents:
            episode.step()
        rewards, ended, stalled = {}, {}, {}
        for agent in self.agents:
            rewards[agent], ended[agent], stalled[agent] = episode.result(self._numbers[agent])
        observations, infos = self._observe(episode)
        self.agents = [agent for agent in self.agents if not ended[agent] and not stalled[agent]]
        return observations, rewards, ended, stalled, infos

    def action_masks(self) -> dict[str, Mask]:
        """The action mask of each agent that is still playing."""
        episode = started(self._episode)
        return {agent: episode.mask(self._numbers[agent]) for agent in self.agents}

    def state(self) -> Observation:
        """The whole field, as the first snake sees it."""
        return started(self._episode).observe(0)

    def close(self) -> None:
        if self._episode:
            self._episode.leave()

    def render(self) -> Any:
        return self._setup.observer.render(started(self._episode).cells(), self.render_mode)

    def _observe(self, episode: Episode) -> tuple[Observations, Infos]:
        if self.render_mode == "human":
            self.render()
        observations = {agent: episode.observe(self._numbers[agent]) for agent in self.agents}
        return observations, {agent: episode.info(self._numbers[agent]) for agent in self.agents}
