"""Sokoban for Gymnasium, with Boxoban's rewards."""

import dataclasses
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from gridcade._core.geometry import Direction
from gridcade._core.options import as_plain, check_flag, check_whole
from gridcade.envs._base import (
    GridEnv,
    Info,
    Mask,
    Step,
    check_rewards,
    mask_of,
    read_action,
    warn_of_step_after_end,
    warn_of_unknown_options,
)
from gridcade.envs._levels import BOXOBAN_STEPS, LEGEND, LevelPool, Levels
from gridcade.envs._observer import Grid, Observation, Observer, Size
from gridcade.envs._vector.kernel import BOX, GOAL, PLAYER
from gridcade.sokoban import Game

_WAYS = tuple(Direction)


class SokobanEnv(GridEnv):
    """A Gymnasium environment in which one agent plays Sokoban.

    Each episode is a random level of `levels`, or `options={"level": index}` at the reset.

    Smaller levels are padded with wall. A square is 0 for floor, plus 1 for a goal, plus 2 for a
    box or 4 for the player; a wall is 6. By default `max_steps` is enough to win every level. With
    `solvable` it is 120, and only the levels whose stored solution fits are drawn.
    """

    def __init__(
        self,
        levels: Levels = None,
        *,
        max_steps: int | None = None,
        step_reward: float = -0.1,
        goal_reward: float = 1.0,
        win_reward: float = 10.0,
        render_mode: str | None = None,
        solvable: bool = False,
        observation: str = "grid",
        size: Size | None = None,
        action_mask: bool = False,
    ) -> None:
        if max_steps is not None:
            check_whole("max_steps", max_steps := as_plain(max_steps), 1, 10**9)
        check_flag("solvable", solvable)
        check_rewards(
            {"step_reward": step_reward, "goal_reward": goal_reward, "win_reward": win_reward}
        )
        if solvable:
            max_steps = max_steps or BOXOBAN_STEPS
        self._pool = LevelPool(levels, max_steps if solvable else None)
        width, height = self._pool.width, self._pool.height
        observer = Observer(LEGEND, observation, (width, height), size)
        super().__init__(observer, action_mask, render_mode)
        self._max_steps = max_steps or self._pool.enough_steps()
        self._rewards = float(step_reward), float(goal_reward), float(win_reward)
        # The array and the bytes are one memory: the first is quick to copy, the second to change.
        self._cells = bytearray(width * height)
        self._grid: Grid = np.frombuffer(self._cells, np.uint8).reshape(height, width)
        cells = range(len(self._cells))
        # A level that is not enclosed ends at the edge, where there is no next cell.
        self._next = [
            [cell - width if cell >= width else -1 for cell in cells],
            [cell + 1 if (cell + 1) % width else -1 for cell in cells],
            [cell + width if cell + width in cells else -1 for cell in cells],
            [cell - 1 if cell % width else -1 for cell in cells],
        ]
        self._level, self._player, self._astray = -1, -1, 0
        self._actions = bytearray()  # This episode's.
        self._has_terminated = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restores a copy, making the array and the bytes share their memory again."""
        self.__dict__.update(state)
        self._grid = np.frombuffer(self._cells, np.uint8).reshape(self._grid.shape)

    @property
    def game(self) -> Game:
        """A new `Game` in this position, for the solver. Its moves do not move the environment."""
        self._check_started()
        # A Level keeps what a game works out about it, so the game gets one of its own.
        game = Game(dataclasses.replace(self._pool.levels[self._level]))
        for way in self._actions:
            game.move(_WAYS[way])
        return game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=as_plain(seed))
        warn_of_unknown_options(options, ["level"])
        pool, index = self._pool, (options or {}).get("level")
        if index is None:
            self._level = pool.drawn[self.np_random.integers(len(pool.drawn))]
        else:
            self._level = pool.checked(index)
        self._cells[:], self._player = pool.start(self._level)
        self._astray = self._cells.count(BOX)
        self._actions.clear()
        self._has_terminated = False
        info = self._mask_info() if self._has_mask else {}
        return self._observe(), {"level": self._level} | info

    def step(self, action: Any) -> Step:
        if self._player < 0:
            self._check_started()
        if self._has_terminated:
            warn_of_step_after_end()
        self._actions.append(action := read_action(action))
        cells, way = self._cells, self._next[action]
        reward, goal_reward, win_reward = self._rewards
        ahead, is_won = way[self._player], False
        if ahead >= 0 and cells[ahead] & ~GOAL == BOX:
            beyond = way[ahead]
            if beyond >= 0 and cells[beyond] <= GOAL:
                gain = cells[beyond] - (cells[ahead] & GOAL)
                cells[ahead] -= BOX
                cells[beyond] += BOX
                self._astray -= gain
                is_won = self._astray == 0
                self._has_terminated |= is_won
                reward += gain * goal_reward + (win_reward if is_won else 0.0)
        if ahead >= 0 and cells[ahead] <= GOAL:
            cells[self._player] -= PLAYER
            cells[ahead] += PLAYER
            self._player = ahead
        is_out_of_steps = len(self._actions) >= self._max_steps and not is_won
        info = self._mask_info() if self._has_mask else {}
        return self._observe(), reward, is_won, is_out_of_steps, info

    def action_masks(self) -> Mask:
        """For each action, whether it moves the player."""
        self._check_started()
        return mask_of([self._can_go(way) for way in self._next])

    def render(self) -> Any:
        return self._observer.render(self._grid, self.render_mode)

    def _can_go(self, way: list[int]) -> bool:
        cell = way[self._player]
        if cell >= 0 and self._cells[cell] & ~GOAL == BOX:
            cell = way[cell]
        return cell >= 0 and self._cells[cell] <= GOAL

    def _check_started(self) -> None:
        if self._player < 0:
            raise ResetNeeded("call reset first")

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._grid.copy() if self._observer.is_bare else self._observer.observe(self._grid)

    def _mask_info(self) -> Info:
        return {"action_mask": self.action_masks().astype(np.int8)}
