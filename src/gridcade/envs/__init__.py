"""Environments for Gymnasium and PettingZoo. Importing this registers those for Gymnasium."""

from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'gridcade.envs needs the extra "gym": pip install ".[gym]"'
    ) from error

from gridcade.envs._snake import SnakeEnv
from gridcade.envs._sokoban import SokobanEnv

__all__ = ["SnakeEnv", "SokobanEnv", "make_vec_env", "parallel_env"]


def make_vec_env(
    env_id: str,
    n_envs: int = 1,
    seed: int | None = None,
    *,
    monitor_dir: Any = None,
    env_kwargs: dict[str, Any] | None = None,
    monitor_kwargs: dict[str, Any] | None = None,
) -> Any:
    """As Stable-Baselines3's function of this name, but the games are one compiled batch."""
    try:
        from gridcade.envs._vector.sb3 import monitored_batch
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "make_vec_env needs Stable-Baselines3: pip install stable-baselines3"
        ) from error

    options = env_kwargs or {}, monitor_kwargs or {}
    return monitored_batch(env_id, n_envs, seed, monitor_dir, *options)


def parallel_env(rules: Any = "arcade", *, snakes: int = 2, **options: Any) -> Any:
    """Snake for PettingZoo, with `snakes` agents. The options are those of `SnakeEnv`."""
    # Imported late, as the other environments need only Gymnasium.
    from gridcade.envs._parallel import ParallelSnakeEnv

    return ParallelSnakeEnv(rules, snakes=snakes, **options)


_SNAKE, _SOKOBAN = "gridcade.envs:SnakeEnv", "gridcade.envs:SokobanEnv"
gymnasium.register("gridcade/Snake-v0", _SNAKE)
gymnasium.register("gridcade/Sokoban-v0", _SOKOBAN)

# The compiled batches have names of their own. Once a name has a vector entry point, Gymnasium
# refuses `wrappers` and `vector_kwargs` in its make_vec, and programs pass those to the two above.
_SNAKES = "gridcade.envs._vector.snake:make"
_SOKOBANS = "gridcade.envs._vector.sokoban:SokobanVectorEnv"
gymnasium.register("gridcade/SnakeFast-v0", _SNAKE, vector_entry_point=_SNAKES)
gymnasium.register("gridcade/SokobanFast-v0", _SOKOBAN, vector_entry_point=_SOKOBANS)
gymnasium.register(
    "gridcade/SokobanSolvable-v0", _SOKOBAN, vector_entry_point=_SOKOBANS, kwargs={"solvable": True}
)
