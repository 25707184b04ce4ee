"""The vector environments that step many games of Snake at once."""

import warnings
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit

from gridcade._core.geometry import Direction
from gridcade._core.options import as_plain
from gridcade.envs._base import Info, Mask
from gridcade.envs._observer import Grid, Observation
from gridcade.envs._snake import SnakeEnv
from gridcade.envs._snake_cells import BONUS
from gridcade.envs._snake_episode import GAME_SEEDS, Setup, is_game_seed
from gridcade.envs._vector.base import Array, BatchEnv, BatchOptions, BatchType
from gridcade.envs._vector.kernel import BODY, FOOD, GROUND, HEAD, TAIL, SnakeBatch
from gridcade.snake import Game, Rules
from gridcade.snake._facade import OPTIONS, cells_of, food_plan_of, grid_of, is_exact, points_of

# The options that the kernel follows, and those that change nothing for a lone snake's agent.
_FOLLOWED = {
    *("width", "height", "edge", "map", "start_length", "start", "heading"),
    *("reverse_key", "turn_into_body", "tail"),
    *("foods", "food_points", "food_to_win", "bonus_every", "bonus_moves", "bonus_points"),
    *("speed", "speed_up", "top_speed", "molt_keep", "round_moves", "sight"),
}


def make(num_envs: int = 1, **options: Any) -> VectorEnv[Any, Any, Any]:
    """Makes the vector environment, with `SnakeEnv`'s options. It is compiled if they allow."""
    batch = BatchOptions(num_envs, **options)
    single = SnakeEnv(**batch.others)
    if not (beyond := _beyond_the_kernel(single._setup)):
        return SnakeVectorEnv(single, batch)
    cause = f"the compiled Snake cannot play with {', '.join(beyond)}"
    warnings.warn(f"{cause}, so this one is as slow as gridcade/Snake-v0", stacklevel=3)
    return UncompiledBatch(single, batch)


def _beyond_the_kernel(setup: Setup) -> list[str]:
    if setup.opponents:
        return ["opponents"]
    rules, plain = setup.rules, Rules(mode="survival")
    if is_exact(rules):
        return [f"the rules of {rules.mode}"]
    others = [name for name in OPTIONS if name not in _FOLLOWED]
    beyond = [name for name in others if getattr(rules, name) != getattr(plain, name)]
    snake = Game(rules, seed=0).snake
    if snake.waiting and not any(map(snake.is_safe, Direction)):
        beyond.append("a start that is boxed in")
    return beyond


class SnakeVectorEnv(BatchEnv):
    """A vector environment of many games of Snake.

    What a map decides, such as the starts and the places for food, is read from a real game.
    """

    def __init__(self, single: SnakeEnv, batch: BatchOptions) -> None:
        super().__init__(single, batch)
        game = Game(single._setup.rules, seed=0)
        count, choices = food_plan_of(game)
        self._rules, self._rewards = game.rules.replace(foods=count), single._setup.rewards
        self._arrays |= _field_arrays(game, count, choices)
        # Each body is a circular queue of cells, whose tail is at its place in `fronts`.
        self._arrays["bodies"] = np.zeros(self._arrays["cells"].shape, np.uint16)
        self._add_arrays(np.int32, "fronts", "heads")
        self._add_arrays(np.int32, "foods", "eaten")  # How many are out, and have been eaten.
        self._add_arrays(np.int32, "bonuses")  # The bonus's cell, or -1.
        self._add_arrays(np.int64, "fed_at", "bonus_ends")  # Steps.
        self._add_arrays(np.int64, "score", "length", "heading")
        self._add_arrays(np.uint64, "randoms")
        self._add_arrays(np.bool_, "waiting", "won")
        self._start_kernel()

    def _new_kernel(self, arrays: dict[str, memoryview]) -> SnakeBatch:
        return SnakeBatch(
            arrays, self._refill, self._most_steps, self._rules, self._rewards, self._find_start
        )

    def _find_start(self, number: int, seed: int) -> None:
        """Works out a starting position. The kernel calls this when a seed first leads to one."""
        snake = Game(self._rules, seed=seed).snake
        self._arrays["start_bodies"][number] = cells_of(snake)[::-1]
        self._arrays["start_headings"][number] = snake.heading.index

    def _draw(self, generator: np.random.Generator, count: int) -> Array:
        return generator.integers(GAME_SEEDS, size=count)

    def _first_draw(self, seed: int | None) -> int | None:
        return seed if is_game_seed(seed) else None

    def _own_infos(self, chosen: Mask | None) -> Info:
        infos: Info = {}
        for name in ("score", "length", "heading", "won"):
            infos |= self._info(name, self._arrays[name], chosen)
        return infos

    def _observation_of(self, cells: Grid) -> Observation:
        if not self._observer.is_fine:
            return self._observer.observe(cells)
        cells, bonuses = cells.copy(), self._arrays["bonuses"]
        games = np.flatnonzero(bonuses >= 0)
        cells.reshape(self.num_envs, -1)[games, bonuses[games]] = BONUS
        health = (cells == BODY) | (cells == HEAD) | (cells == TAIL)
        health[self._arrays["terminated"] & ~self._arrays["won"]] = False
        return self._observer.observe(cells, [health.view(np.uint8)])


