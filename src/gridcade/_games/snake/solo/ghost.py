"""The ghost: a replay of the player's best game, which they can race."""

from typing import Any

from gridcade._core.geometry import BY_LETTER
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.scores import SCORES
from gridcade._store.scores import Score
from gridcade._store.store import Store
from gridcade.snake import Game, Snake
from gridcade.snake._facade import seated_rules


class Ghost:
    """An earlier game that is replayed in step with the player's.

    It has a game of its own, so it can neither block the player nor take their food.
    """

    def __init__(self, best: Score[SnakeReplay]) -> None:
        self.id = best.id
        self.replay = best.replay
        self._game = Game(best.replay.variant.rules, seed=best.replay.seed)

    @property
    def snake(self) -> Snake | None:
        """The ghost's snake, or None once its game has ended."""
        return None if self._game.over else self._game.snake

    def keep_up_with(self, game: Game) -> None:
        for letter in self.replay.moves[self._game.steps : game.steps]:
            self._game.step(BY_LETTER.get(letter))

    def lead_of(self, game: Game) -> int:
        """Return the points by which `game` leads the ghost, negative if it is behind."""
        return game.snake.score - self._game.snake.score


def saved_ghost(store: Store, state: dict[str, Any], replay: SnakeReplay) -> Ghost | None:
    """The ghost that a saved game was racing, if that game is still among the scores."""
    id = state.get("ghost")
    found = SCORES.by_id(store, id) if isinstance(id, int) and id.bit_length() < 64 else None
    if found is None:
        return None
    theirs, ours = (seated_rules(each.variant.rules, 1) for each in (found.replay, replay))
    is_same = found.replay.seed == replay.seed and theirs == ours
    return Ghost(found) if is_same else None
