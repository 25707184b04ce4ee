"""One game of Snake in which agents steer the first snakes, and bots the rest."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple, TypeGuard

import numpy as np
from gymnasium.error import ResetNeeded

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction
from gridcade.envs._base import Info, Mask, check_rewards, mask_of
from gridcade.envs._observer import Grid, Observation, Observer, Size
from gridcade.envs._snake_cells import cells_seen_by, gauges_of, legend_of
from gridcade.snake import Ate, Died, Event, Game, Hit, Rules, load_rules
from gridcade.snake._facade import (
    Contest,
    Entrant,
    adjusted_rules,
    bot_for,
    is_entrant,
    is_exact,
    moves_to_respawn,
    name_of,
)

GAME_SEEDS = 1 << 62  # A seed that is drawn for an episode is below this.
_WAYS = tuple(Direction)

Opponents = Iterable[Entrant] | Entrant | None


class Rewards(NamedTuple):
    """What an agent is given for each thing that can happen in a step."""

    step_reward: float = 0.0
    food_reward: float = 1.0
    bonus_reward: float = 1.0
    crash_reward: float = -1.0
    win_reward: float = 0.0
    loss_reward: float = 0.0


class Setup:
    """An environment's rules, opponents and rewards, which are the same in every episode."""

    def __init__(
        self,
        rules: Rules | StrPath,
        agents: int,
        opponents: Opponents,
        observation: str,
        size: Size | None,
        action_mask: bool,
        rewards: Rewards,
    ) -> None:
        check_rewards(rewards._asdict())
        rules = rules if isinstance(rules, Rules) else load_rules(rules)
        self.agents, self.has_mask = agents, action_mask
        self.opponents = _as_entrants(opponents)
        self.snakes = agents + len(self.opponents)
        self.rules = rules = adjusted_rules(rules, self.snakes)
        self.tells_energy = is_exact(rules)
        self.rewards = Rewards(*map(float, rewards))
        self.observer = Observer(legend_of(rules), observation, (rules.width, rules.height), size)
        Episode(self, 0)  # Whatever cannot start fails here.


def is_game_seed(seed: int | None) -> TypeGuard[int]:
    """Whether a reset's seed is also its game's. A compiled batch has 63 bits for one."""
    return seed is not None and seed < 1 << 63


def game_seed(given: int | None, random: np.random.Generator) -> int:
    """The game's seed: the one given to `reset`, as `Game` would use it, or else a random one."""
    return given if is_game_seed(given) else int(random.integers(GAME_SEEDS))


class Episode:
    """One game in an environment, with its bots. It works out each agent's reward."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self._setup = setup
        self.game = Game(setup.rules, seed=seed, snakes=setup.snakes)
        bots = [None] * setup.agents + [bot_for(each) for each in setup.opponents]
        self._contest = Contest(self.game, bots)
        self._events: list[Event] = []  # The last step's.

    def turn(self, agent: int, way: int) -> None:
        self.game.snakes[agent].turn(_WAYS[way])

    def step(self) -> None:
        known = len(self._contest.faults)
        self._events = self._contest.step()
        if len(self._contest.faults) > known:
            for fault in self._faults()[known:]:
                warnings.warn(fault, RuntimeWarning, stacklevel=3)

    def leave(self) -> None:
        """Tells the opponents that the game is abandoned, which a server needs to know."""
        if self._contest.has_separate_bots:
            for goodbye in self._contest.goodbyes():
                goodbye()

    def result(self, agent: int) -> tuple[float, bool, bool]:
        """The agent's reward for the last step, and whether its episode terminated or truncated."""
        game, contest, rewards = self.game, self._contest, self._setup.rewards
        reward, is_hurt = rewards.step_reward, False
        for event in self._events:
            if type(event) is Ate and event.snake == agent:
                reward += rewards.bonus_reward if event.bonus else rewards.food_reward
            elif isinstance(event, (Hit, Died)) and event.snake == agent:
                is_hurt = True  # A snake that starves, or loses head-on, dies without a `Hit`.
        if is_hurt:
            reward += rewards.crash_reward
        snake = game.snakes[agent]
        has_ended = game.over or (not snake.alive and moves_to_respawn(game, snake) is None)
        # A match that has stalled has a result too, but a lone snake is only cut short.
        if not has_ended and not (contest.is_stalled and len(game.snakes) > 1):
            return reward, False, contest.is_stalled
        if contest.winner != agent:
            reward += rewards.loss_reward
        elif not contest.faults:  # A broken opponent is nothing to learn from.
            reward += rewards.win_reward
        return reward, has_ended, not has_ended

    def observe(self, agent: int) -> Observation:
        observer = self._setup.observer
        cells = cells_seen_by(self.game.snakes[agent], self.game, is_fine=observer.is_fine)
        if observer.is_bare:
            return cells
        gauges = gauges_of(self.game, observer.legend.gauges) if observer.has_gauges else ()
        return observer.observe(cells, gauges)

    def cells(self) -> Grid:
        """The grid to render, as the first snake sees it."""
        return cells_seen_by(self.game.snake, self.game, is_fine=False)

    def info(self, agent: int) -> Info:
        snake = self.game.snakes[agent]
        info: Info = {
            "score": snake.score,
            "length": len(snake),
            "heading": snake.heading.index,
            "won": self._contest.winner == agent,
        }
        if self._setup.tells_energy:
            info["energy"] = snake.energy
        if self._setup.has_mask:
            info["action_mask"] = self.mask(agent).astype(np.int8)
        if self._contest.faults:
            info["forfeit"] = "\n".join(self._faults())
        return info

    def mask(self, agent: int) -> Mask:
        snake = self.game.snakes[agent]
        may_reverse = snake.waiting or self.game.rules.reverse_key == "fatal"
        ignored = None if may_reverse else snake.heading.opposite
        return mask_of([snake.alive and way is not ignored and snake.is_safe(way) for way in _WAYS])

    def _faults(self) -> list[str]:
        setup = self._setup
        return [
            f"the opponent {name_of(setup.opponents[number - setup.agents])} forfeits: {cause}"
            for number, cause in self._contest.faults.items()
        ]


def _as_entrants(opponents: Opponents) -> list[Entrant]:
    if opponents is None:
        return []
    if isinstance(opponents, str) or not isinstance(opponents, Iterable):
        opponents = [opponents]
    entrants = list(opponents)
    for entrant in entrants:
        if not is_entrant(entrant):
            raise GridcadeError(f"an opponent is a bot's name or a function, not {quote(entrant)}")
    return entrants


def started(episode: Episode | None) -> Episode:
    if episode is None:
        raise ResetNeeded("call reset first")
    return episode
