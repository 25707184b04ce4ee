"""Gymnasium environments. Importing this registers gridcade/Snake-v0 and gridcade/Sokoban-v0."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'gridcade.envs needs the extra "gym": pip install ".[gym]"'
    ) from error

from gridcade.envs._snake import SnakeEnv
from gridcade.envs._sokoban import SokobanEnv

__all__ = ["SnakeEnv", "SokobanEnv"]

gymnasium.register("gridcade/Snake-v0", "gridcade.envs:SnakeEnv")
gymnasium.register("gridcade/Sokoban-v0", "gridcade.envs:SokobanEnv")