def _field_arrays(game: Game, foods: int, choices: Sequence[Sequence[int]]) -> dict[str, Array]:
    """The arrays that describe the field, which all games share."""
    rules, points = game.rules, points_of(game)
    numbers = {point: number for number, point in enumerate(points)}
    field = np.array(grid_of(game)[:-1], np.uint8)
    field[(field == BODY) | (field == FOOD)] = GROUND
    exits = [[numbers.get(game.beside(point, way), -1) for way in Direction] for point in points]
    barred = np.ones((len(choices), len(points)), np.uint8)
    for row, cells in zip(barred, choices, strict=True):
        row[cells] = 0
    marked = [numbers[point] for point in rules.map.foods[:foods]] if rules.map else []
    is_random = rules.start == "random" and not (rules.map and rules.map.starts)
    starts = np.count_nonzero(field == GROUND) if is_random else 1
    return {
        "field": field,  # With no snake and no food.
        "exits": np.array(exits, np.int32),  # Four for each cell, with -1 for the wall.
        "barred": barred,  # Where food may not go: a grid to try first, and perhaps another.
        "first_foods": np.array([cell for cell in marked if not barred[0, cell]], np.int32),
        "start_bodies": np.zeros((starts, rules.start_length), np.uint16),  # From tail to head.
        "start_headings": np.full(starts, -1, np.int32),  # -1 until that start has been found.
    }


class UncompiledBatch(SyncVectorEnv, metaclass=BatchType):
    """A vector environment that steps single ones in turn, for rules that the kernel cannot play.

    It offers what a compiled batch does, so that a change of rules breaks no script.
    """

    def __init__(self, single: SnakeEnv, batch: BatchOptions) -> None:
        # Gymnasium keeps the makers, and those of its own make_vec cannot be pickled.
        makers = [partial(_copy_of, single, batch.step_limit)] * batch.num_envs
        super().__init__(makers, copy=batch.copy, autoreset_mode=batch.autoreset_mode)
        self.planes = single.planes

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        # Gymnasium takes NumPy's integers for lists, and removes `reset_mask` from what it gets.
        return super().reset(seed=as_plain(seed), options=options and dict(options))

    def action_masks(self) -> Mask:
        """The action masks, with a row for each game."""
        return np.array(self.call("action_masks"))


def _copy_of(single: SnakeEnv, max_episode_steps: int | None) -> Env[Any, Any]:
    """Copies an environment, but shares its opponents, so all use their latest weights."""
    env = deepcopy(single, {id(single._setup): single._setup})
    return env if max_episode_steps is None else TimeLimit(env, max_episode_steps)
